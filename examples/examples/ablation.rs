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
const STUDENT_T: f64 = 2.776;
/// The groups of columns that describe the word itself.
const WORD_GROUPS: [&str; 11] = [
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

/// Every group of columns that a row of the table may use. None is fitted on a label.
fn all_columns(words: &Words) -> Result<Features> {
    let cx = Context::default().with_resource(evls::english());
    let data = Training::new(words.clone());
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

/// One row of the table: a pipeline, and the groups of columns that it may read.
struct Variant {
    name: String,
    groups: Vec<&'static str>,
    pipeline: PipelineBuilder,
}

impl Variant {
    fn new(name: &str, groups: &[&'static str], pipeline: &PipelineBuilder) -> Self {
        Self { name: name.to_owned(), groups: groups.to_vec(), pipeline: pipeline.clone() }
    }
}

fn levels(data: &Training<Features>) -> Vec<usize> {
    data.targets().and_then(|targets| targets.labels()).unwrap_or_default()
}

/// The two scores that part the levels. They give each its training share, as a grader's cuts do.
fn cuts(mut scores: Vec<f64>, levels: &[usize]) -> [f64; 2] {
    scores.sort_by(f64::total_cmp);
    [1, 2].map(|level| {
        let easier = levels.iter().filter(|&&other| other < level).count();
        scores[easier.min(scores.len() - 1)]
    })
}

/// The mean over the seeds, and half the width of its 95% interval.
fn interval(values: &Array1<f64>) -> (f64, f64) {
    (values.mean().unwrap_or(f64::NAN), STUDENT_T * values.std(1.0) / (SEEDS as f64).sqrt())
}

struct Study {
    words: Training<Words>,
    columns: Features,
    /// The most rows of a fold that are trained on.
    labels: usize,
}

impl Study {
    /// The labelled rows, with only these groups of columns.
    fn data(&self, groups: &[&str]) -> Result<Training<Features>> {
        let mut used = Vec::new();
        for (column, name) in self.columns.names().iter().enumerate() {
            if name.split('.').next().is_some_and(|group| groups.contains(&group)) {
                used.push(column);
            }
        }
        let x = self.columns.columns(&used)?;
        let targets = self.words.targets().context("there are no levels")?.clone();
        let row_groups = (0..self.words.len()).map(|row| self.words.group(row));
        Ok(Training::labelled(x, targets)?.with_groups(row_groups)?)
    }

    /// The macro-F1 of one cross-validation.
    fn macro_f1(
        &self,
        data: &Training<Features>,
        pipeline: &PipelineBuilder,
        seed: u64,
    ) -> Result<f64> {
        let mut truth = Vec::new();
        let mut predicted = Vec::new();
        for fold in folds(data, FOLDS, seed)? {
            let train = data.select(&fold.train).subsample(self.labels, seed);
            let test = data.select(&fold.test);
            let fitted = pipeline.clone().seed(seed).fit(&train)?;
            let cuts = cuts(fitted.predict(train.rows())?.scores().to_vec(), &levels(&train));
            for score in fitted.predict(test.rows())?.scores() {
                predicted.push(cuts.iter().filter(|&cut| score >= cut).count());
            }
            truth.extend(levels(&test));
        }
        Ok(Confusion::new(&truth, &predicted, Level::ALL.len())?.macro_f1())
    }

    /// The macro-F1 for each seed.
    fn scores(&self, variant: &Variant) -> Result<Array1<f64>> {
        let data = self.data(&variant.groups)?;
        (0..SEEDS).map(|seed| self.macro_f1(&data, &variant.pipeline, seed)).collect()
    }

    /// Prints each variant beside the first. The interval is that of the difference, seed by seed.
    fn compare(&self, variants: &[Variant]) -> Result<()> {
        let mut first: Option<Array1<f64>> = None;
        for variant in variants {
            let scores = self.scores(variant)?;
            let change = match &first {
                Some(first) => {
                    let (mean, width) = interval(&(&scores - first));
                    format!("{mean:+.3} ± {width:.3}")
                }
                None => String::new(),
            };
            let (mean, width) = interval(&scores);
            println!("| {} | {mean:.3} ± {width:.3} | {change} |", variant.name);
            first.get_or_insert(scores);
        }
        Ok(())
    }
}

fn scaled(classifier: Wgan) -> PipelineBuilder {
    Pipeline::builder().preprocess(ZScore {}).classifier(classifier)
}

/// Takes away each group of word features, and then adds each signal.
fn feature_variants(plain: &PipelineBuilder) -> Vec<Variant> {
    let mut variants =
        vec![Variant::new("**All word features, plain network**", &WORD_GROUPS, plain)];
    for group in WORD_GROUPS {
        let mut variant = Variant::new(&format!("without `{group}`"), &WORD_GROUPS, plain);
        variant.groups.retain(|&other| other != group);
        variants.push(variant);
    }
    for (name, group) in [
        ("with usage, through SCKF and PLMSST", "both"),
        ("with usage, through SCKF alone", "sckf"),
        ("with sound, through PLMSST", "speech"),
    ] {
        let mut variant = Variant::new(name, &WORD_GROUPS, plain);
        variant.groups.push(group);
        variants.push(variant);
    }
    variants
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
    let columns = all_columns(&words)?;
    let words = Training::labelled(words, targets)?.grouped_by_word();
    let study = Study { words, columns, labels: labels.unwrap_or(usize::MAX) };

    // Smaller than the default, to keep the whole study to minutes.
    let gan = Wgan { members: 4, tuning_budget: 8, epochs: 12, ..Wgan::default() };
    let plain = scaled(Wgan { adversarial: 0.0, ..gan.clone() });
    let balanced = scaled(Wgan { balance: true, ..gan.clone() });
    let untuned = scaled(gan);
    let by_jellyfish = untuned.clone().optimizer(Jellyfish::default());
    let by_random_search = untuned.clone().optimizer(RandomSearch {});

    println!("| Features and classifier | Macro-F1 | Change |\n|---|---|---|");
    study.compare(&feature_variants(&plain))?;
    study.compare(&[
        Variant::new("**Usage alone: raw counts**", &["raw"], &plain),
        Variant::new("Usage alone: SCKF", &["sckf"], &plain),
        Variant::new("Usage alone: PLMSST", &["plmsst"], &plain),
        Variant::new("Usage alone: SCKF and PLMSST", &["both"], &plain),
    ])?;
    study.compare(&[
        Variant::new("**GAN, untuned**", &WORD_GROUPS, &untuned),
        Variant::new("the same network without a generator", &WORD_GROUPS, &plain),
        Variant::new("with generated rows that balance the levels", &WORD_GROUPS, &balanced),
        Variant::new("tuned by jellyfish", &WORD_GROUPS, &by_jellyfish),
        Variant::new("tuned by random search", &WORD_GROUPS, &by_random_search),
    ])
}
