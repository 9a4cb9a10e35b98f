//! Moves each coefficient of a frame to the strongest frequency near it.

use evls_core::nn::float;

use super::Sample;
use super::spectrum::power;
use crate::Complex;

/// The low bits of a power give way to its column, so that a plain maximum finds both.
const COLUMN: u64 = (1 << 21) - 1;

pub struct Squeezer<T> {
    radius: usize,
    /// The columns whose weight differs from the middle one's, and by what factor.
    uneven: Vec<(usize, T)>,
    keys: [Vec<f64>; 2],
    moved: Vec<Complex<T>>,
}

impl<T: Sample> Squeezer<T> {
    pub fn new(weights: &[f64], radius: usize) -> Self {
        let (radius, usual) = (radius.min(weights.len()), weights[weights.len() / 2]);
        let uneven = weights.iter().enumerate().filter(|(_, weight)| **weight != usual);
        Self {
            radius,
            uneven: uneven.map(|(column, weight)| (column, float(weight / usual))).collect(),
            keys: [(); 2].map(|()| vec![0.0; weights.len() + 2 * radius]),
            moved: vec![Complex::from(T::zero()); weights.len()],
        }
    }

    pub fn squeeze(&mut self, frame: &mut [Complex<T>]) {
        let ([keys, wider], window) = (&mut self.keys, 2 * self.radius + 1);
        keys[..self.radius].fill(0.0);
        keys[self.radius + frame.len()..].fill(0.0);
        for (column, (key, &value)) in keys[self.radius..].iter_mut().zip(&*frame).enumerate() {
            *key = f64::from_bits((power(value).to_bits() | COLUMN) - column as u64);
        }
        // Each pass doubles the stretch that a key is the maximum of. It has no branch to mispredict.
        let mut covered = 1;
        while covered < window {
            let step = covered.min(window - covered);
            for (wide, (&a, &b)) in wider.iter_mut().zip(keys.iter().zip(&keys[step..])) {
                *wide = if a > b { a } else { b };
            }
            std::mem::swap(keys, wider);
            covered += step;
        }
        self.uneven.iter().for_each(|&(column, factor)| frame[column] *= factor);
        self.moved.fill(Complex::from(T::zero()));
        for (key, &value) in keys.iter().zip(&*frame) {
            self.moved[(!key.to_bits() & COLUMN) as usize] += value;
        }
        frame.copy_from_slice(&self.moved);
        self.uneven.iter().for_each(|&(column, factor)| frame[column] /= factor);
    }
}
