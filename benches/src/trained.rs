//! Measurements of freshly trained pipelines. All go through the `evls` program.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use evls::core::metrics::{Confusion, pearson};
use evls::core::validation::folds;
use evls::{Level, Training, WordRow, Words};

use crate::Figure;
use crate::data::{self, FOLDS, fold, path, rows};

/// A row with its level or score, as a table holds it.
type Labelled = (WordRow, String);

/// Trains and predicts with one pipeline.
#[derive(Debug)]
pub struct Trainer<'a> {
    /// The `evls` program.
    pub program: &'a Path,
    /// A pipeline's name or file.
    pub pipeline: &'a str,
}

fn table(rows: &[&Labelled]) -> String {
    let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
    let line = |(row, label): &&Labelled| {
        let (pos, sentence) =
            (row.pos.map_or("", |pos| pos.tag()), row.sentence.as_deref().unwrap_or(""));
        format!("{},{pos},{},{label}\n", quoted(&row.word), quoted(sentence))
    };
    format!("word,pos,sentence,level\n{}", rows.iter().map(line).collect::<String>())
}

/// The mean over the parts of the macro-F1 of each. An item is its part, true and predicted level.
fn mean_macro_f1(name: String, results: &[(u8, Level, Level)], parts: u8) -> Figure {
    Figure::new(name, results, |results| {
        let of_part = |part| {
            let own = results.iter().filter(|result| result.0 == part);
            let (truth, said): (Vec<_>, Vec<_>) =
                own.map(|result| (result.1 as usize, result.2 as usize)).unzip();
            Confusion::new(&truth, &said, Level::ALL.len())
                .map_or(f64::NAN, |confusion| confusion.macro_f1())
        };
        (0..parts).map(of_part).sum::<f64>() / f64::from(parts)
    })
}

impl Trainer<'_> {
    /// The predicted level and score of each `test` row, and the seconds that training took.
    fn run(&self, train: &[&Labelled], test: &[&Labelled]) -> Result<(Vec<(Level, f64)>, f64)> {
        let folder = tempfile::tempdir()?;
        let [train_file, test_file, model] =
            ["train.csv", "test.csv", "model"].map(|name| folder.path().join(name));
        std::fs::write(&train_file, table(train))?;
        std::fs::write(&test_file, table(test))?;
        let evls = |command: &mut Command| {
            let output = command
                .output()
                .context("build the program first, with `cargo build --release`")?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            Ok(String::from_utf8(output.stdout)?)
        };
        let start = Instant::now();
        evls(
            Command::new(self.program)
                .arg("train")
                .arg(train_file)
                .args(["--pipeline", self.pipeline, "--out"])
                .arg(&model),
        )?;
        let seconds = start.elapsed().as_secs_f64();
        let output = evls(
            Command::new(self.program).arg("predict").arg(test_file).arg("--model").arg(model),
        )?;
        let prediction = |line: &str| {
            let mut cells = line.rsplit(',');
            let (score, level) =
                cells.next().zip(cells.next()).context("a row has no prediction")?;
            Ok((level.parse()?, score.parse()?))
        };
        Ok((output.lines().skip(1).map(prediction).collect::<Result<_>>()?, seconds))
    }

    /// Macro-F1 of the three levels on unseen CEFR headwords, and the seconds to train one fold.
    /// Training sees the six CEFR levels, or with `coarse` only the three.
    pub fn unseen_headwords(&self, coarse: bool) -> Result<[Figure; 2]> {
        let name = |cefr: evls::Cefr| if coarse { cefr.level().name() } else { cefr.name() };
        let entries: Vec<Labelled> =
            data::cefr()?.into_iter().map(|(row, cefr)| (row, name(cefr).to_owned())).collect();
        let (mut results, mut times) = (Vec::new(), Vec::new());
        for part in 0..FOLDS {
            let (test, train): (Vec<_>, Vec<_>) =
                entries.iter().partition(|(row, _)| fold(row) == part);
            let (predictions, seconds) = self.run(&train, &test)?;
            times.push(seconds);
            for ((_, truth), (level, _)) in test.iter().zip(predictions) {
                results.push((part, truth.parse()?, level));
            }
        }
        let labels = if coarse { ", trained on three levels" } else { "" };
        Ok([
            mean_macro_f1(
                format!("Unseen CEFR headwords, `{}`{labels}, macro-F1", self.pipeline),
                &results,
                FOLDS,
            ),
            Figure::mean("Seconds to train one fold", &times, |&seconds| seconds),
        ])
    }

    /// Pearson's correlation on CompLex single words: cross-validated by lemma, and on the trial part.
    pub fn complex(&self) -> Result<[Figure; 2]> {
        let read = |part: &str| -> Result<Vec<Labelled>> {
            let rows = rows(&path(&format!("complex/lcp_single_{part}.tsv"))?)?;
            Ok(rows
                .iter()
                .map(|row| (WordRow::new(&row[3]).with_sentence(&row[2]), row[4].clone()))
                .collect())
        };
        let pairs = |train: Vec<&Labelled>, test: Vec<&Labelled>| {
            let predicted = test.iter().zip(self.run(&train, &test)?.0);
            predicted
                .map(|((_, truth), (_, score))| Ok((truth.parse()?, score)))
                .collect::<Result<Vec<_>>>()
        };
        let (train, trial, mut crossed) = (read("train")?, read("trial")?, Vec::new());
        let words = Training::new(train.iter().map(|(row, _)| row.clone()).collect::<Words>());
        let words = evls::grouped_by_lemma(words, &evls::english())?;
        for fold in folds(&words, FOLDS.into(), 7)? {
            let [train, test] =
                [fold.train, fold.test].map(|rows| rows.iter().map(|&row| &train[row]).collect());
            crossed.extend(pairs(train, test)?);
        }
        Ok([
            Figure::correlation("CompLex, five folds by lemma, Pearson", &crossed, pearson),
            Figure::correlation(
                "CompLex trial, Pearson",
                &pairs(train.iter().collect(), trial.iter().collect())?,
                pearson,
            ),
        ])
    }

    /// Macro-F1 on the CWI 2018 dev parts, as the mean of three genres. One model is trained on all
    /// three training parts, with a level that rises with the number of people who marked the word.
    pub fn complex_words(&self) -> Result<Figure> {
        let read = |split: &str| {
            let mut all = Vec::new();
            for (part, genre) in (0..).zip(["news", "wikinews", "wikipedia"]) {
                for row in rows(&path(&format!("cwi2018/{genre}_{split}.tsv"))?)? {
                    let level = match row[6].parse::<u32>()? + row[7].parse::<u32>()? {
                        0 => "A1",
                        1 => "B1",
                        2..=3 => "B2",
                        4..=8 => "C1",
                        _ => "C2",
                    };
                    all.push((
                        part,
                        (WordRow::new(&row[3]).with_sentence(&row[0]), level.to_owned()),
                    ));
                }
            }
            anyhow::Ok(all)
        };
        let (train, dev) = (read("train")?, read("dev")?);
        let [train_rows, dev_rows] =
            [&train, &dev].map(|all| all.iter().map(|(_, row)| row).collect::<Vec<_>>());
        let two_classes = |level: Level| level.min(Level::Intermediate);
        let mut results = Vec::new();
        for ((part, (_, truth)), (level, _)) in dev.iter().zip(self.run(&train_rows, &dev_rows)?.0)
        {
            results.push((*part, two_classes(truth.parse()?), two_classes(level)));
        }
        Ok(mean_macro_f1("CWI 2018 dev, macro-F1".into(), &results, 3))
    }
}
