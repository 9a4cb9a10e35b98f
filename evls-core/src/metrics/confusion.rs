//! The confusion matrix, and the measures that are read from it.

use ndarray::{Array2, ArrayView2};

use super::require_pairs;
use crate::{Error, Result};

/// How often each true class was predicted as each class.
///
/// ```
/// let confusion = evls_core::metrics::Confusion::new(&[0, 0, 1, 2], &[0, 1, 1, 2], 3)?;
/// assert_eq!(confusion.accuracy(), 0.75);
/// assert_eq!(confusion.classes()[1].precision(), 0.5);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Confusion {
    counts: Array2<usize>,
}

/// One class against the rest. A ratio whose denominator is zero is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClassCounts {
    /// Rows of the class that were predicted as it.
    pub true_positives: usize,
    /// Other rows that were predicted as it.
    pub false_positives: usize,
    /// Rows of the class that were predicted as another.
    pub false_negatives: usize,
    /// Other rows that were predicted as another.
    pub true_negatives: usize,
}

/// The share of `hits` among hits and misses.
fn share(hits: usize, misses: usize) -> f64 {
    hits as f64 / (hits + misses).max(1) as f64
}

impl ClassCounts {
    /// The rows that truly are of the class.
    pub fn support(&self) -> usize {
        self.true_positives + self.false_negatives
    }

    /// (TP + TN) / all.
    pub fn accuracy(&self) -> f64 {
        share(
            self.true_positives + self.true_negatives,
            self.false_positives + self.false_negatives,
        )
    }

    /// TP / (TP + FP).
    pub fn precision(&self) -> f64 {
        share(self.true_positives, self.false_positives)
    }

    /// TP / (TP + FN), also called recall.
    pub fn sensitivity(&self) -> f64 {
        share(self.true_positives, self.false_negatives)
    }

    /// TN / (TN + FP).
    pub fn specificity(&self) -> f64 {
        share(self.true_negatives, self.false_positives)
    }

    /// The harmonic mean of precision and sensitivity.
    pub fn f1(&self) -> f64 {
        share(2 * self.true_positives, self.false_positives + self.false_negatives)
    }
}

impl Confusion {
    /// Counts pairs of classes, each numbered below `classes`.
    pub fn new(truth: &[usize], predicted: &[usize], classes: usize) -> Result<Self> {
        require_pairs("confusion", truth.len(), predicted.len())?;
        let mut counts = Array2::zeros((classes, classes));
        for (&actual, &said) in truth.iter().zip(predicted) {
            let Some(count) = counts.get_mut((actual, said)) else {
                let class = actual.max(said);
                let problem = format!("class {class} is not among the {classes} classes");
                return Err(Error::data("confusion", problem));
            };
            *count += 1;
        }
        Ok(Self { counts })
    }

    /// The counts, with a row for each true class.
    pub fn counts(&self) -> ArrayView2<'_, usize> {
        self.counts.view()
    }

    /// Each class against the rest.
    pub fn classes(&self) -> Vec<ClassCounts> {
        let all = self.counts.sum();
        let against_rest = |class: usize| {
            let hits = self.counts[[class, class]];
            let actual = self.counts.row(class).sum();
            let said = self.counts.column(class).sum();
            ClassCounts {
                true_positives: hits,
                false_positives: said - hits,
                false_negatives: actual - hits,
                true_negatives: all + hits - actual - said,
            }
        };
        (0..self.counts.nrows()).map(against_rest).collect()
    }

    /// The share of rows that are right.
    pub fn accuracy(&self) -> f64 {
        self.counts.diag().sum() as f64 / self.counts.sum() as f64
    }

    /// The mean of `measure` over the classes that occur in the truth or the predictions.
    pub fn macro_mean(&self, measure: impl Fn(&ClassCounts) -> f64) -> f64 {
        let mut seen = self.classes();
        seen.retain(|class| class.support() + class.false_positives > 0);
        seen.iter().map(measure).sum::<f64>() / seen.len() as f64
    }

    /// The [`macro_mean`](Self::macro_mean) of F1.
    pub fn macro_f1(&self) -> f64 {
        self.macro_mean(ClassCounts::f1)
    }

    /// Cohen's kappa with each error weighted by its squared distance, unless only one class occurs.
    pub fn quadratic_kappa(&self) -> Option<f64> {
        let all = self.counts.sum() as f64;
        let mut observed = 0.0;
        let mut by_chance = 0.0;
        for ((actual, said), &count) in self.counts.indexed_iter() {
            let weight = actual.abs_diff(said).pow(2) as f64;
            let pairs =
                self.counts.row(actual).sum() as f64 * self.counts.column(said).sum() as f64;
            observed += weight * count as f64;
            by_chance += weight * pairs / all;
        }
        (by_chance > 0.0).then(|| 1.0 - observed / by_chance)
    }
}
