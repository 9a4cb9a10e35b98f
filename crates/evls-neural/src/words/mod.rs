//! A classifier stage that grades a word from its letters: its settings, and its training.

mod letters;
mod model;

use std::path::PathBuf;

use evls_core::{
    Batch, Classifier, ColumnNames, ColumnSummary, Config, Context, Error, Features, Persist,
    Result, Training, seeded,
};
use serde::{Deserialize, Serialize};

pub use letters::Letters;
use model::Layout;
pub use model::LetterModel;

use crate::Schedule;
use crate::batches::Batches;
use crate::net::matrix;

const BATCH: usize = 64;
const FEWEST_STEPS: usize = 50;

/// How a network reads letters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Architecture {
    /// An LSTM in each direction.
    #[default]
    BiLstm,
    /// Filters of two to four letters, pooled by their maximum.
    Cnn,
}

/// A classifier that reads the columns of [`Letters`] with a BiLSTM or a CNN. It fills and scales
/// any other columns itself, and joins them in. It takes classes or scores.
///
/// ```
/// use evls_core::{Pipeline, Targets, Training, Words};
/// use evls_neural::{LetterNetwork, Letters};
///
/// let words = Words::from_iter(["cat", "dog", "sun", "gradation", "oxidation", "privation"]);
/// let data = Training::labelled(words, Targets::classes(["easy", "hard"], [0, 0, 0, 1, 1, 1])?)?;
/// let fitted = Pipeline::builder().features(Letters {}).classifier(LetterNetwork::default()).fit(&data)?;
/// assert_eq!(fitted.predict(&Words::from_iter(["hat", "libation"]))?.labels(), Some(vec![0, 1]));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LetterNetwork {
    /// How it reads letters.
    pub architecture: Architecture,
    /// The passes over the rows. A small table gets at least 50 steps.
    pub epochs: usize,
    /// Adam's learning rate.
    pub rate: f32,
    /// The share of the features that are dropped in training.
    pub dropout: f32,
    /// As in [`Schedule`].
    pub checkpoint: Option<PathBuf>,
}

impl Default for LetterNetwork {
    fn default() -> Self {
        Self {
            architecture: Architecture::BiLstm,
            epochs: 8,
            rate: 5e-3,
            dropout: 0.1,
            checkpoint: None,
        }
    }
}

impl Config for LetterNetwork {
    fn name(&self) -> &'static str {
        LetterModel::NAME
    }

    fn check(&self) -> Result<()> {
        self.require((1..=10_000).contains(&self.epochs), "`epochs` must be from 1 to 10,000")?;
        self.require(
            (0.0..1.0).contains(&self.dropout),
            "`dropout` must be at least 0, and below 1",
        )
    }

    fn takes_missing(&self) -> bool {
        true
    }
}

fn require_no_infinity(x: &Features) -> Result<()> {
    x.map(|_, value| if value.is_nan() { 0.0 } else { value }).require_finite(LetterModel::NAME)
}

/// The mean and the deviation by which a column is standardized. A constant column becomes 0.
fn scale(column: &ColumnSummary) -> (f64, f64) {
    if column.variance > 0.0 { (column.mean, column.deviation()) } else { (0.0, f64::MAX) }
}

/// The scale of each column, or `None` for a letter.
fn column_scales(x: &Features) -> Vec<Option<(f64, f64)>> {
    let columns = x.names().iter().zip(x.summaries());
    columns
        .map(
            |(name, column)| {
                if name.starts_with(letters::GROUP) { None } else { Some(scale(&column)) }
            },
        )
        .collect()
}

impl Classifier for LetterNetwork {
    type In = Features;
    type Fitted = LetterModel;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<LetterModel> {
        self.check()?;
        let x = data.rows();
        let targets = data.require_targets(self.name())?;
        require_no_infinity(x)?;
        let columns = column_scales(x);
        if columns.iter().all(Option::is_some) {
            return Err(Error::settings(
                self.name(),
                "it has no letters to read; add the `letters` stage to the features",
            ));
        }
        let truth = targets.values();
        let (mean, deviation) =
            scale(&Features::from_rows([String::new()], truth.to_vec())?.summaries()[0]);
        let layout = Layout {
            architecture: self.architecture,
            columns: columns.clone(),
            class_names: targets.class_names().cloned(),
            scores: (mean, deviation),
            names: ColumnNames::of(x),
        };
        let (letters, others) = layout.split(x);
        let steps = (self.epochs * x.len().div_ceil(BATCH)).max(FEWEST_STEPS);
        let schedule =
            Schedule { steps, batch: BATCH, rate: self.rate, checkpoint: self.checkpoint.clone() };
        let mut batches = Batches::new(&letters, BATCH, cx);
        let row_weights: Vec<f64> = (0..x.len()).map(|row| data.weight(row)).collect();
        let job = (self.architecture, self.dropout, &letters, truth, row_weights, columns);
        schedule.run(
            LetterModel::new(layout, &mut seeded(cx.seed())),
            job,
            cx,
            |model, mut step| {
                let rows = batches.rows(step.number);
                let shares = weight_shares(data, rows);
                let words: Vec<&[u32]> = rows.iter().map(|&row| &letters[row][..]).collect();
                let features: Vec<&[f32]> = rows.iter().map(|&row| &others[row][..]).collect();
                let layers = model.layers;
                let has_classes = model.layout.class_names.is_some();
                model.weights.descend(step.rate, |params| {
                    let hidden = layers.hidden(
                        params,
                        &words,
                        features.concat(),
                        self.dropout,
                        &mut step.rng,
                    );
                    if has_classes {
                        let classes: Vec<u32> = rows.iter().map(|&row| truth[row] as u32).collect();
                        layers.output.cross_entropy(params, hidden, &classes, shares)
                    } else {
                        let scores =
                            rows.iter().map(|&row| ((truth[row] - mean) / deviation) as f32);
                        let wanted = matrix(scores.collect(), 1);
                        let errors = layers.output.forward(params, hidden) - wanted;
                        (errors.square() * matrix(shares, 1)).sum().into()
                    }
                })
            },
        )
    }
}

/// Each row's share of the weight of its batch.
fn weight_shares(data: &Training<Features>, rows: &[usize]) -> Vec<f32> {
    let total: f64 = rows.iter().map(|&row| data.weight(row)).sum();
    rows.iter().map(|&row| (data.weight(row) / total) as f32).collect()
}
