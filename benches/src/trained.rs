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

/// What a trained pipeline says of one row.
struct Predicted {
    level: Level,
    score: f64,
}

impl Predicted {
    /// Reads the last two cells of a line that `evls predict` wrote.
    fn parse(line: &str) -> Result<Self> {
        let mut cells = line.rsplit(',');
        let (score, level) = cells.next().zip(cells.next()).context("a row has no prediction")?;
        Ok(Self { level: level.parse()?, score: score.parse()? })
    }
}

/// What comes of training once, and then predicting the test rows.
struct TrainingRun {
    predictions: Vec<Predicted>,
    training_seconds: f64,
}

/// The true and the predicted level of a test row.
struct Outcome {
    /// The fold or the genre that the row is in.
    part: u8,
    truth: Level,
    predicted: Level,
}

const GENRES: [&str; 3] = ["news", "wikinews", "wikipedia"];

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}

/// The rows as CSV.
fn table(rows: &[&Labelled]) -> String {
    let mut text = String::from("word,pos,sentence,level\n");
    for (row, label) in rows {
        let pos = row.pos.map_or("", |pos| pos.tag());
        let sentence = row.sentence.as_deref().unwrap_or("");
        text += &format!("{},{pos},{},{label}\n", quoted(&row.word), quoted(sentence));
    }
    text
}

/// The mean over the parts of the macro-F1 of each.
fn mean_macro_f1(name: String, outcomes: &[Outcome], parts: u8) -> Figure {
    Figure::new(name, outcomes, |outcomes| {
        (0..parts).map(|part| macro_f1(outcomes, part)).sum::<f64>() / f64::from(parts)
    })
}

fn macro_f1(outcomes: &[&Outcome], part: u8) -> f64 {
    let (truth, predicted): (Vec<_>, Vec<_>) = outcomes
        .iter()
        .filter(|outcome| outcome.part == part)
        .map(|outcome| (outcome.truth as usize, outcome.predicted as usize))
        .unzip();
    Confusion::new(&truth, &predicted, Level::ALL.len())
        .map_or(f64::NAN, |confusion| confusion.macro_f1())
}

