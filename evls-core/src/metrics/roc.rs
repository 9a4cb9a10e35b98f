//! Measures of scores and probabilities against classes.

use ndarray::ArrayView2;

use super::{require_finite, require_pairs};
use crate::{Error, Result};

/// The rates that result if every score at or above a threshold counts as positive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RocPoint {
    /// The threshold.
    pub threshold: f64,
    /// One less the specificity.
    pub false_positive_rate: f64,
    /// The sensitivity.
    pub true_positive_rate: f64,
}

/// A receiver operating characteristic: a point for each distinct score, after one at the origin.
///
/// ```
/// let roc = evls_core::metrics::Roc::new(&[false, true, false, true], &[0.1, 0.4, 0.6, 0.9])?;
/// assert_eq!(roc.map(|roc| roc.auc()), Some(0.75));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Roc(Vec<RocPoint>);

impl Roc {
    /// The curve, unless there are no positives or no negatives.
    pub fn new(positive: &[bool], scores: &[f64]) -> Result<Option<Self>> {
        require_pairs("roc", positive.len(), scores.len())?;
        require_finite("roc", scores)?;
        let positives = positive.iter().filter(|&&is_positive| is_positive).count();
        let negatives = positive.len() - positives;
        if positives == 0 || negatives == 0 {
            return Ok(None);
        }
        let mut rows: Vec<_> = scores.iter().zip(positive).collect();
        rows.sort_unstable_by(|(a, _), (b, _)| b.total_cmp(a));
        let origin = RocPoint {
            threshold: f64::INFINITY,
            false_positive_rate: 0.0,
            true_positive_rate: 0.0,
        };
        let mut points = vec![origin];
        let mut true_positives = 0;
        let mut false_positives = 0;
        for tied in rows.chunk_by(|(a, _), (b, _)| a == b) {
            let (&threshold, _) = tied[0];
            let hits = tied.iter().filter(|&&(_, &is_positive)| is_positive).count();
            true_positives += hits;
            false_positives += tied.len() - hits;
            points.push(RocPoint {
                threshold,
                false_positive_rate: false_positives as f64 / negatives as f64,
                true_positive_rate: true_positives as f64 / positives as f64,
            });
        }
        Ok(Some(Self(points)))
    }

    /// A curve for each class against the rest, from a column of probabilities for each.
    pub fn per_class(truth: &[usize], probabilities: ArrayView2<f64>) -> Result<Vec<Option<Self>>> {
        let columns = probabilities.columns().into_iter().enumerate();
        columns
            .map(|(class, column)| {
                let positive: Vec<bool> = truth.iter().map(|&actual| actual == class).collect();
                Self::new(&positive, &column.to_vec())
            })
            .collect()
    }

    /// The points, by falling threshold.
    pub fn points(&self) -> &[RocPoint] {
        &self.0
    }

    /// The area under the curve: the chance that a positive outscores a negative, ties counting half.
    pub fn auc(&self) -> f64 {
        let trapezium = |[a, b]: &[RocPoint; 2]| {
            let width = b.false_positive_rate - a.false_positive_rate;
            width * a.true_positive_rate.midpoint(b.true_positive_rate)
        };
        self.0.array_windows().map(trapezium).sum()
    }
}

/// The mean negative logarithm of the probability given to the true class.
pub fn log_loss(truth: &[usize], probabilities: ArrayView2<f64>) -> Result<f64> {
    require_pairs("log loss", truth.len(), probabilities.nrows())?;
    let mut total = 0.0;
    for (row, &class) in truth.iter().enumerate() {
        let Some(probability) = probabilities.get((row, class)) else {
            return Err(Error::data("log loss", format!("class {class} has no probability")));
        };
        total -= probability.max(f64::EPSILON).ln();
    }
    Ok(total / truth.len() as f64)
}
