//! The batch that a classifier writes.

use std::sync::Arc;

use ndarray::{Array2, ArrayView1, ArrayView2, Axis, concatenate};

use super::{Batch, number_key, pick};
use crate::{Error, Result};

/// How far from 1 a row's probabilities may sum.
const SUM_TOLERANCE: f64 = 1e-4;

/// What a classifier says of each row: a score and, if it learned classes, their probabilities.
///
/// ```
/// use evls_core::{Predictions, ndarray::array};
///
/// let names = ["easy", "difficult"].map(String::from);
/// let said = Predictions::from_probabilities(names, array![[0.25, 0.75]])?;
/// assert_eq!((said.scores(), said.labels()), (&[0.75][..], Some(vec![1])));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Predictions {
    scores: Vec<f64>,
    classes: Option<(Arc<[String]>, Array2<f64>)>,
}

impl Predictions {
    /// Scores on the scale of the targets.
    pub fn from_scores(scores: Vec<f64>) -> Result<Self> {
        if let Some(row) = scores.iter().position(|score| !score.is_finite()) {
            let score = scores[row];
            let problem = format!("row {} came out as {score}; scale the features first", row + 1);
            return Err(Error::data("predictions", problem));
        }
        Ok(Self { scores, classes: None })
    }

    /// A row of probabilities for each row, over classes in the order of the targets.
    ///
    /// The score is then the expected number of the class.
    pub fn from_probabilities(
        names: impl Into<Arc<[String]>>,
        probabilities: Array2<f64>,
    ) -> Result<Self> {
        let names = names.into();
        let scores =
            Self::from_scores(probabilities.rows().into_iter().map(expected_class).collect())?;
        let sums_to_one =
            probabilities.rows().into_iter().all(|row| (row.sum() - 1.0).abs() < SUM_TOLERANCE);
        if probabilities.ncols() != names.len() || !sums_to_one {
            let problem = format!("each row needs {} probabilities that sum to 1", names.len());
            return Err(Error::data("predictions", problem));
        }
        Ok(Self { classes: Some((names, probabilities)), ..scores })
    }

    /// Each row's score.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }

    /// The names of the classes, if classes were learned.
    pub fn class_names(&self) -> Option<&Arc<[String]>> {
        self.classes.as_ref().map(|(names, _)| names)
    }

    /// Each row's probabilities, if classes were learned.
    pub fn probabilities(&self) -> Option<ArrayView2<'_, f64>> {
        self.classes.as_ref().map(|(_, probabilities)| probabilities.view())
    }

    /// Each row's most probable class, if classes were learned. A tie goes to the lower class.
    pub fn labels(&self) -> Option<Vec<usize>> {
        Some(self.probabilities()?.rows().into_iter().map(most_probable_class).collect())
    }

    /// The rows of `parts`, one part after another.
    pub fn stack(parts: &[Predictions]) -> Result<Self> {
        let names = parts.first().and_then(Self::class_names);
        let mismatch = || Error::data("predictions", "the parts to stack differ in their classes");
        if parts.iter().any(|part| part.class_names() != names) {
            return Err(mismatch());
        }
        let Some(names) = names else {
            return Self::from_scores(parts.iter().flat_map(|part| part.scores.clone()).collect());
        };
        let views: Vec<_> = parts.iter().filter_map(Self::probabilities).collect();
        let stacked = concatenate(Axis(0), &views).map_err(|_| mismatch())?;
        Self::from_probabilities(Arc::clone(names), stacked)
    }
}

/// The mean of the classes' numbers, weighted by their probabilities.
fn expected_class(probabilities: ArrayView1<f64>) -> f64 {
    probabilities.iter().enumerate().map(|(class, p)| class as f64 * p).sum()
}

fn most_probable_class(probabilities: ArrayView1<f64>) -> usize {
    let mut best = 0;
    for class in 1..probabilities.len() {
        if probabilities[class] > probabilities[best] {
            best = class;
        }
    }
    best
}

impl Batch for Predictions {
    const KIND: &'static str = "predictions";

    fn len(&self) -> usize {
        self.scores.len()
    }

    fn select(&self, rows: &[usize]) -> Self {
        let classes = self.classes.as_ref();
        Self {
            scores: pick(&self.scores, rows),
            classes: classes.map(|(names, p)| (Arc::clone(names), p.select(Axis(0), rows))),
        }
    }

    fn row_key(&self, row: usize) -> Vec<u8> {
        let probabilities = self.classes.iter().flat_map(|(_, p)| p.row(row));
        probabilities.chain([&self.scores[row]]).flat_map(|&value| number_key(value)).collect()
    }
}
