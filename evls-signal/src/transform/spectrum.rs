//! The picture of time and frequency that a transform gives, and the way back to a signal.

use std::ops::Range;

use evls_core::ndarray::{Array2, ArrayView2, Axis};
use evls_core::nn::float;
use evls_core::{Error, Result};

use super::Sample;
use super::squeeze::Squeezer;
use crate::Complex;

/// A complex coefficient for each frame and frequency. The [crate] page has an example.
#[derive(Debug, Clone, PartialEq)]
pub struct Spectrum<T> {
    pub(super) values: Array2<Complex<T>>,
    pub(super) frequencies: Vec<f64>,
    /// The real parts of a frame, summed with these weights, are the sample at its centre.
    pub(super) weights: Vec<f64>,
}

/// This many frames are squeezed at once. A wavelet picture is stored by scale, and copying a
/// strip of it costs far less than reading across it.
const STRIP: usize = 32;

impl<T: Sample> Spectrum<T> {
    /// The coefficients, as frames by frequencies.
    pub fn values(&self) -> ArrayView2<'_, Complex<T>> {
        self.values.view()
    }

    /// The frequency of each column, in cycles a sample.
    pub fn frequencies(&self) -> &[f64] {
        &self.frequencies
    }

    /// Local-maximum synchrosqueezing (Yu and others 2019): each coefficient moves to the strongest
    /// frequency within `radius` columns of it, the first on a tie. The inverse is unchanged.
    ///
    /// The radius should cover half a mode's width, and stay under half the gap between modes.
    pub fn squeezed(mut self, radius: usize) -> Self {
        let width = self.frequencies.len();
        let mut squeezer = Squeezer::new(&self.weights, radius);
        if let Some(frames) = self.values.as_slice_mut() {
            for frame in frames.chunks_mut(width) {
                squeezer.squeeze(frame);
            }
        } else {
            self.squeeze_in_strips(&mut squeezer);
        }
        self
    }

    /// Squeezes a picture that is stored by columns, through a copy that is stored by frames.
    fn squeeze_in_strips(&mut self, squeezer: &mut Squeezer<T>) {
        let width = self.frequencies.len();
        let mut frames = vec![Complex::from(T::zero()); STRIP * width];
        for mut strip in self.values.axis_chunks_iter_mut(Axis(0), STRIP) {
            for (at, column) in strip.columns().into_iter().enumerate() {
                for (copy, value) in frames[at..].iter_mut().step_by(width).zip(column) {
                    *copy = *value;
                }
            }
            for frame in frames.chunks_mut(width) {
                squeezer.squeeze(frame);
            }
            for (at, column) in strip.columns_mut().into_iter().enumerate() {
                for (copy, value) in frames[at..].iter().step_by(width).zip(column) {
                    *value = *copy;
                }
            }
        }
    }

    /// What these columns add to the sample at the centre of a frame.
    fn sample(&self, frame: usize, columns: Range<usize>) -> T {
        let parts =
            columns.map(|column| self.weights[column] * self.values[[frame, column]].re.into());
        float(parts.sum())
    }

    /// The sample at the centre of each frame. With a hop of 1 that is the whole signal.
    pub fn inverse(&self) -> Vec<T> {
        (0..self.values.nrows()).map(|frame| self.sample(frame, 0..self.weights.len())).collect()
    }

    /// The part of the signal that lies within `radius` columns of a ridge.
    pub fn mode(&self, ridge: &[usize], radius: usize) -> Result<Vec<T>> {
        let (frames, width) = self.values.dim();
        if ridge.len() != frames || ridge.iter().any(|&column| column >= width) {
            return Err(Error::data(
                "mode",
                format!("the ridge does not fit; give {frames} columns, each below {width}"),
            ));
        }
        let near = |column: usize| {
            let end = column.saturating_add(radius).saturating_add(1);
            column.saturating_sub(radius)..end.min(width)
        };
        let samples =
            ridge.iter().enumerate().map(|(frame, &column)| self.sample(frame, near(column)));
        Ok(samples.collect())
    }

    /// The Rényi entropy, of order 3, of the magnitudes, in bits. A sharper picture has less.
    pub fn entropy(&self) -> f64 {
        let magnitudes = || self.values.iter().map(|&value| power(value).sqrt());
        let total: f64 = magnitudes().sum();
        if total == 0.0 {
            0.0
        } else {
            -magnitudes().map(|m| (m / total).powi(3)).sum::<f64>().log2() / 2.0
        }
    }
}

/// The square of the magnitude.
#[inline]
pub fn power<T: Sample>(value: Complex<T>) -> f64 {
    value.re.into().powi(2) + value.im.into().powi(2)
}
