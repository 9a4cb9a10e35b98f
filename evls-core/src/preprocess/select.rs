//! Picking the columns that best explain the targets.

use serde::{Deserialize, Serialize};

use super::NAMES_SINCE;
use crate::persist::{Reader, Writer};
use crate::{
    Apply, ColumnNames, Config, Context, Features, Persist, Preprocessor, Result, Training,
};

/// A column with no more than this share of its variance left only repeats the picked ones.
const MIN_SHARE_LEFT: f64 = 1e-8;

/// Filters out weak columns, dense or sparse.
///
/// It picks, one at a time, the column that correlates best with what those already picked leave
/// unexplained, so a near copy of a strong column counts as weak. Classes count as their order,
/// and rows count alike.
///
/// ```
/// use evls_core::{Apply, Context, Features, Preprocessor, Select, Targets, Training, ndarray::array};
///
/// let x = Features::from(array![[7.0, 1.0, 2.0], [7.0, 2.0, 4.0], [7.0, 3.0, 6.0]]);
/// let data = Training::labelled(x.clone(), Targets::scores([1.0, 2.0, 4.0])?)?;
/// assert_eq!(Select::default().fit(&data, &Context::default())?.apply(&x)?.width(), 1);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Select {
    /// The most columns to keep.
    pub keep: usize,
    /// After the first, a column must add this share of the targets' variance to what is explained.
    pub min_gain: f64,
}

/// A fitted [`Select`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Selection {
    pub(super) width: usize,
    pub(super) columns: Vec<usize>,
    #[serde(skip)]
    pub(super) names: ColumnNames,
}

impl Default for Select {
    fn default() -> Self {
        Self { keep: 16, min_gain: 1e-4 }
    }
}

impl Config for Select {
    fn name(&self) -> &'static str {
        Selection::NAME
    }

    fn check(&self) -> Result<()> {
        self.require((1..=2000).contains(&self.keep), "`keep` must be from 1 to 2000")?;
        self.require((0.0..=1.0).contains(&self.min_gain), "`min_gain` must be from 0 to 1")
    }
}

/// The covariance of `values` with each column.
fn covariances(x: &Features, values: &[f64]) -> Vec<f64> {
    let share = (values.len() as f64).recip();
    let mean = values.iter().sum::<f64>() * share;
    let mut sums = vec![0.0; x.width()];
    for (row, value) in values.iter().enumerate() {
        // Unlike a `for` loop, this chooses between dense and sparse once for the whole row.
        x.cells(row).for_each(|(column, cell)| sums[column] += share * (value - mean) * cell);
    }
    sums
}

/// What is left of each column once the picked columns are taken out of it.
///
/// This is a Cholesky factorization of the columns' covariances, pivoted by gain.
struct Residuals {
    /// Each column's variance before any was picked.
    variances: Vec<f64>,
    /// What is left of each column's variance.
    left: Vec<f64>,
    /// What is left of each column's covariance with the targets.
    with_target: Vec<f64>,
    /// For each picked column, its column of the Cholesky factor.
    factors: Vec<Vec<f64>>,
}

impl Residuals {
    fn new(x: &Features, targets: &[f64]) -> Self {
        let variances: Vec<f64> = x.summaries().iter().map(|column| column.variance).collect();
        Self {
            left: variances.clone(),
            variances,
            with_target: covariances(x, targets),
            factors: Vec::new(),
        }
    }

    /// How much more of the targets' variance `column` would explain.
    fn gain(&self, column: usize) -> f64 {
        self.with_target[column].powi(2) / self.left[column]
    }

    /// The column with the highest gain, unless none has variance left.
    fn best_column(&self) -> Option<usize> {
        // `max_by` keeps the last of equals, so going backwards gives a tie to the lower column.
        let (best, _) = (0..self.left.len())
            .rev()
            .filter(|&column| self.left[column] > MIN_SHARE_LEFT * self.variances[column])
            .map(|column| (column, self.gain(column)))
            .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(best)
    }

    /// Takes what the column `pick` explains out of every column.
    fn take_out(&mut self, x: &Features, pick: usize) -> Result<()> {
        let values: Vec<f64> = x.columns(&[pick])?.to_dense().iter().copied().collect();
        let mut factor = covariances(x, &values);
        for earlier in &self.factors {
            for (own, theirs) in factor.iter_mut().zip(earlier) {
                *own -= theirs * earlier[pick];
            }
        }
        let deviation = self.left[pick].sqrt();
        let explained = self.with_target[pick] / deviation;
        for (column, part) in factor.iter_mut().enumerate() {
            *part /= deviation;
            self.left[column] -= *part * *part;
            self.with_target[column] -= *part * explained;
        }
        self.left[pick] = 0.0;
        self.factors.push(factor);
        Ok(())
    }
}

impl Preprocessor<Features> for Select {
    type Fitted = Selection;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<Selection> {
        self.check()?;
        let x = data.rows();
        let y = data.require_targets(self.name())?.values();
        x.require_finite(self.name())?;

        let to_explain = Features::from_rows([String::new()], y.to_vec())?.summaries()[0].variance;
        let mut residuals = Residuals::new(x, y);
        let mut columns = Vec::new();
        while columns.len() < self.keep {
            let Some(pick) = residuals.best_column() else { break };
            let is_worth_keeping =
                columns.is_empty() || residuals.gain(pick) >= self.min_gain * to_explain;
            if !is_worth_keeping {
                break;
            }
            residuals.take_out(x, pick)?;
            columns.push(pick);
        }
        self.require(!columns.is_empty(), "every column is constant; give features that vary")?;
        Ok(Selection { width: x.width(), columns, names: ColumnNames::of(x) })
    }
}

impl Selection {
    /// The columns that it keeps, in the order in which they were picked.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }
}

impl Apply<Features, Features> for Selection {
    fn apply(&self, x: &Features) -> Result<Features> {
        let x = &*self.names.arrange(Self::NAME, x)?;
        x.require_width(Self::NAME, self.width)?;
        x.require_finite(Self::NAME)?;
        x.columns(&self.columns)
    }
}

impl Persist for Selection {
    const NAME: &'static str = "select";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)?;
        self.names.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let mut fitted: Self = input.value()?;
        fitted.names = ColumnNames::read(input, version, NAMES_SINCE)?;
        Ok(fitted)
    }
}
