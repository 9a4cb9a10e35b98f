//! The parameterized transform: each mode is seen through a window that chirps as it does.

use std::f64::consts::PI;

use evls_core::Result;
use evls_core::nn::float;

use super::spectrum::power;
use super::{Sample, Spectrum, Stft};
use crate::Complex;

/// The chirp rate is the ridge's slope over this many deviations of the window to either side.
const SLOPE_REACH: f64 = 2.5;
/// The second round reads the ridges from a picture in which they are already sharp.
const ROUNDS: usize = 2;

impl<T: Sample> Stft<T> {
    /// The parameterized local-maximum synchrosqueezing transform (PLMSST), for `modes` that do not
    /// cross. `radius` is that of [`Spectrum::squeezed`].
    ///
    /// It finds each mode's ridge, takes the chirp rate from its slope, takes that chirp out of each
    /// frame wherever that sharpens the mode, and squeezes. Each mode is seen at its own rate, so the
    /// inverse is exact only as far as the modes lie apart, and away from both ends of the spectrum.
    ///
    /// ```
    /// use std::f64::consts::TAU;
    ///
    /// let fast: Vec<f64> = (0..512).map(f64::from).map(|t| (TAU * (0.05 + 4e-4 * t) * t).cos()).collect();
    /// let stft = evls_signal::Stft::new(256, 4)?;
    /// assert!(stft.parameterized(&fast, 1, 7)?.entropy() < stft.transform(&fast)?.squeezed(7).entropy());
    /// # Ok::<(), evls_core::Error>(())
    /// ```
    pub fn parameterized(&self, signal: &[T], modes: usize, radius: usize) -> Result<Spectrum<T>> {
        let mut spectrum = self.transform(signal)?;
        for _ in 0..ROUNDS {
            let ridges = spectrum.ridges(modes, radius.saturating_mul(2));
            self.sharpen_along(signal, &ridges, radius, &mut spectrum);
        }
        Ok(spectrum.squeezed(radius))
    }

    /// Replaces the coefficients round each ridge with those at its chirp rate, where they peak higher.
    fn sharpen_along(
        &self,
        signal: &[T],
        ridges: &[Vec<usize>],
        radius: usize,
        spectrum: &mut Spectrum<T>,
    ) {
        let size = self.window.len();
        let reach = ((SLOPE_REACH * self.deviation() / self.hop as f64) as usize).max(1);
        let zero = Complex::from(T::zero());
        let mut windowed = vec![T::zero(); size];
        let mut dechirped = vec![zero; size];
        let mut scratch = vec![zero; self.complex_fft.get_inplace_scratch_len()];
        for (frame, mut row) in spectrum.values.rows_mut().into_iter().enumerate() {
            self.write_frame(signal, frame * self.hop, &mut windowed);
            for (mode, ridge) in ridges.iter().enumerate() {
                let rate = slope(ridge, frame, reach) / (size as f64 * self.hop as f64);
                dechirp(&windowed, rate, &mut dechirped);
                self.complex_fft.process_with_scratch(&mut dechirped, &mut scratch);
                let own_bins = (0..row.len()).filter(|&bin| {
                    bin.abs_diff(ridge[frame]) / 2 <= radius
                        && nearest_mode(ridges, frame, bin) == Some(mode)
                });
                let new_peak = peak_power(own_bins.clone().map(|bin| dechirped[bin]));
                let old_peak = peak_power(own_bins.clone().map(|bin| row[bin]));
                if new_peak > old_peak {
                    for bin in own_bins {
                        row[bin] = dechirped[bin];
                    }
                }
            }
        }
    }

    /// The window's deviation, in samples.
    fn deviation(&self) -> f64 {
        let heights = self.window.iter().map(|&height| height.into().abs());
        let offsets = (0..).map(|at| f64::from(at) - (self.window.len() / 2) as f64);
        let area: f64 = heights.clone().sum();
        let moment: f64 =
            heights.zip(offsets).map(|(height, offset)| height * offset * offset).sum();
        (moment / area).sqrt()
    }
}

/// The mode whose ridge passes closest to a bin of one frame.
fn nearest_mode(ridges: &[Vec<usize>], frame: usize, bin: usize) -> Option<usize> {
    (0..ridges.len()).min_by_key(|&mode| ridges[mode][frame].abs_diff(bin))
}

fn peak_power<T: Sample>(values: impl Iterator<Item = Complex<T>>) -> f64 {
    values.map(power).fold(0.0, f64::max)
}

/// The least-squares slope of a ridge near one frame, in columns a frame.
fn slope(ridge: &[usize], frame: usize, reach: usize) -> f64 {
    let near = &ridge[frame.saturating_sub(reach)..ridge.len().min(frame + reach + 1)];
    let offsets = || (0..near.len()).map(|place| place as f64 - (near.len() - 1) as f64 / 2.0);
    let rise: f64 = offsets().zip(near).map(|(offset, &column)| offset * column as f64).sum();
    rise / offsets().map(|offset| offset * offset).sum::<f64>().max(0.5)
}

/// Multiplies a frame, whose centre comes first, by exp(−iπ rate u²) at u samples from the centre.
fn dechirp<T: Sample>(frame: &[T], rate: f64, out: &mut [Complex<T>]) {
    // From u to u + 1 the factor turns by exp(−iπ rate (2u + 1)), so no sine is needed in the loop.
    let mut factor = Complex::from(1.0);
    let mut turn = Complex::cis(-PI * rate);
    let change = turn * turn;
    for ahead in 0..=frame.len() / 2 {
        let behind = (frame.len() - ahead) % frame.len();
        for at in [ahead, behind] {
            out[at] = Complex::new(float::<T>(factor.re), float(factor.im)) * frame[at];
        }
        factor *= turn;
        turn *= change;
    }
}
