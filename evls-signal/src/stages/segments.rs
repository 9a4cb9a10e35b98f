//! The stage that describes a series by the means of its parts.

use evls_core::persist::{Reader, Writer};
use evls_core::{
    Apply, Config, Context, FeatureExtractor, Features, Persist, Result, Signals, Training,
};
use serde::{Deserialize, Serialize};

use super::require_samples;

/// The mean of each equal part of a series: the plain way to read one, beside [`Plmsst`](crate::Plmsst).
///
/// ```
/// use evls_core::{Apply, Signals, ndarray::array};
///
/// let halves = evls_signal::Segments { parts: 2, ..Default::default() };
/// assert_eq!(halves.apply(&Signals::from_iter([vec![1.0, 3.0, 8.0, 8.0]]))?.to_dense(), array![[2.0, 8.0]]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Segments {
    /// The group that the columns are named for.
    pub group: String,
    /// The number of parts.
    pub parts: usize,
}

impl Default for Segments {
    fn default() -> Self {
        Self { group: "signal".into(), parts: 4 }
    }
}

impl Config for Segments {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn check(&self) -> Result<()> {
        self.require((1..=1024).contains(&self.parts), "`parts` must be from 1 to 1024")
    }
}

impl FeatureExtractor for Segments {
    type In = Signals;
    type Out = Features;
    type Fitted = Self;

    fn fit(&self, data: &Training<Signals>, _: &Context) -> Result<Self> {
        data.require_rows(self.name())?;
        // There is nothing to learn, so this only checks the settings and the samples.
        self.apply(data.rows())?;
        Ok(self.clone())
    }
}

impl Segments {
    /// A sample that a border runs through counts in both parts.
    fn mean_of_part(&self, series: &[f64], part: usize) -> f64 {
        let start = part * series.len() / self.parts;
        let end = ((part + 1) * series.len()).div_ceil(self.parts);
        let samples = &series[start..end];
        samples.iter().map(|sample| sample / samples.len() as f64).sum()
    }
}

impl Apply<Signals, Features> for Segments {
    fn apply(&self, signals: &Signals) -> Result<Features> {
        self.check()?;
        require_samples(Self::NAME, signals, "finite samples", f64::is_finite)?;
        let values = signals
            .iter()
            .flat_map(|series| (0..self.parts).map(|part| self.mean_of_part(series, part)));
        let names: Vec<String> =
            (0..self.parts).map(|part| format!("{}.part_{part}", self.group)).collect();
        Features::from_rows(names, values.collect())
    }
}

impl Persist for Segments {
    const NAME: &'static str = "segments";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        input.value()
    }
}
