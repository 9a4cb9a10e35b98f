//! The short-time Fourier transform.

use std::sync::Arc;

use evls_core::ndarray::Array2;
use evls_core::nn::float;
use evls_core::{Error, Result};
use realfft::{RealFftPlanner, RealToComplex};
use rustfft::{Fft, FftPlanner};

use super::{Sample, Spectrum, require_signal};

const NAME: &str = "stft";
const LARGEST_WINDOW: usize = 1 << 20;
/// A Gaussian's tails are cut off below this height, since subnormal numbers are very slow.
const LOWEST_HEIGHT: f64 = 1e-20;

/// The short-time Fourier transform, with its phase at the window's centre and zeros outside the
/// signal. Frame m is centred on sample m × hop. The [crate] page has an example.
#[derive(Clone)]
pub struct Stft<T> {
    /// Its centre is at half its length, rounded down.
    pub(super) window: Vec<T>,
    pub(super) hop: usize,
    real_fft: Arc<dyn RealToComplex<T>>,
    pub(super) complex_fft: Arc<dyn Fft<T>>,
}

impl<T: Sample> Stft<T> {
    /// An FFT of `size` every `hop` samples, under a Gaussian whose deviation is a tenth of the size.
    pub fn new(size: usize, hop: usize) -> Result<Self> {
        Self::gaussian(size, hop, size as f64 / 10.0)
    }

    /// As [`Stft::new`], with the window's `deviation` in samples.
    pub fn gaussian(size: usize, hop: usize, deviation: f64) -> Result<Self> {
        let height_at = |at: usize| {
            let offset = at as f64 - (size / 2) as f64;
            let height = (-(offset / deviation).powi(2) / 2.0).exp();
            float(if height < LOWEST_HEIGHT { 0.0 } else { height })
        };
        // One sample over the limit is enough to be refused, without a huge allocation.
        let window = (0..size.min(LARGEST_WINDOW + 1)).map(height_at).collect();
        Self::with_window(window, hop)
    }

    /// With any window, whose length is the size of the FFT.
    pub fn with_window(window: Vec<T>, hop: usize) -> Result<Self> {
        let size = window.len();
        if !(2..=LARGEST_WINDOW).contains(&size) || hop == 0 {
            return Err(Error::settings(
                NAME,
                "the size must be from 2 to 2^20, and the hop at least 1",
            ));
        }
        let is_bounded = window.iter().all(|&height| height.into().abs() <= 1e6);
        if !is_bounded || window[size / 2].into().abs() < 1e-6 {
            return Err(Error::settings(
                NAME,
                "the window must be finite, at most 1e6, and not zero at its centre",
            ));
        }
        let real_fft = RealFftPlanner::new().plan_fft_forward(size);
        let complex_fft = FftPlanner::new().plan_fft_forward(size);
        Ok(Self { window, hop, real_fft, complex_fft })
    }

    /// Writes the windowed samples round `centre`: first those from it on, then those before it.
    #[inline]
    pub(super) fn write_frame(&self, signal: &[T], centre: usize, out: &mut [T]) {
        let half = self.window.len() / 2;
        let (rising, falling) = self.window.split_at(half);
        let (before, after) = signal.split_at(centre);
        let (ahead, behind) = out.split_at_mut(falling.len());

        let samples_ahead = after.len().min(falling.len());
        multiply(falling, after, ahead);
        ahead[samples_ahead..].fill(T::zero());

        let samples_behind = before.len().min(half);
        let zeros = half - samples_behind;
        behind[..zeros].fill(T::zero());
        multiply(&rising[zeros..], &before[centre - samples_behind..], &mut behind[zeros..]);
    }

    /// The transform of a signal of any length.
    pub fn transform(&self, signal: &[T]) -> Result<Spectrum<T>> {
        let size = self.window.len();
        let frames = signal.len().div_ceil(self.hop);
        let bins = size / 2 + 1;
        require_signal(NAME, signal, frames, bins)?;
        let mut input = self.real_fft.make_input_vec();
        let mut output = self.real_fft.make_output_vec();
        let mut scratch = self.real_fft.make_scratch_vec();
        let mut values = Vec::with_capacity(frames * bins);
        for frame in 0..frames {
            self.write_frame(signal, frame * self.hop, &mut input);
            self.real_fft
                .process_with_scratch(&mut input, &mut output, &mut scratch)
                .map_err(|cause| Error::data(NAME, cause.to_string()))?;
            values.extend_from_slice(&output);
        }
        Ok(Spectrum {
            values: Array2::from_shape_vec((frames, bins), values)
                .map_err(|cause| Error::data(NAME, cause.to_string()))?,
            frequencies: (0..bins).map(|bin| bin as f64 / size as f64).collect(),
            weights: (0..bins).map(|bin| self.inverse_weight(bin)).collect(),
        })
    }

    /// What a bin counts for in the inverse transform.
    fn inverse_weight(&self, bin: usize) -> f64 {
        let size = self.window.len();
        // Each bin but the two ends also stands for its negative frequency.
        let copies = if bin == 0 || 2 * bin == size { 1.0 } else { 2.0 };
        copies / (size as f64 * self.window[size / 2].into())
    }
}

/// Writes each height times its sample, as far as the shortest of the three slices goes.
#[inline]
fn multiply<T: Sample>(heights: &[T], samples: &[T], out: &mut [T]) {
    for (product, (&height, &sample)) in out.iter_mut().zip(heights.iter().zip(samples)) {
        *product = height * sample;
    }
}

impl<T> std::fmt::Debug for Stft<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stft").field("size", &self.window.len()).field("hop", &self.hop).finish()
    }
}
