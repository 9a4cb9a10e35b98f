//! Moves each coefficient of a frame to the strongest frequency near it.

use evls_core::nn::float;

use super::Sample;
use super::spectrum::power;
use crate::Complex;

/// The low bits of a key, which hold its column.
const COLUMN_BITS: u64 = (1 << 21) - 1;

/// Packs a power and its column into one number, so that a plain maximum of keys finds both.
/// The column counts down, so the first one wins a tie.
#[inline]
fn key_of(power: f64, column: usize) -> f64 {
    f64::from_bits((power.to_bits() | COLUMN_BITS) - column as u64)
}

#[inline]
fn column_of(key: f64) -> usize {
    (!key.to_bits() & COLUMN_BITS) as usize
}

/// Squeezes frame after frame, in buffers that it keeps.
pub struct Squeezer<T> {
    radius: usize,
    /// The columns whose weight differs from the middle one's, and by what factor.
    uneven: Vec<(usize, T)>,
    /// A key for each column, with `radius` zeros at either end.
    keys: Vec<f64>,
    next_keys: Vec<f64>,
    moved: Vec<Complex<T>>,
}

impl<T: Sample> Squeezer<T> {
    pub fn new(weights: &[f64], radius: usize) -> Self {
        let width = weights.len();
        let radius = radius.min(width);
        let usual = weights[width / 2];
        let uneven = weights.iter().enumerate().filter(|(_, weight)| **weight != usual);
        Self {
            radius,
            uneven: uneven.map(|(column, weight)| (column, float(weight / usual))).collect(),
            keys: vec![0.0; width + 2 * radius],
            next_keys: vec![0.0; width + 2 * radius],
            moved: vec![Complex::from(T::zero()); width],
        }
    }

    pub fn squeeze(&mut self, frame: &mut [Complex<T>]) {
        self.find_strongest(frame);
        // Coefficients move with their weights, so that the inverse stays the same.
        for &(column, factor) in &self.uneven {
            frame[column] *= factor;
        }
        self.moved.fill(Complex::from(T::zero()));
        for (&key, &value) in self.keys.iter().zip(&*frame) {
            self.moved[column_of(key)] += value;
        }
        frame.copy_from_slice(&self.moved);
        for &(column, factor) in &self.uneven {
            frame[column] /= factor;
        }
    }

    /// Leaves in `keys[column]` the key of the strongest coefficient within the radius of `column`.
    fn find_strongest(&mut self, frame: &[Complex<T>]) {
        let Self { radius, keys, next_keys, .. } = self;
        let radius = *radius;
        keys[..radius].fill(0.0);
        keys[radius + frame.len()..].fill(0.0);
        for (column, (key, &value)) in keys[radius..].iter_mut().zip(frame).enumerate() {
            *key = key_of(power(value), column);
        }
        // Each pass doubles the stretch that a key is the maximum of. It has no branch to mispredict.
        let window = 2 * radius + 1;
        let mut covered = 1;
        while covered < window {
            let step = covered.min(window - covered);
            for (next, (&a, &b)) in next_keys.iter_mut().zip(keys.iter().zip(&keys[step..])) {
                *next = if a > b { a } else { b };
            }
            std::mem::swap(keys, next_keys);
            covered += step;
        }
    }
}
