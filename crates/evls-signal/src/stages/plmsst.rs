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

/// Describes each series by its synchrosqueezed picture, after taking out its mean.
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
/// assert!((features.to_dense()[[1, 6]] - 0.3).abs() < 0.04);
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
    /// The modes whose chirp rates are estimated. With none this is the plain LMSST.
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
        require_samples(Self::NAME, data.rows(), "finite samples", f64::is_finite)
            .map(|()| self.clone())
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

fn describe(level: f64, length: usize, picture: &Spectrum<f64>) -> [f64; COLUMNS.len()] {
    let (values, frequencies) = (picture.values(), picture.frequencies());
    let sums: Vec<f64> = values
        .columns()
        .into_iter()
        .map(|column| column.iter().map(|z| z.norm_sqr().sqrt()).sum())
        .collect();
    let total = sums.iter().sum::<f64>().max(1e-9);
    let weighted = |of: &dyn Fn(f64) -> f64| {
        sums.iter().zip(frequencies).map(|(sum, &f)| sum * of(f)).sum::<f64>() / total
    };
    let centroid = weighted(&|f| f);
    let band = |band: u8| weighted(&|f| f64::from(((f * 8.0) as u8).min(3) == band));
    let ridge: Vec<f64> =
        picture.ridges(1, 0).concat().iter().map(|&column| frequencies[column]).collect();
    let (early, late) = ridge.split_at(ridge.len() / 2);
    [
        level,
        (total / values.nrows().max(1) as f64).ln_1p(),
        (length as f64).ln_1p(),
        centroid,
        weighted(&|f| (f - centroid).powi(2)).sqrt(),
        picture.entropy(),
        mean(&ridge),
        mean(late) - mean(early),
        mean(&ridge.array_windows().map(|[a, b]| (a - b).abs()).collect::<Vec<_>>()),
        band(0),
        band(1),
        band(2),
        band(3),
    ]
}

impl Apply<Signals, Features> for Plmsst {
    fn apply(&self, signals: &Signals) -> Result<Features> {
        self.check()?;
        require_samples(Self::NAME, signals, "finite samples", f64::is_finite)?;
        let stft = Stft::new(self.size, self.hop)?;
        let cwt =
            Cwt { voices: 4, scales: 4 * (self.size / 2).ilog2() as usize + 1, ..Cwt::default() };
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
