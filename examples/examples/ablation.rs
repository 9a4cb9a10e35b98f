//! What each stage of the vocabulary article adds, by cross-validation over five seeds.
//!
//! `cargo run --release -p evls-examples --example ablation -- TABLE... [--labels 300]`

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Parser;
use evls::core::metrics::Confusion;
use evls::core::ndarray::Array1;
use evls::core::validation::folds;
use evls::core::{
    Apply, Context, FeatureExtractor, Features, PipelineBuilder, Preprocessor, Signals, ZScore,
};
use evls::gan::Wgan;
use evls::metaheur::{Jellyfish, RandomSearch};
use evls::nlp::{Lexical, Ratings, SoundSignal, UsageSignal};
use evls::signal::{Plmsst, Sckf, Segments};
use evls::{Level, Pipeline, Training, Words};
use evls_io::Table;

#[derive(Parser)]
struct Arguments {
    /// Tables of words and levels
    #[arg(required = true)]
    tables: Vec<PathBuf>,
    /// Train on only this many rows of each fold
    #[arg(long)]
    labels: Option<usize>,
}

const SEEDS: u64 = 5;
const FOLDS: usize = 3;
/// Student's t for a 95% interval from five seeds.
const T: f64 = 2.776;

/// Every group of columns that a row of the table may use. None is fitted on a label.
fn all_columns(words: &Words) -> Result<Features> {
    let (cx, data) =
        (Context::default().with_resource(evls::english()), Training::new(words.clone()));
    let counts = UsageSignal::default().fit(&data, &cx)?.apply(words)?;
    let smooth = Sckf::default().fit(&Training::new(counts.clone()), &cx)?.apply(&counts)?;
    let raw: Signals = counts
        .iter()
        .map(|series| series.iter().map(|count| (count + 0.25).ln()).collect::<Vec<_>>())
        .collect();
    let plmsst = |group: &str| Plmsst { group: group.into(), hop: 8, ..Plmsst::default() };
    let segments = |group: &str| Segments { group: group.into(), ..Segments::default() };
    let sound = Plmsst { size: 64, hop: 96, radius: 2, ..plmsst("speech") };
    let parts = [
        Lexical::default().fit(&data, &cx)?.apply(words)?,
        Ratings::default().fit(&data, &cx)?.apply(words)?,
        segments("raw").apply(&raw)?,
        segments("sckf").apply(&smooth)?,
        plmsst("plmsst").apply(&raw)?,
        plmsst("both").apply(&smooth)?,
        sound.apply(&SoundSignal::default().fit(&data, &cx)?.apply(words)?)?,
    ];
    Ok(Features::join(&parts.each_ref())?)
}

struct Study {
    words: Training<Words>,
    columns: Features,
    labels: usize,
}

impl Study {
    /// The macro-F1 for each seed. Cuts give each level its training share, as a grader's do.
    fn scores(&self, groups: &[&str], pipeline: &PipelineBuilder) -> Result<Array1<f64>> {
        let is_used = |&column: &usize| {
            groups
                .iter()
                .any(|&group| self.columns.names()[column].split('.').next() == Some(group))
        };
        let x =
            self.columns.columns(&(0..self.columns.width()).filter(is_used).collect::<Vec<_>>())?;
        let targets = self.words.targets().context("there are no levels")?.clone();
        let data = Training::labelled(x, targets)?
            .with_groups((0..self.words.len()).map(|row| self.words.group(row)))?;
        let labels = |data: &Training<Features>| {
            data.targets().and_then(|targets| targets.labels()).unwrap_or_default()
        };
        let of_seed = |seed| {
            let (mut truth, mut said) = (Vec::new(), Vec::new());
            for fold in folds(&data, FOLDS, seed)? {
                let (train, test) = (
                    data.select(&fold.train).subsample(self.labels, seed),
                    data.select(&fold.test),
                );
                let fitted = pipeline.clone().seed(seed).fit(&train)?;
                let mut outputs = fitted.predict(train.rows())?.scores().to_vec();
                outputs.sort_by(f64::total_cmp);
                let cuts = [1, 2].map(|level| {
                    outputs[labels(&train)
                        .iter()
                        .filter(|&&l| l < level)
                        .count()
                        .min(outputs.len() - 1)]
                });
                said.extend(
                    fitted
                        .predict(test.rows())?
                        .scores()
                        .iter()
                        .map(|score| cuts.iter().filter(|&cut| score >= cut).count()),
                );
                truth.extend(labels(&test));
            }
            Ok(Confusion::new(&truth, &said, Level::ALL.len())?.macro_f1())
        };
        (0..SEEDS).map(of_seed).collect()
    }

