use evls_core::persist::{Reader, Writer};
use evls_core::{Apply, Config, Context, Persist, Preprocessor, Result, Signals, Training};
use serde::{Deserialize, Serialize};

use super::require_samples;
use crate::{CubatureFilter, Noise, Smoother};

/// What the samples of a series are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    /// Counts. The state, and the output, is the natural log of their rate.
    #[default]
    Counts,
    /// The state itself, with noise.
    Values,
}

/// Smooths each series with the cubature filter, as a random walk seen through noise. NaN is a gap.
///
/// A count is measured by its square root, whose noise hardly depends on the rate (Anscombe 1948).
///
/// ```
/// use evls_core::{Apply, Context, Preprocessor, Signals, Training};
///
/// let counts = Signals::from_iter([vec![0.0, 1.0, 0.0, f64::NAN, 6.0, 9.0, 7.0]]);
/// let smoothing = evls_signal::Sckf::default().fit(&Training::new(counts.clone()), &Context::default())?;
/// let log_rates = &smoothing.apply(&counts)?[0];
/// assert!(log_rates[2] < log_rates[3] && log_rates[3] < log_rates[4]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sckf {
    /// What the samples are.
    pub reading: Reading,
    /// The deviation of the state's step. Without it, the likeliest is found.
    pub drift: Option<f64>,
    /// The deviation of a measurement, which is 1 for Poisson counts. Without it, the likeliest is found.
    pub noise: Option<f64>,
}

/// A fitted [`Sckf`].
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Smoothing {
    reading: Reading,
    drift: f64,
    noise: f64,
}

/// The likelihood is taken over at most this many series, and this many samples of each.
const FITTED_ON: usize = 400;

impl Config for Sckf {
    fn name(&self) -> &'static str {
        Smoothing::NAME
    }

    fn check(&self) -> Result<()> {
        let are_positive =
            self.drift.iter().chain(&self.noise).all(|value| (1e-12..1e12).contains(value));
        self.require(are_positive, "`drift` and `noise` must be from 1e-12 to 1e12")
    }

    fn takes_missing(&self) -> bool {
        true
    }
}

impl Reading {
    fn require(self, signals: &Signals) -> Result<()> {
        let (lowest, rule) = if self == Self::Counts {
            (0.0, "counts from 0 to 1e15")
        } else {
            (-1e15, "values within 1e15")
        };
        require_samples(Smoothing::NAME, signals, rule, |x| {
            x.is_nan() || (lowest..=1e15).contains(&x)
        })
    }
}

fn present(series: &[f64]) -> impl Iterator<Item = f64> + Clone {
    series.iter().copied().filter(|sample| !sample.is_nan())
}

impl Preprocessor<Signals> for Sckf {
    type Fitted = Smoothing;

    fn fit(&self, data: &Training<Signals>, cx: &Context) -> Result<Smoothing> {
        self.check()?;
        data.require_rows(self.name())?;
        self.reading.require(data.rows())?;
        let sample = data.subsample(FITTED_ON, cx.seed_for(self.name(), 0));
        let all = || sample.rows().iter().map(|series| &series[..series.len().min(FITTED_ON)]);
        let steps: Vec<f64> = all()
            .flat_map(|series| present(series).zip(present(series).skip(1)))
            .map(|(a, b)| (a - b).abs())
            .collect();
        let unit = match self.reading {
            Reading::Counts => 1.0,
            Reading::Values => (steps.iter().sum::<f64>() / steps.len().max(1) as f64).max(1e-9),
        };
        let choices = |given: Option<f64>, grid: &[f64]| {
            given.map_or_else(|| grid.iter().map(|x| x * unit).collect(), |x| vec![x])
        };
        let mut tried = Vec::new();
        for drift in choices(self.drift, &[0.02, 0.05, 0.1, 0.2, 0.4, 0.8]) {
            for noise in choices(self.noise, &[0.25, 0.5, 0.75, 1.0, 1.5, 2.5]) {
                let candidate = Smoothing { reading: self.reading, drift, noise };
                tried.push((
                    all().map(|series| Ok(candidate.filter(series)?.1)).sum::<Result<f64>>()?,
                    candidate,
                ));
            }
        }
        Ok(tried.iter().fold(tried[0], |best, &next| if next.0 > best.0 { next } else { best }).1)
    }
}

impl Smoothing {
    /// The deviation of the state's step, and that of a measurement.
    pub fn deviations(&self) -> (f64, f64) {
        (self.drift, self.noise)
    }

    /// Filters a series, and gives its log-likelihood too.
    fn filter(&self, series: &[f64]) -> Result<(Smoother<1>, f64)> {
        let first_few = present(series).take(4);
        let (sum, count) = (first_few.clone().sum::<f64>(), first_few.count().max(1) as f64);
        let (start, doubt) = match self.reading {
            Reading::Counts => (((sum + 0.25) / count).ln(), 0.7),
            Reading::Values => (sum / count, 2.0 * self.noise),
        };
        let measure =
            |x: f64| if self.reading == Reading::Counts { 2.0 * (x + 0.375).sqrt() } else { x };
        // The cap keeps one wild count from overflowing the rate.
        let expect = |&[state]: &[f64; 1]| {
            [measure(if self.reading == Reading::Counts { state.min(40.0).exp() } else { state })]
        };
        let [doubt, drift, noise] =
            [doubt, self.drift, self.noise].map(|deviation| Noise::from_deviations([deviation]));
        let (drift, noise, mut likelihood) = (drift?, noise?, 0.0);
        let mut smoother =
            Smoother::with_capacity(CubatureFilter::new([start], doubt?)?, series.len());
        for &sample in series {
            smoother.predict(|&state| state, &drift)?;
            if !sample.is_nan() {
                likelihood += smoother.filter().update(&[measure(sample)], expect, &noise)?;
            }
        }
        Ok((smoother, likelihood))
    }
}

impl Apply<Signals, Signals> for Smoothing {
    fn apply(&self, signals: &Signals) -> Result<Signals> {
        self.reading.require(signals)?;
        let smooth = |series: &Vec<f64>| {
            Ok(self
                .filter(series)?
                .0
                .smooth()?
                .iter()
                .map(|belief| belief.mean()[0])
                .collect::<Vec<_>>())
        };
        signals.iter().map(smooth).collect()
    }
}

impl Persist for Smoothing {
    const NAME: &'static str = "sckf";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        input.value()
    }
}
