//! Replacing missing values.

use serde::{Deserialize, Serialize};

use super::NAMES_SINCE;
use crate::persist::{Reader, Writer};
use crate::{
    Apply, Batch, ColumnNames, Config, Context, Features, Persist, Preprocessor, Result, Training,
};

/// What takes the place of a missing value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fill {
    /// The column's mean in training.
    #[default]
    Mean,
    /// The column's median in training.
    Median,
    /// A fixed number.
    Constant(f64),
}

/// Replaces NaN. A column that is missing throughout training has mean and median 0.
///
/// ```
/// use evls_core::{Apply, Context, Features, FillMissing, Preprocessor, Training, ndarray::array};
///
/// let gaps = Features::from(array![[1.0], [f64::NAN], [3.0]]);
/// let filling = FillMissing::default().fit(&Training::new(gaps.clone()), &Context::default())?;
/// assert_eq!(filling.apply(&gaps)?.to_dense(), array![[1.0], [2.0], [3.0]]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FillMissing {
    /// What to fill with.
    pub with: Fill,
}

/// A fitted [`FillMissing`]: the replacement for each column.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Filling {
    values: Vec<f64>,
    #[serde(skip)]
    names: ColumnNames,
}

impl Config for FillMissing {
    fn name(&self) -> &'static str {
        Filling::NAME
    }

    fn check(&self) -> Result<()> {
        let infinite = matches!(self.with, Fill::Constant(value) if !value.is_finite());
        self.require(!infinite, "the constant must be a finite number")
    }

    fn takes_missing(&self) -> bool {
        true
    }
}

impl Preprocessor<Features> for FillMissing {
    type Fitted = Filling;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<Filling> {
        self.check()?;
        data.require_rows(self.name())?;
        let x = data.rows();
        x.require_all(self.name(), |value| !value.is_infinite())?;
        let values: Vec<f64> = match self.with {
            Fill::Mean => x.summaries().iter().map(|column| column.mean).collect(),
            Fill::Median => {
                x.stored_columns().into_iter().map(|column| median(column, x.len())).collect()
            }
            Fill::Constant(value) => vec![value; x.width()],
        };
        let values = values.into_iter().map(|value| if value.is_nan() { 0.0 } else { value });
        Ok(Filling { values: values.collect(), names: ColumnNames::of(x) })
    }
}

/// The median of a column of `height` rows, in which the cells that are not `stored` are zero.
fn median(mut stored: Vec<f64>, height: usize) -> f64 {
    stored.resize(height, 0.0);
    stored.retain(|value| !value.is_nan());
    stored.sort_unstable_by(f64::total_cmp);
    match stored.len() {
        0 => f64::NAN,
        count => stored[(count - 1) / 2].midpoint(stored[count / 2]),
    }
}

impl Apply<Features, Features> for Filling {
    fn apply(&self, x: &Features) -> Result<Features> {
        let x = &*self.names.arrange(Self::NAME, x)?;
        x.require_width(Self::NAME, self.values.len())?;
        x.require_all(Self::NAME, |value| !value.is_infinite())?;
        Ok(x.map(|column, value| if value.is_nan() { self.values[column] } else { value }))
    }
}

impl Persist for Filling {
    const NAME: &'static str = "fill";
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