    /// Prints each row beside the first. The interval is that of the difference, seed by seed.
    fn compare(&self, rows: &[(String, Vec<&str>, PipelineBuilder)]) -> Result<()> {
        let mut first = None;
        for (name, groups, pipeline) in rows {
            let scores = self.scores(groups, pipeline)?;
            let interval = |values: &Array1<f64>| {
                (values.mean().unwrap_or(f64::NAN), T * values.std(1.0) / (SEEDS as f64).sqrt())
            };
            let ((mean, width), change) =
                (interval(&scores), first.as_ref().map(|first| interval(&(&scores - first))));
            let change =
                change.map_or(String::new(), |(mean, width)| format!("{mean:+.3} ± {width:.3}"));
            println!("| {name} | {mean:.3} ± {width:.3} | {change} |");
            first.get_or_insert(scores);
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let Arguments { tables, labels } = Arguments::parse();
    let rows = tables
        .iter()
        .map(|path| Table::open(path)?.levels())
        .collect::<evls::Result<Vec<_>>>()?
        .concat();
    let words: Words = rows.iter().map(|(row, _)| row.clone()).collect();
    let targets = Level::targets(rows.iter().map(|(_, grade)| grade.level()))?;
    let (columns, words) =
        (all_columns(&words)?, Training::labelled(words, targets)?.grouped_by_word());
    let study = Study { words, columns, labels: labels.unwrap_or(usize::MAX) };

    // Smaller than the default, to keep the whole study to minutes.
    let gan = Wgan { members: 4, tuning_budget: 8, epochs: 12, ..Wgan::default() };
    let with = |classifier: Wgan| Pipeline::builder().preprocess(ZScore {}).classifier(classifier);

    let plain = with(Wgan { adversarial: 0.0, ..gan.clone() });
    let all = [
        "rating",
        "frequency",
        "dispersion",
        "genre",
        "sound",
        "senses",
        "family",
        "embedding",
        "ngram",
        "form",
        "pos",
    ];
    let row = |name: &str, groups: &[&[&'static str]], pipeline: &PipelineBuilder| {
        (name.to_owned(), groups.concat(), pipeline.clone())
    };
    let signals = [
        ("raw counts", "raw"),
        ("SCKF", "sckf"),
        ("PLMSST", "plmsst"),
        ("SCKF and PLMSST", "both"),
    ];

    println!("| Features and classifier | Macro-F1 | Change |\n|---|---|---|");
    let mut rows = vec![row("**All word features, plain network**", &[&all], &plain)];
    rows.extend(
        (0..all.len()).map(|at| {
            row(&format!("without `{}`", all[at]), &[&all[..at], &all[at + 1..]], &plain)
        }),
    );
    rows.push(row("with usage, through SCKF and PLMSST", &[&all, &["both"]], &plain));
    rows.push(row("with usage, through SCKF alone", &[&all, &["sckf"]], &plain));
    rows.push(row("with sound, through PLMSST", &[&all, &["speech"]], &plain));
    study.compare(&rows)?;
    study.compare(&signals.map(|(name, group)| {
        row(
            &format!("{0}Usage alone: {name}{0}", if group == "raw" { "**" } else { "" }),
            &[&[group]],
            &plain,
        )
    }))?;
    study.compare(&[
        row("**GAN, untuned**", &[&all], &with(gan.clone())),
        row("the same network without a generator", &[&all], &plain),
        row(
            "with generated rows that balance the levels",
            &[&all],
            &with(Wgan { balance: true, ..gan.clone() }),
        ),
        row("tuned by jellyfish", &[&all], &with(gan.clone()).optimizer(Jellyfish::default())),
        row("tuned by random search", &[&all], &with(gan).optimizer(RandomSearch {})),
    ])
}
