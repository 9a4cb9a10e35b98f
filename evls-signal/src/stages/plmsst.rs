//! The stage that describes a series by its picture of time and frequency.

use evls_core::persist::{Reader, Writer};
use evls_core::{
    Apply, Config, Context, FeatureExtractor, Features, Persist, Result, Signals, Training,
};
use serde::{Deserialize, Serialize};

use super::require_samples;
use crate::{Cwt, Spectrum, Stft};

/// The transform that is squeezed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Transform {
    /// [`Stft::parameterized`].
    #[default]
    Stft,
    /// [`Cwt`], over the same range of frequencies. It has no chirp rate, and no hop.
    Cwt,
}

/// Describes each series by its synchrosqueezed picture, after taking out its mean. The name is
/// short for "parameterized local-maximum synchrosqueezing transform".
///
/// The columns are `mean`, `amplitude`, `duration`, `centroid`, `spread`, `entropy`, `ridge`,
/// `ridge_change`, `ridge_wobble`, and the share of four equal bands, `band_0` to `band_3`.
///
/// ```
/// use evls_core::{Apply, Signals};
///
/// let tones = Signals::from_iter([0.1, 0.3].map(|f| (0..64).map(|t| (6.283 * f * f64::from(t)).sin()).collect::<Vec<_>>()));
/// let features = evls_signal::Plmsst::default().apply(&tones)?;
/// assert_eq!(features.names()[6], "signal.ridge");
/// approx::assert_abs_diff_eq!(features.to_dense()[[1, 6]], 0.3, epsilon = 0.04);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plmsst {
    /// The group that the columns are named for.
    pub group: String,
    /// The transform.
    pub transform: Transform,
    /// The size of the window, in samples.
    pub size: usize,
    /// The samples from one frame to the next.
    pub hop: usize,
    /// The modes whose chirp rates are estimated. With none, the picture is only squeezed.
    pub modes: usize,
    /// How far a coefficient may move, in columns.
    pub radius: usize,
}

const COLUMNS: [&str; 13] = [
    "mean",
    "amplitude",
    "duration",
    "centroid",
    "spread",
    "entropy",
    "ridge",
    "ridge_change",
    "ridge_wobble",
    "band_0",
    "band_1",
    "band_2",
    "band_3",
];

/// The scales in each octave, for [`Transform::Cwt`].
const VOICES: usize = 4;

impl Default for Plmsst {
    fn default() -> Self {
        Self {
            group: "signal".into(),
            transform: Transform::Stft,
            size: 32,
            hop: 4,
            modes: 1,
            radius: 3,
        }
    }
}

impl Config for Plmsst {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn check(&self) -> Result<()> {
        self.require((4..=1 << 16).contains(&self.size), "`size` must be from 4 to 65536")?;
        self.require(
            self.hop > 0 && self.modes <= 16,
            "`hop` must be at least 1, and `modes` at most 16",
        )
    }
}

impl FeatureExtractor for Plmsst {
    type In = Signals;
    type Out = Features;
    type Fitted = Self;

    fn fit(&self, data: &Training<Signals>, _: &Context) -> Result<Self> {
        self.check()?;
        data.require_rows(self.name())?;
        require_samples(Self::NAME, data.rows(), "finite samples", f64::is_finite)?;
        Ok(self.clone())
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// Which of four equal bands a frequency is in. Frequencies run from 0 to half a cycle a sample.
fn band_of(frequency: f64) -> u8 {
    ((frequency * 8.0) as u8).min(3)
}

/// The values of [`COLUMNS`] for one series, whose mean is `level`.
fn describe(level: f64, length: usize, picture: &Spectrum<f64>) -> [f64; COLUMNS.len()] {
    let values = picture.values();
    let frequencies = picture.frequencies();
    let strengths: Vec<f64> = values
        .columns()
        .into_iter()
        .map(|column| column.iter().map(|z| z.norm_sqr().sqrt()).sum())
        .collect();
    let total = strengths.iter().sum::<f64>().max(1e-9);
    // The mean of any function of frequency, in which each frequency counts by its strength.
    let weighted_mean = |of: &dyn Fn(f64) -> f64| {
        strengths.iter().zip(frequencies).map(|(strength, &f)| strength * of(f)).sum::<f64>()
            / total
    };
    let share_of_band = |band: u8| weighted_mean(&|f| if band_of(f) == band { 1.0 } else { 0.0 });

    let amplitude = (total / values.nrows().max(1) as f64).ln_1p();
    let duration = (length as f64).ln_1p();
    let centroid = weighted_mean(&|f| f);
    let spread = weighted_mean(&|f| (f - centroid).powi(2)).sqrt();
    let ridge: Vec<f64> =
        picture.ridges(1, 0).concat().iter().map(|&column| frequencies[column]).collect();
    let (early, late) = ridge.split_at(ridge.len() / 2);
    let jumps: Vec<f64> = ridge.array_windows().map(|[a, b]| (a - b).abs()).collect();
    [
        level,
        amplitude,
        duration,
        centroid,
        spread,
        picture.entropy(),
        mean(&ridge),
        mean(late) - mean(early),
        mean(&jumps),
        share_of_band(0),
        share_of_band(1),
        share_of_band(2),
        share_of_band(3),
    ]
}

impl Apply<Signals, Features> for Plmsst {
    fn apply(&self, signals: &Signals) -> Result<Features> {
        self.check()?;
        require_samples(Self::NAME, signals, "finite samples", f64::is_finite)?;
        let stft = Stft::new(self.size, self.hop)?;
        let octaves = (self.size / 2).ilog2() as usize;
        let cwt = Cwt { voices: VOICES, scales: VOICES * octaves + 1, ..Cwt::default() };
        let mut values = Vec::with_capacity(signals.len() * COLUMNS.len());
        for series in signals.iter() {
            let level = mean(series);
            let centred: Vec<f64> = series.iter().map(|sample| sample - level).collect();
            let picture = match self.transform {
                Transform::Stft => stft.parameterized(&centred, self.modes, self.radius)?,
                Transform::Cwt => cwt.transform(&centred)?.squeezed(self.radius),
            };
            values.extend(describe(level, series.len(), &picture));
        }
        Features::from_rows(COLUMNS.map(|column| format!("{}.{column}", self.group)), values)
    }
}

impl Persist for Plmsst {
    const NAME: &'static str = "plmsst";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        input.value()
    }
}
