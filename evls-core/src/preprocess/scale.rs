//! Shifting and scaling columns.

use serde::{Deserialize, Serialize};

use super::NAMES_SINCE;
use crate::persist::{Reader, Writer, require_consistent};
use crate::{
    Apply, ColumnNames, ColumnSummary, Config, Context, Features, Persist, Preprocessor, Result,
    Training,
};

/// Gives each column mean 0 and variance 1. A constant column is only shifted.
///
/// Sparse features are scaled but not shifted, which keeps them sparse.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZScore {}

/// Maps the range that each column has in training onto one range.
///
/// ```
/// use evls_core::{Apply, Context, Features, MinMax, Preprocessor, Training, ndarray::array};
///
/// let data = Training::new(Features::from(array![[10.0], [20.0]]));
/// let scaling = MinMax { clip: true, ..MinMax::default() }.fit(&data, &Context::default())?;
/// assert_eq!(scaling.apply(&array![[15.0], [99.0]].into())?.to_dense(), array![[0.5], [1.0]]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MinMax {
    /// The range to map onto: 0 to 1 by default.
    pub range: (f64, f64),
    /// Whether values beyond those seen in training are held inside the range.
    pub clip: bool,
}

impl Default for MinMax {
    fn default() -> Self {
        Self { range: (0.0, 1.0), clip: false }
    }
}

/// A fitted [`ZScore`] or [`MinMax`]: a shift and a scale for each column.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scaling {
    stage: String,
    shift_and_scale: Vec<(f64, f64)>,
    /// Added after scaling.
    offset: f64,
    /// The lowest and the highest result.
    limits: (f64, f64),
    #[serde(skip)]
    names: ColumnNames,
}

impl Scaling {
    fn fit(
        settings: &impl Config,
        data: &Training<Features>,
        shift_and_scale: impl Fn(&ColumnSummary) -> (f64, f64),
    ) -> Result<Self> {
        settings.check()?;
        data.require_rows(settings.name())?;
        data.rows().require_finite(settings.name())?;
        Ok(Self {
            stage: settings.name().to_owned(),
            shift_and_scale: data.rows().summaries().iter().map(shift_and_scale).collect(),
            offset: 0.0,
            limits: (f64::NEG_INFINITY, f64::INFINITY),
            names: ColumnNames::of(data.rows()),
        })
    }
}

fn one_if_zero(spread: f64) -> f64 {
    if spread > 0.0 { spread } else { 1.0 }
}

impl Config for ZScore {
    fn name(&self) -> &'static str {
        "zscore"
    }
}

impl Preprocessor<Features> for ZScore {
    type Fitted = Scaling;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<Scaling> {
        Scaling::fit(self, data, |column| {
            let shift = if data.rows().is_sparse() { 0.0 } else { column.mean };
            (shift, one_if_zero(column.deviation()))
        })
    }
}

impl Config for MinMax {
    fn name(&self) -> &'static str {
        "minmax"
    }

    fn check(&self) -> Result<()> {
        let (low, high) = self.range;
        let width = high - low;
        self.require(
            width > 0.0 && width.is_finite(),
            "`range` must be finite and run from low to high",
        )
    }
}

impl Preprocessor<Features> for MinMax {
    type Fitted = Scaling;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<Scaling> {
        let (low, high) = self.range;
        let scaling = Scaling::fit(self, data, |column| {
            (column.min, one_if_zero(column.max - column.min) / (high - low))
        })?;
        let limits = if self.clip { self.range } else { scaling.limits };
        Ok(Scaling { offset: low, limits, ..scaling })
    }
}

impl Apply<Features, Features> for Scaling {
    fn apply(&self, x: &Features) -> Result<Features> {
        let x = &*self.names.arrange(&self.stage, x)?;
        x.require_width(&self.stage, self.shift_and_scale.len())?;
        x.require_finite(&self.stage)?;
        let (low, high) = self.limits;
        Ok(x.map(|column, value| {
            let (shift, scale) = self.shift_and_scale[column];
            ((value - shift) / scale + self.offset).clamp(low, high)
        }))
    }
}

impl Persist for Scaling {
    const NAME: &'static str = "scaling";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)?;
        self.names.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let mut scaling: Self = input.value()?;
        scaling.names = ColumnNames::read(input, version, NAMES_SINCE)?;
        let (low, high) = scaling.limits;
        require_consistent::<Self>(low < high)?;
        Ok(scaling)
    }
}
