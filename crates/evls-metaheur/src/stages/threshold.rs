use std::sync::Arc;

use evls_core::ndarray::{Array1, Array2, ArrayView1, Axis};
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::search::{Space, require_budget};
use evls_core::{
    Apply, Batch, Classifier, ColumnNames, Config, Context, Error, Features, Persist, Predictions,
    Result, Training,
};
use serde::{Deserialize, Serialize};

use super::{search, searchable, shares};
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
    /// The genomes that the optimizer may try.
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

impl Classifier for GaThreshold {
    type In = Features;
    type Fitted = Thresholds;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<Thresholds> {
        let (data, x) = searchable(self, data, cx)?;
        let (targets, shares) = (data.require_targets(self.name())?, shares(&data));
        let needs_classes =
            || Error::data(self.name(), "it needs classes, not scores; use `swarm-mlp` for scores");
        let (names, labels) =
            targets.class_names().zip(targets.labels()).ok_or_else(needs_classes)?;
        let mean = x.sum_axis(Axis(0)) / x.nrows() as f64;
        let covariance = (&x - &mean).t().dot(&(&x - &mean)) / x.nrows() as f64;
        // A threshold's gene counts from the mean sum, so it keeps its meaning when a weight changes.
        let decode = |genes: &[f64]| {
            let weights = Array1::from(genes[..x.ncols()].to_vec());
            let spread = weights.dot(&covariance.dot(&weights)).sqrt().max(f64::MIN_POSITIVE);
            let mut thresholds: Vec<f64> = genes[x.ncols()..]
                .iter()
                .map(|g| weights.dot(&mean) + REACH * spread * g)
                .collect();
            thresholds.sort_by(f64::total_cmp);
            Thresholds {
                weights,
                thresholds,
                spread,
                class_names: Arc::clone(names),
                names: ColumnNames::of(data.rows()),
            }
        };
        let wrong = |genes: &[f64]| {
            let rule = decode(genes);
            let judged = x.dot(&rule.weights).into_iter().map(|sum| rule.class(sum));
            judged
                .zip(&labels)
                .zip(&shares)
                .map(|((said, &truth), share)| f64::from(said != truth) * share)
                .sum()
        };
        let space = Space::cube(x.ncols() + names.len() - 1, -1.0, 1.0)?;
        Ok(decode(&search(self, &Ga::default(), (space, self.budget), cx, wrong)?.best))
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
        let offset = match (self.thresholds.get(class.wrapping_sub(1)), self.thresholds.get(class))
        {
            (Some(low), Some(high)) => (sum - low) / (high - low) - 0.5,
            (Some(low), None) => -fading(sum - low),
            (None, high) => high.map_or(0.0, |high| fading(high - sum)),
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
        fitted.names = ColumnNames::read(input, version, 2)?;
        require_consistent::<Self>(fitted.thresholds.len() + 1 == fitted.class_names.len())
            .map(|()| fitted)
    }
}
