use std::f64::consts::{PI, SQRT_2, TAU};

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
/// assert!((picture.inverse()[500] - tone[500]).abs() < 1e-3);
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

    /// The transform of a signal of any length. There is a frame for each sample.
    pub fn transform<T: Sample>(&self, signal: &[T]) -> Result<Spectrum<T>> {
        let is_sound = (2.0..=100.0).contains(&self.mu) && self.smallest > 0.0 && self.voices > 0;
        if !(is_sound && (1..=1 << 16).contains(&self.scales) && self.scale(self.scales) < 1e9) {
            let rule = "`mu` must be from 2 to 100, with 1 to 65536 scales, each above 0 and below 1e9, and a voice";
            return Err(Error::settings(NAME, rule));
        }
        require_signal(NAME, signal, signal.len(), self.scales)?;
        let size = if self.periodic { signal.len().max(1) } else { self.padded(signal.len()) };
        let (mut planner, zero, wavelet) =
            (FftPlanner::new(), Complex::from(T::zero()), self.wavelet());
        let mut whole: Vec<Complex<T>> = signal.iter().map(Complex::from).collect();
        whole.resize(size, zero);
        planner.plan_fft_forward(size).process(&mut whole);
        let inverse = planner.plan_fft_inverse(size);
        let (mut band, mut scratch) =
            (vec![zero; size], vec![zero; inverse.get_inplace_scratch_len()]);
        let mut values = Vec::with_capacity(signal.len() * self.scales);
        for step in (0..self.scales).map(|at| self.scale(at) * TAU / size as f64) {
            band.fill(zero);
            // The wavelet's correction for its mean reaches a little way into the negative frequencies.
            let (lowest, highest) = (
                ((-REACH / step) as isize).max(-((size as isize - 1) / 2)),
                (size / 2).min(((self.mu + REACH) / step) as usize),
            );
            let lowest = if self.mu < REACH { lowest } else { ((self.mu - REACH) / step) as isize };
            for bin in lowest..=highest as isize {
                let (at, share) = (
                    bin.rem_euclid(size as isize) as usize,
                    if 2 * bin == size as isize { 0.5 } else { 1.0 },
                );
                band[at] = whole[at] * float::<T>(share / size as f64 * wavelet(step * bin as f64));
            }
            inverse.process_with_scratch(&mut band, &mut scratch);
            values.extend_from_slice(&band[..signal.len()]);
        }
        let step = 0.01;
        let admissibility: f64 = (1..((self.mu + REACH) / step) as u32)
            .map(|k| wavelet(f64::from(k) * step) / f64::from(k))
            .sum();
        let values = Array2::from_shape_vec((signal.len(), self.scales).f(), values);
        Ok(Spectrum {
            values: values.map_err(|cause| Error::data(NAME, cause.to_string()))?,
            frequencies: (0..self.scales).map(|at| self.mu / (TAU * self.scale(at))).collect(),
            weights: vec![2.0 * 2_f64.ln() / (self.voices as f64 * admissibility); self.scales],
        })
    }

    /// A length that the FFT is quick at, with room for the widest wavelet to die away.
    fn padded(&self, length: usize) -> usize {
        let needed = length + ((5.0 * self.scale(self.scales - 1)) as usize).min(length.max(1024));
        [1, 3, 5, 9, 15]
            .map(|odd| odd * needed.div_ceil(odd).next_power_of_two())
            .into_iter()
            .min()
            .unwrap_or(needed)
    }
}
