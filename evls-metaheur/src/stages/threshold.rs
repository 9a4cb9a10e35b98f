//! The classifier stage that cuts a weighted sum of the columns at thresholds.

use std::sync::Arc;

use evls_core::ndarray::{Array1, Array2, ArrayView1, Axis};
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::search::{Space, require_budget};
use evls_core::{
    Apply, Batch, Classifier, ColumnNames, Config, Context, Error, Features, Persist, Predictions,
    Result, Training,
};
use serde::{Deserialize, Serialize};

use super::{NAMES_SINCE, checked_sample, row_shares, search};
use crate::Ga;

/// The classifier of the soft-computing article: a weighted sum of the columns, cut by ordered
/// thresholds. The pipeline's optimizer, or else the [`Ga`], minimizes the count of wrong judgments.
///
/// The article has two classes and weights from 0 to 1. Here there may be more classes, and a
/// weight may be negative. It does not take scores.
///
/// ```
/// use evls_core::{Features, Pipeline, Targets, Training, ndarray::array};
///
/// let x = Features::from(array![[9.0], [7.0], [5.0], [4.0], [1.0]]);
/// let data = Training::labelled(x.clone(), Targets::classes(["a", "b", "c"], [0, 0, 1, 1, 2])?)?;
/// let fitted = Pipeline::builder().classifier(evls_metaheur::GaThreshold::default()).fit(&data)?;
/// assert_eq!(fitted.predict(&x)?.labels(), Some(vec![0, 0, 1, 1, 2]));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GaThreshold {
    /// The sets of weights and thresholds that the optimizer may try.
    pub budget: u64,
}

/// A fitted [`GaThreshold`].
///
/// Its probabilities are not calibrated. They only say how far a row lies between two thresholds.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Thresholds {
    weights: Array1<f64>,
    thresholds: Vec<f64>,
    /// The deviation of the sums in training.
    spread: f64,
    class_names: Arc<[String]>,
    #[serde(skip)]
    names: ColumnNames,
}

/// Thresholds lie within this many deviations of the mean sum.
const REACH: f64 = 3.0;

impl Default for GaThreshold {
    fn default() -> Self {
        Self { budget: 30_000 }
    }
}

impl Config for GaThreshold {
    fn name(&self) -> &'static str {
        Thresholds::NAME
    }

    fn check(&self) -> Result<()> {
        require_budget(self.name(), self.budget)
    }
}

/// Turns an optimizer's point into a rule. It has a gene for each weight, then for each threshold.
struct Decoder {
    column_means: Array1<f64>,
    covariance: Array2<f64>,
    class_names: Arc<[String]>,
    names: ColumnNames,
}

impl Decoder {
    fn new(x: &Array2<f64>, class_names: Arc<[String]>, names: ColumnNames) -> Self {
        let column_means = x.sum_axis(Axis(0)) / x.nrows() as f64;
        let centred = x - &column_means;
        let covariance = centred.t().dot(&centred) / x.nrows() as f64;
        Self { column_means, covariance, class_names, names }
    }

    fn decode(&self, genes: &[f64]) -> Thresholds {
        let (weight_genes, threshold_genes) = genes.split_at(self.column_means.len());
        let weights = Array1::from(weight_genes.to_vec());
        let spread = weights.dot(&self.covariance.dot(&weights)).sqrt().max(f64::MIN_POSITIVE);
        // A threshold's gene counts from the mean sum, so it keeps its meaning when a weight changes.
        let mean_sum = weights.dot(&self.column_means);
        let mut thresholds: Vec<f64> =
            threshold_genes.iter().map(|gene| mean_sum + REACH * spread * gene).collect();
        thresholds.sort_by(f64::total_cmp);
        Thresholds {
            weights,
            thresholds,
            spread,
            class_names: Arc::clone(&self.class_names),
            names: self.names.clone(),
        }
    }
}

impl Classifier for GaThreshold {
    type In = Features;
    type Fitted = Thresholds;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<Thresholds> {
        let (data, x) = checked_sample(self, data, cx)?;
        let targets = data.require_targets(self.name())?;
        let (Some(class_names), Some(labels)) = (targets.class_names(), targets.labels()) else {
            let problem = "it needs classes, not scores; use `swarm-mlp` for scores";
            return Err(Error::data(self.name(), problem));
        };
        let shares = row_shares(&data);
        let decoder = Decoder::new(&x, Arc::clone(class_names), ColumnNames::of(data.rows()));
        let share_wrong = |genes: &[f64]| {
            let rule = decoder.decode(genes);
            let mut wrong = 0.0;
            for ((&sum, &label), share) in x.dot(&rule.weights).iter().zip(&labels).zip(&shares) {
                wrong += if rule.class(sum) == label { 0.0 } else { *share };
            }
            wrong
        };
        let space = Space::cube(x.ncols() + class_names.len() - 1, -1.0, 1.0)?;
        let found = search(self, &Ga::default(), &space, self.budget, cx, share_wrong)?;
        Ok(decoder.decode(&found.best))
    }
}

impl Thresholds {
    /// The weight of each column.
    pub fn weights(&self) -> ArrayView1<'_, f64> {
        self.weights.view()
    }

    /// The sums at which each class gives way to the next, in rising order.
    pub fn thresholds(&self) -> &[f64] {
        &self.thresholds
    }

    fn class(&self, sum: f64) -> usize {
        self.thresholds.iter().filter(|&&threshold| sum > threshold).count()
    }

    /// The class, moved by less than a half toward the nearer threshold.
    fn position(&self, sum: f64) -> f64 {
        let class = self.class(sum);
        let fading = |distance: f64| 0.5 / (1.0 + distance / self.spread);
        let below = self.thresholds[..class].last();
        let above = self.thresholds.get(class);
        let offset = match (below, above) {
            (Some(low), Some(high)) => (sum - low) / (high - low) - 0.5,
            (Some(low), None) => -fading(sum - low),
            (None, Some(high)) => fading(high - sum),
            (None, None) => 0.0,
        };
        class as f64 + offset
    }
}

impl Apply<Features, Predictions> for Thresholds {
    fn apply(&self, x: &Features) -> Result<Predictions> {
        let x = &*self.names.arrange(Self::NAME, x)?;
        x.require_width(Self::NAME, self.weights.len())?;
        x.require_finite(Self::NAME)?;
        let sum = |row| x.cells(row).map(|(column, value)| self.weights[column] * value).sum();
        let positions: Vec<f64> = (0..x.len()).map(|row| self.position(sum(row))).collect();
        let nearness =
            |(row, class): (usize, usize)| (1.0 - (positions[row] - class as f64).abs()).max(0.0);
        let probabilities = Array2::from_shape_fn((x.len(), self.class_names.len()), nearness);
        Predictions::from_probabilities(Arc::clone(&self.class_names), probabilities)
    }
}

impl Persist for Thresholds {
    const NAME: &'static str = "ga-threshold";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)?;
        self.names.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let mut fitted: Self = input.value()?;
        fitted.names = ColumnNames::read(input, version, NAMES_SINCE)?;
        require_consistent::<Self>(fitted.thresholds.len() + 1 == fitted.class_names.len())?;
        Ok(fitted)
    }
}
