//! The parameterized transform: each mode is seen through a window that chirps as it does.

use std::f64::consts::PI;

use evls_core::Result;
use evls_core::nn::float;

use super::spectrum::power;
use super::{Sample, Spectrum, Stft};
use crate::Complex;

/// The chirp rate is the ridge's slope over this many deviations of the window to either side.
const SLOPE_REACH: f64 = 2.5;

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
        // The second round reads the ridges from a picture in which they are already sharp.
        for _ in 0..2 {
            let ridges = spectrum.ridges(modes, radius.saturating_mul(2));
            self.follow(signal, &ridges, radius, &mut spectrum);
        }
        Ok(spectrum.squeezed(radius))
    }

    /// Replaces the coefficients round each ridge with those at its chirp rate, where they peak higher.
    fn follow(
        &self,
        signal: &[T],
        ridges: &[Vec<usize>],
        radius: usize,
        spectrum: &mut Spectrum<T>,
    ) {
        let size = self.window.len();
        let reach = ((SLOPE_REACH * self.deviation() / self.hop as f64) as usize).max(1);
        let (mut plain, mut frame) = (vec![T::zero(); size], vec![Complex::from(T::zero()); size]);
        let mut scratch = vec![Complex::from(T::zero()); self.complex.get_inplace_scratch_len()];
        for (at, mut row) in spectrum.values.rows_mut().into_iter().enumerate() {
            self.frame(signal, at * self.hop, &mut plain);
            for (mode, ridge) in ridges.iter().enumerate() {
                dechirp(
                    &plain,
                    slope(ridge, at, reach) / (size as f64 * self.hop as f64),
                    &mut frame,
                );
                self.complex.process_with_scratch(&mut frame, &mut scratch);
                let nearest = |bin: usize| {
                    (0..ridges.len()).min_by_key(|&other| ridges[other][at].abs_diff(bin))
                };
                let near = (0..row.len()).filter(|&bin| {
                    bin.abs_diff(ridge[at]) / 2 <= radius && nearest(bin) == Some(mode)
                });
                let peak = |value: &dyn Fn(usize) -> Complex<T>| {
                    near.clone().map(|bin| power(value(bin))).fold(0.0, f64::max)
                };
                if peak(&|bin| frame[bin]) > peak(&|bin| row[bin]) {
                    near.for_each(|bin| row[bin] = frame[bin]);
                }
            }
        }
    }

    /// The window's deviation, in samples.
    fn deviation(&self) -> f64 {
        let heights = || self.window.iter().map(|&height| height.into().abs());
        let offsets = (0..).map(|at| f64::from(at) - (self.window.len() / 2) as f64);
        (heights().zip(offsets).map(|(height, offset)| height * offset * offset).sum::<f64>()
            / heights().sum::<f64>())
        .sqrt()
    }
}

/// The least-squares slope of a ridge near one frame, in columns a frame.
fn slope(ridge: &[usize], at: usize, reach: usize) -> f64 {
    let near = &ridge[at.saturating_sub(reach)..ridge.len().min(at + reach + 1)];
    let offsets = || (0..near.len()).map(|place| place as f64 - (near.len() - 1) as f64 / 2.0);
    let rise: f64 = offsets().zip(near).map(|(offset, &column)| offset * column as f64).sum();
    rise / offsets().map(|offset| offset * offset).sum::<f64>().max(0.5)
}

/// Multiplies a frame, whose centre comes first, by exp(−iπ rate u²) at u samples from the centre.
fn dechirp<T: Sample>(frame: &[T], rate: f64, out: &mut [Complex<T>]) {
    // From u to u + 1 the factor turns by exp(−iπ rate (2u + 1)), so no sine is needed in the loop.
    let (mut factor, mut turn) = (Complex::from(1.0), Complex::cis(-PI * rate));
    let change = turn * turn;
    for ahead in 0..=frame.len() / 2 {
        for at in [ahead, (frame.len() - ahead) % frame.len()] {
            out[at] = Complex::new(float::<T>(factor.re), float(factor.im)) * frame[at];
        }
        (factor, turn) = (factor * turn, turn * change);
    }
}
