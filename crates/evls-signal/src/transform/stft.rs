use std::sync::Arc;

use evls_core::ndarray::Array2;
use evls_core::nn::float;
use evls_core::{Error, Result};
use realfft::{RealFftPlanner, RealToComplex};
use rustfft::{Fft, FftPlanner};

use super::{Sample, Spectrum, require_signal};

const NAME: &str = "stft";
const LARGEST: usize = 1 << 20;

/// The short-time Fourier transform, with its phase at the window's centre and zeros outside the
/// signal. Frame m is centred on sample m × hop. The [crate] page has an example.
#[derive(Clone)]
pub struct Stft<T> {
    /// Its centre is at half its length, rounded down.
    pub(super) window: Vec<T>,
    pub(super) hop: usize,
    real: Arc<dyn RealToComplex<T>>,
    pub(super) complex: Arc<dyn Fft<T>>,
}

impl<T: Sample> Stft<T> {
    /// An FFT of `size` every `hop` samples, under a Gaussian whose deviation is a tenth of the size.
    pub fn new(size: usize, hop: usize) -> Result<Self> {
        Self::gaussian(size, hop, size as f64 / 10.0)
    }

    /// As [`Stft::new`], with the window's `deviation` in samples.
    pub fn gaussian(size: usize, hop: usize, deviation: f64) -> Result<Self> {
        let height =
            |at: usize| (-((at as f64 - (size / 2) as f64) / deviation).powi(2) / 2.0).exp();
        // The far tails are cut off, since subnormal numbers are very slow.
        let window =
            (0..size.min(LARGEST + 1)).map(height).map(|h| float(if h < 1e-20 { 0.0 } else { h }));
        Self::with_window(window.collect(), hop)
    }

    /// With any window, whose length is the size of the FFT.
    pub fn with_window(window: Vec<T>, hop: usize) -> Result<Self> {
        let size = window.len();
        if !(2..=LARGEST).contains(&size) || hop == 0 {
            return Err(Error::settings(
                NAME,
                "the size must be from 2 to 2^20, and the hop at least 1",
            ));
        }
        if !window.iter().all(|&height| height.into().abs() <= 1e6)
            || window[size / 2].into().abs() < 1e-6
        {
            return Err(Error::settings(
                NAME,
                "the window must be finite, at most 1e6, and not zero at its centre",
            ));
        }
        let (real, complex) = (
            RealFftPlanner::new().plan_fft_forward(size),
            FftPlanner::new().plan_fft_forward(size),
        );
        Ok(Self { window, hop, real, complex })
    }

    /// Writes the windowed samples round `centre`, turned so that the centre comes first.
    #[inline]
    pub(super) fn frame(&self, signal: &[T], centre: usize, out: &mut [T]) {
        let half = self.window.len() / 2;
        let ((rising, falling), (before, after)) =
            (self.window.split_at(half), signal.split_at(centre));
        let (ahead, behind) = out.split_at_mut(falling.len());
        let (reach, back) = (after.len().min(falling.len()), before.len().min(half));
        let weigh = |out: &mut [T], heights: &[T], samples: &[T]| {
            out.iter_mut()
                .zip(heights.iter().zip(samples))
                .for_each(|(out, (&height, &x))| *out = height * x);
        };
        weigh(ahead, falling, after);
        ahead[reach..].fill(T::zero());
        behind[..half - back].fill(T::zero());
        weigh(&mut behind[half - back..], &rising[half - back..], &before[centre - back..]);
    }

    /// The transform of a signal of any length.
    pub fn transform(&self, signal: &[T]) -> Result<Spectrum<T>> {
        let (size, frames) = (self.window.len(), signal.len().div_ceil(self.hop));
        let bins = size / 2 + 1;
        require_signal(NAME, signal, frames, bins)?;
        let (mut input, mut output, mut scratch) =
            (self.real.make_input_vec(), self.real.make_output_vec(), self.real.make_scratch_vec());
        let (mut values, failed) =
            (Vec::with_capacity(frames * bins), |cause: String| Error::data(NAME, cause));
        for frame in 0..frames {
            self.frame(signal, frame * self.hop, &mut input);
            self.real
                .process_with_scratch(&mut input, &mut output, &mut scratch)
                .map_err(|cause| failed(cause.to_string()))?;
            values.extend_from_slice(&output);
        }
        // Each bin but the two ends also stands for its negative frequency.
        let weight = |bin| if bin == 0 || 2 * bin == size { 1.0 } else { 2.0 } / (size as f64 * self.window[size / 2].into());
        Ok(Spectrum {
            values: Array2::from_shape_vec((frames, bins), values)
                .map_err(|cause| failed(cause.to_string()))?,
            frequencies: (0..bins).map(|bin| bin as f64 / size as f64).collect(),
            weights: (0..bins).map(weight).collect(),
        })
    }
}

impl<T> std::fmt::Debug for Stft<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stft").field("size", &self.window.len()).field("hop", &self.hop).finish()
    }
}