/// Runs a command that must succeed, and gives what it printed.
fn output_of(command: &mut Command) -> Result<String> {
    let output =
        command.output().context("build the program first, with `cargo build --release`")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// One part of CompLex: words in sentences, each with a score for its difficulty.
fn complex_rows(part: &str) -> Result<Vec<Labelled>> {
    const SENTENCE: usize = 2;
    const WORD: usize = 3;
    const SCORE: usize = 4;
    let rows = rows(&path(&format!("complex/lcp_single_{part}.tsv"))?)?;
    Ok(rows
        .iter()
        .map(|row| (WordRow::new(&row[WORD]).with_sentence(&row[SENTENCE]), row[SCORE].clone()))
        .collect())
}

/// One split of CWI (complex word identification) 2018. Each row comes after the number of its genre.
fn complex_word_rows(split: &str) -> Result<Vec<(u8, Labelled)>> {
    const SENTENCE: usize = 0;
    const WORD: usize = 3;
    // How many native speakers, and how many others, marked the word as hard.
    const NATIVE_MARKS: usize = 6;
    const OTHER_MARKS: usize = 7;
    let mut all = Vec::new();
    for (part, genre) in (0..).zip(GENRES) {
        for row in rows(&path(&format!("cwi2018/{genre}_{split}.tsv"))?)? {
            let marks = row[NATIVE_MARKS].parse::<u32>()? + row[OTHER_MARKS].parse::<u32>()?;
            let level = match marks {
                0 => "A1",
                1 => "B1",
                2..=3 => "B2",
                4..=8 => "C1",
                _ => "C2",
            };
            let word = WordRow::new(&row[WORD]).with_sentence(&row[SENTENCE]);
            all.push((part, (word, level.to_owned())));
        }
    }
    Ok(all)
}

impl Trainer<'_> {
    /// Trains on some rows, and predicts others.
    fn run(&self, train: &[&Labelled], test: &[&Labelled]) -> Result<TrainingRun> {
        let folder = tempfile::tempdir()?;
        let train_file = folder.path().join("train.csv");
        let test_file = folder.path().join("test.csv");
        let model = folder.path().join("model");
        std::fs::write(&train_file, table(train))?;
        std::fs::write(&test_file, table(test))?;
        let start = Instant::now();
        output_of(
            Command::new(self.program)
                .arg("train")
                .arg(train_file)
                .args(["--pipeline", self.pipeline, "--out"])
                .arg(&model),
        )?;
        let training_seconds = start.elapsed().as_secs_f64();
        let output = output_of(
            Command::new(self.program).arg("predict").arg(test_file).arg("--model").arg(model),
        )?;
        let predictions = output.lines().skip(1).map(Predicted::parse).collect::<Result<_>>()?;
        Ok(TrainingRun { predictions, training_seconds })
    }

    /// The true and the predicted score of each `test` row.
    fn score_pairs(&self, train: &[&Labelled], test: &[&Labelled]) -> Result<Vec<(f64, f64)>> {
        let predictions = self.run(train, test)?.predictions;
        test.iter()
            .zip(predictions)
            .map(|((_, truth), predicted)| Ok((truth.parse()?, predicted.score)))
            .collect()
    }

    /// Macro-F1 of the three levels on unseen CEFR headwords, and the seconds to train one fold.
    /// Training sees the six CEFR levels, or with `coarse` only the three.
    pub fn unseen_headwords(&self, coarse: bool) -> Result<[Figure; 2]> {
        let name = |cefr: evls::Cefr| if coarse { cefr.level().name() } else { cefr.name() };
        let entries: Vec<Labelled> =
            data::cefr()?.into_iter().map(|(row, cefr)| (row, name(cefr).to_owned())).collect();
        let mut outcomes = Vec::new();
        let mut times = Vec::new();
        for part in 0..FOLDS {
            let (test, train): (Vec<_>, Vec<_>) =
                entries.iter().partition(|(row, _)| fold(row) == part);
            let run = self.run(&train, &test)?;
            times.push(run.training_seconds);
            for ((_, truth), predicted) in test.iter().zip(run.predictions) {
                outcomes.push(Outcome { part, truth: truth.parse()?, predicted: predicted.level });
            }
        }
        let labels = if coarse { ", trained on three levels" } else { "" };
        Ok([
            mean_macro_f1(
                format!("Unseen CEFR headwords, `{}`{labels}, macro-F1", self.pipeline),
                &outcomes,
                FOLDS,
            ),
            Figure::mean("Seconds to train one fold", &times, |&seconds| seconds),
        ])
    }

    /// Pearson's correlation on CompLex single words: cross-validated by lemma, and on the trial part.
    pub fn complex(&self) -> Result<[Figure; 2]> {
        let train = complex_rows("train")?;
        let trial = complex_rows("trial")?;
        let words = Training::new(train.iter().map(|(row, _)| row.clone()).collect::<Words>());
        let words = evls::grouped_by_lemma(words, &evls::english())?;
        let mut cross_validated = Vec::new();
        for fold in folds(&words, FOLDS.into(), 7)? {
            let fitted: Vec<_> = fold.train.iter().map(|&row| &train[row]).collect();
            let held_out: Vec<_> = fold.test.iter().map(|&row| &train[row]).collect();
            cross_validated.extend(self.score_pairs(&fitted, &held_out)?);
        }
        let on_trial = self.score_pairs(&Vec::from_iter(&train), &Vec::from_iter(&trial))?;
        Ok([
            Figure::correlation("CompLex, five folds by lemma, Pearson", &cross_validated, pearson),
            Figure::correlation("CompLex trial, Pearson", &on_trial, pearson),
        ])
    }

    /// Macro-F1 on the CWI 2018 dev parts, as the mean of three genres. One model is trained on all
    /// three training parts, with a level that rises with the number of people who marked the word.
    pub fn complex_words(&self) -> Result<Figure> {
        let train = complex_word_rows("train")?;
        let dev = complex_word_rows("dev")?;
        let train_rows: Vec<_> = train.iter().map(|(_, row)| row).collect();
        let dev_rows: Vec<_> = dev.iter().map(|(_, row)| row).collect();
        let predictions = self.run(&train_rows, &dev_rows)?.predictions;
        // The task only asks whether a word is easy or not.
        let two_classes = |level: Level| level.min(Level::Intermediate);
        let mut outcomes = Vec::new();
        for ((part, (_, truth)), predicted) in dev.iter().zip(predictions) {
            outcomes.push(Outcome {
                part: *part,
                truth: two_classes(truth.parse()?),
                predicted: two_classes(predicted.level),
            });
        }
        Ok(mean_macro_f1("CWI 2018 dev, macro-F1".into(), &outcomes, GENRES.len() as u8))
    }
}
