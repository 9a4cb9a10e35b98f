use serde::{Deserialize, Serialize};

use crate::persist::{Reader, Writer};
use crate::{
    Apply, ColumnNames, Config, Context, Features, Persist, Preprocessor, Result, Training,
};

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
        x.cells(row).for_each(|(column, cell)| sums[column] += share * (value - mean) * cell);
    }
    sums
}

impl Preprocessor<Features> for Select {
    type Fitted = Selection;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<Selection> {
        self.check()?;
        let (x, y) = (data.rows(), data.require_targets(self.name())?.values());
        x.require_finite(self.name())?;

        let variances: Vec<f64> = x.summaries().iter().map(|column| column.variance).collect();
        let to_explain = Features::from_rows([String::new()], y.to_vec())?.summaries()[0].variance;
        // What is left of each column's variance, and of its covariance with the target, once the
        // picked columns are taken out: a Cholesky factorization, pivoted by gain.
        let (mut left, mut with_target) = (variances.clone(), covariances(x, y));
        let (mut columns, mut factors): (Vec<usize>, Vec<Vec<f64>>) = Default::default();
        while columns.len() < self.keep {
            let open =
                (0..x.width()).rev().filter(|&column| left[column] > 1e-8 * variances[column]);
            let gains = open.map(|column| (with_target[column].powi(2) / left[column], column));
            let best = gains.max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, pick)) =
                best.filter(|(gain, _)| columns.is_empty() || *gain >= self.min_gain * to_explain)
            else {
                break;
            };
            let values = x.columns(&[pick])?.to_dense().iter().copied().collect::<Vec<_>>();
            let mut factor = covariances(x, &values);
            for earlier in &factors {
                factor
                    .iter_mut()
                    .zip(earlier)
                    .for_each(|(own, theirs)| *own -= theirs * earlier[pick]);
            }
            let deviation = left[pick].sqrt();
            let explained = with_target[pick] / deviation;
            for (column, part) in factor.iter_mut().enumerate() {
                *part /= deviation;
                left[column] -= *part * *part;
                with_target[column] -= *part * explained;
            }
            left[pick] = 0.0;
            columns.push(pick);
            factors.push(factor);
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
        fitted.names = ColumnNames::read(input, version, 2)?;
        Ok(fitted)
    }
}
