//! The stage that smooths each series with the cubature filter.

use evls_core::persist::{Reader, Writer};
use evls_core::{Apply, Config, Context, Persist, Preprocessor, Result, Signals, Training};
use serde::{Deserialize, Serialize};

use super::require_samples;
use crate::{CubatureFilter, Noise, Smoother};

/// What the samples of a series are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SeriesKind {
    /// Counts. The state, and the output, is the natural log of their rate.
    #[default]
    Counts,
    /// The state itself, with noise.
    Values,
}

/// Smooths each series with the cubature filter, as a random walk seen through noise. NaN is a gap.
/// The name is short for "square-root cubature Kalman filter".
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
    pub reading: SeriesKind,
    /// The deviation of the state's step. Without it, the likeliest is found.
    pub drift: Option<f64>,
    /// The deviation of a measurement, which is 1 for Poisson counts. Without it, the likeliest is found.
    pub noise: Option<f64>,
}

/// A fitted [`Sckf`].
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Smoothing {
    reading: SeriesKind,
    drift: f64,
    noise: f64,
}

/// The likelihood is taken over at most this many series.
const MOST_SERIES: usize = 400;
/// The likelihood is taken over at most this many samples of each series.
const MOST_SAMPLES: usize = 400;
/// The drifts to try when none is given, in units of [`SeriesKind::unit`].
const DRIFTS: [f64; 6] = [0.02, 0.05, 0.1, 0.2, 0.4, 0.8];
/// The noises to try when none is given, in the same units.
const NOISES: [f64; 6] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.5];
/// The filter starts from the mean of this many samples.
const STARTING_SAMPLES: usize = 4;
/// This cap keeps one wild count from overflowing the rate.
const HIGHEST_LOG_RATE: f64 = 40.0;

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

impl SeriesKind {
    /// Refuses samples that a series of this kind cannot have.
    fn require(self, signals: &Signals) -> Result<()> {
        let (lowest, rule) = match self {
            Self::Counts => (0.0, "counts from 0 to 1e15"),
            Self::Values => (-1e15, "values within 1e15"),
        };
        require_samples(Smoothing::NAME, signals, rule, |x| {
            x.is_nan() || (lowest..=1e15).contains(&x)
        })
    }

    /// The scale of the deviations to try. For values, it is the mean step between samples.
    fn unit(self, all_series: &[&[f64]]) -> f64 {
        if self == Self::Counts {
            return 1.0;
        }
        let steps: Vec<f64> = all_series
            .iter()
            .flat_map(|series| present(series).zip(present(series).skip(1)))
            .map(|(a, b)| (a - b).abs())
            .collect();
        (steps.iter().sum::<f64>() / steps.len().max(1) as f64).max(1e-9)
    }

    /// A sample as the filter sees it. A count goes through Anscombe's square root.
    fn measurement(self, sample: f64) -> f64 {
        match self {
            Self::Counts => 2.0 * (sample + 0.375).sqrt(),
            Self::Values => sample,
        }
    }

    /// The measurement that a state would give without noise.
    fn expected_measurement(self, state: f64) -> f64 {
        match self {
            Self::Counts => self.measurement(state.min(HIGHEST_LOG_RATE).exp()),
            Self::Values => state,
        }
    }
}

/// The samples that are not gaps.
fn present(series: &[f64]) -> impl Iterator<Item = f64> + Clone {
    series.iter().copied().filter(|sample| !sample.is_nan())
}

/// The deviation that was given, or else the whole grid.
fn deviations_to_try(given: Option<f64>, grid: &[f64], unit: f64) -> Vec<f64> {
    match given {
        Some(deviation) => vec![deviation],
        None => grid.iter().map(|multiple| multiple * unit).collect(),
    }
}

impl Preprocessor<Signals> for Sckf {
    type Fitted = Smoothing;

    fn fit(&self, data: &Training<Signals>, cx: &Context) -> Result<Smoothing> {
        self.check()?;
        data.require_rows(self.name())?;
        self.reading.require(data.rows())?;
        let subset = data.subsample(MOST_SERIES, cx.seed_for(self.name(), 0));
        let all_series: Vec<&[f64]> =
            subset.rows().iter().map(|series| &series[..series.len().min(MOST_SAMPLES)]).collect();

        let unit = self.reading.unit(&all_series);
        let mut candidates = Vec::new();
        for drift in deviations_to_try(self.drift, &DRIFTS, unit) {
            for noise in deviations_to_try(self.noise, &NOISES, unit) {
                candidates.push(Smoothing { reading: self.reading, drift, noise });
            }
        }

        let mut best = candidates[0];
        let mut best_likelihood = best.log_likelihood(&all_series)?;
        for &candidate in &candidates[1..] {
            let likelihood = candidate.log_likelihood(&all_series)?;
            if likelihood > best_likelihood {
                best = candidate;
                best_likelihood = likelihood;
            }
        }
        Ok(best)
    }
}

/// A series after the filter's forward pass.
struct Filtered {
    smoother: Smoother<1>,
    log_likelihood: f64,
}

impl Smoothing {
    /// The deviation of the state's step, and that of a measurement.
    pub fn deviations(&self) -> (f64, f64) {
        (self.drift, self.noise)
    }

    /// A rough guess at the first state, from the first few samples.
    fn first_belief(&self, series: &[f64]) -> Result<CubatureFilter<1>> {
        let first_few = present(series).take(STARTING_SAMPLES);
        let sum: f64 = first_few.clone().sum();
        let count = first_few.count().max(1) as f64;
        let (mean, deviation) = match self.reading {
            // The quarter keeps the log finite when every count is zero.
            SeriesKind::Counts => (((sum + 0.25) / count).ln(), 0.7),
            SeriesKind::Values => (sum / count, 2.0 * self.noise),
        };
        CubatureFilter::new([mean], Noise::from_deviations([deviation])?)
    }

    fn filter(&self, series: &[f64]) -> Result<Filtered> {
        let drift = Noise::from_deviations([self.drift])?;
        let noise = Noise::from_deviations([self.noise])?;
        let expected = |&[state]: &[f64; 1]| [self.reading.expected_measurement(state)];
        let mut smoother = Smoother::with_capacity(self.first_belief(series)?, series.len());
        let mut log_likelihood = 0.0;
        for &sample in series {
            smoother.predict(|&state| state, &drift)?;
            if !sample.is_nan() {
                let measured = [self.reading.measurement(sample)];
                log_likelihood += smoother.filter().update(&measured, expected, &noise)?;
            }
        }
        Ok(Filtered { smoother, log_likelihood })
    }

    fn log_likelihood(&self, all_series: &[&[f64]]) -> Result<f64> {
        all_series.iter().map(|series| Ok(self.filter(series)?.log_likelihood)).sum()
    }

    fn smooth(&self, series: &[f64]) -> Result<Vec<f64>> {
        let beliefs = self.filter(series)?.smoother.smooth()?;
        Ok(beliefs.iter().map(|belief| belief.mean()[0]).collect())
    }
}

impl Apply<Signals, Signals> for Smoothing {
    fn apply(&self, signals: &Signals) -> Result<Signals> {
        self.reading.require(signals)?;
        signals.iter().map(|series| self.smooth(series)).collect()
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
