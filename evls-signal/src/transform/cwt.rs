//! The continuous wavelet transform.

use std::f64::consts::{PI, SQRT_2, TAU};
use std::ops::RangeInclusive;

use evls_core::ndarray::{Array2, ShapeBuilder};
use evls_core::nn::float;
use evls_core::{Error, Result};
use rustfft::FftPlanner;

use super::{Sample, Spectrum, require_signal};
use crate::Complex;

const NAME: &str = "cwt";
/// Beyond this many deviations the wavelet is below any rounding error.
const REACH: f64 = 9.0;

/// The continuous wavelet transform with the Morlet wavelet, normalized as in ssqueezepy.
/// Its inverse holds for what lies well inside the range of scales.
///
/// ```
/// let tone: Vec<f64> = (0..1000).map(|t| (0.5 * f64::from(t)).sin()).collect();
/// let picture = evls_signal::Cwt::default().transform(&tone)?.squeezed(12);
/// approx::assert_abs_diff_eq!(picture.inverse()[500], tone[500], epsilon = 1e-3);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Cwt {
    /// The wavelet's centre frequency μ, in radians. A higher one favours frequency over time.
    pub mu: f64,
    /// The first scale, in samples. Scale a has the frequency μ / 2πa.
    pub smallest: f64,
    /// The scales in each octave.
    pub voices: usize,
    /// The number of scales.
    pub scales: usize,
    /// Whether the signal repeats. Otherwise there are zeros outside it.
    pub periodic: bool,
}

impl Default for Cwt {
    fn default() -> Self {
        Self { mu: 6.0, smallest: 6.0 / PI, voices: 16, scales: 96, periodic: false }
    }
}

impl Cwt {
    fn scale(&self, at: usize) -> f64 {
        self.smallest * (at as f64 / self.voices as f64).exp2()
    }

    /// The wavelet's spectrum at `v` radians.
    fn wavelet(&self) -> impl Fn(f64) -> f64 {
        let square = self.mu * self.mu;
        let height =
            SQRT_2 * PI.powf(0.25) / (1.0 + (-square).exp() - 2.0 * (-0.75 * square).exp()).sqrt();
        move |v| height * ((-(v - self.mu).powi(2) / 2.0).exp() - (-(square + v * v) / 2.0).exp())
    }

    fn check(&self) -> Result<()> {
        let is_valid = (2.0..=100.0).contains(&self.mu)
            && self.smallest > 0.0
            && self.voices > 0
            && (1..=1 << 16).contains(&self.scales)
            && self.scale(self.scales) < 1e9;
        if !is_valid {
            let rule = "`mu` must be from 2 to 100, with 1 to 65536 scales, each above 0 and below 1e9, and a voice";
            return Err(Error::settings(NAME, rule));
        }
        Ok(())
    }

    /// The transform of a signal of any length. There is a frame for each sample.
    pub fn transform<T: Sample>(&self, signal: &[T]) -> Result<Spectrum<T>> {
        self.check()?;
        require_signal(NAME, signal, signal.len(), self.scales)?;
        let size = if self.periodic { signal.len().max(1) } else { self.padded(signal.len()) };
        let zero = Complex::from(T::zero());
        let mut planner = FftPlanner::new();
        let mut whole: Vec<Complex<T>> = signal.iter().map(Complex::from).collect();
        whole.resize(size, zero);
        planner.plan_fft_forward(size).process(&mut whole);

        // Each scale is the signal's whole spectrum times the wavelet's, turned back into time.
        let wavelet = self.wavelet();
        let inverse = planner.plan_fft_inverse(size);
        let mut band = vec![zero; size];
        let mut scratch = vec![zero; inverse.get_inplace_scratch_len()];
        let mut values = Vec::with_capacity(signal.len() * self.scales);
        for scale in (0..self.scales).map(|at| self.scale(at)) {
            let step = scale * TAU / size as f64;
            band.fill(zero);
            for bin in self.bins_in_reach(step, size) {
                let at = bin.rem_euclid(size as isize) as usize;
                // The highest bin is shared with its negative frequency.
                let share = if 2 * bin == size as isize { 0.5 } else { 1.0 };
                band[at] = whole[at] * float::<T>(share / size as f64 * wavelet(step * bin as f64));
            }
            inverse.process_with_scratch(&mut band, &mut scratch);
            values.extend_from_slice(&band[..signal.len()]);
        }

        let values = Array2::from_shape_vec((signal.len(), self.scales).f(), values)
            .map_err(|cause| Error::data(NAME, cause.to_string()))?;
        let weight = 2.0 * 2_f64.ln() / (self.voices as f64 * self.admissibility());
        Ok(Spectrum {
            values,
            frequencies: (0..self.scales).map(|at| self.mu / (TAU * self.scale(at))).collect(),
            weights: vec![weight; self.scales],
        })
    }

    /// The bins of an FFT of `size`, `step` radians apart, at which the wavelet is not negligible.
    fn bins_in_reach(&self, step: f64, size: usize) -> RangeInclusive<isize> {
        let lowest = if self.mu < REACH {
            // The wavelet's correction for its mean reaches a little way into negative frequencies.
            let most_negative = -((size as isize - 1) / 2);
            ((-REACH / step) as isize).max(most_negative)
        } else {
            ((self.mu - REACH) / step) as isize
        };
        let highest = (size / 2).min(((self.mu + REACH) / step) as usize);
        lowest..=highest as isize
    }

    /// The integral of wavelet(v) / v, which the inverse transform divides by.
    fn admissibility(&self) -> f64 {
        const STEP: f64 = 0.01;
        let wavelet = self.wavelet();
        let steps = ((self.mu + REACH) / STEP) as u32;
        (1..steps).map(|k| wavelet(f64::from(k) * STEP) / f64::from(k)).sum()
    }

    /// A length that the FFT is quick at, with room for the widest wavelet to die away.
    fn padded(&self, length: usize) -> usize {
        let widest = (5.0 * self.scale(self.scales - 1)) as usize;
        let needed = length + widest.min(length.max(1024));
        // The FFT is quick at a small odd number times a power of two.
        let quick_lengths =
            [1, 3, 5, 9, 15].map(|odd| odd * needed.div_ceil(odd).next_power_of_two());
        quick_lengths.into_iter().min().unwrap_or(needed)
    }
}
