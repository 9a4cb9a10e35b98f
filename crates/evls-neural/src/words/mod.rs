//! The neural baselines of the vocabulary article, as stages.

mod letters;
mod model;

use std::path::PathBuf;

use evls_core::{
    Batch, Classifier, ColumnNames, ColumnSummary, Config, Context, Error, Features, Persist,
    Result, Training, seeded,
};
use serde::{Deserialize, Serialize};

pub use letters::Letters;
use model::Frame;
pub use model::LetterModel;

use crate::Schedule;
use crate::net::matrix;
use crate::training::Batches;

const BATCH: usize = 64;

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

fn scale(column: &ColumnSummary) -> (f64, f64) {
    if column.variance > 0.0 { (column.mean, column.deviation()) } else { (0.0, f64::MAX) }
}

impl Classifier for LetterNetwork {
    type In = Features;
    type Fitted = LetterModel;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<LetterModel> {
        self.check()?;
        let (x, targets) = (data.rows(), data.require_targets(self.name())?);
        require_no_infinity(x)?;
        let columns: Vec<_> = x
            .names()
            .iter()
            .zip(x.summaries())
            .map(|(name, column)| (!name.starts_with(letters::GROUP)).then(|| scale(&column)))
            .collect();
        if columns.iter().all(Option::is_some) {
            return Err(Error::settings(
                self.name(),
                "it has no letters to read; add the `letters` stage to the features",
            ));
        }
        let (truth, class_names) = (targets.values(), targets.class_names().cloned());
        let scores = scale(&Features::from_rows([String::new()], truth.to_vec())?.summaries()[0]);
        let frame = Frame {
            architecture: self.architecture,
            columns,
            class_names,
            scores,
            names: ColumnNames::of(x),
        };
        let ((letters, others), steps) =
            (frame.split(x), (self.epochs * x.len().div_ceil(BATCH)).max(50));
        let (schedule, mut batches) = (
            Schedule { steps, batch: BATCH, rate: self.rate, checkpoint: self.checkpoint.clone() },
            Batches::new(&letters, BATCH, cx),
        );
        let weights: Vec<f64> = (0..x.len()).map(|row| data.weight(row)).collect();
        let job =
            (self.architecture, self.dropout, &letters, truth, weights, &frame.columns.clone());
        schedule.run(LetterModel::new(frame, &mut seeded(cx.seed())), job, cx, |model, mut step| {
            let (rows, layers, has_classes) =
                (batches.rows(step.number), model.layers, model.frame.class_names.is_some());
            let total: f64 = rows.iter().map(|&row| data.weight(row)).sum();
            let shares: Vec<f32> =
                rows.iter().map(|&row| (data.weight(row) / total) as f32).collect();
            let (words, more): (Vec<&[u32]>, Vec<&[f32]>) =
                rows.iter().map(|&row| (&letters[row][..], &others[row][..])).unzip();
            model.weights.descend(step.rate, |w| {
                let hidden = layers.hidden(w, &words, more.concat(), self.dropout, &mut step.rng);
                if has_classes {
                    return layers.output.cross_entropy(
                        w,
                        hidden,
                        &rows.iter().map(|&row| truth[row] as u32).collect::<Vec<_>>(),
                        shares,
                    );
                }
                let wanted = matrix(
                    rows.iter().map(|&row| ((truth[row] - scores.0) / scores.1) as f32).collect(),
                    1,
                );
                ((layers.output.of(w, hidden) - wanted).square() * matrix(shares, 1)).sum().into()
            })
        })
    }
}
