//! Training rows, in the form that the networks read.

use evls_core::ndarray::{Array2, Axis, concatenate};
use evls_core::{Features, Persist, Result};

use crate::Twin;

/// Scaled features are cut off here, so that one wild cell cannot overflow a network.
const LARGEST_INPUT: f64 = 1e4;

/// Features as a network's inputs.
pub fn inputs(x: &Features) -> Result<Array2<f32>> {
    x.require_finite(Twin::NAME)?;
    Ok(x.to_dense().mapv(|value| value.clamp(-LARGEST_INPUT, LARGEST_INPUT) as f32))
}

/// The class of each row that would make every class that has rows as large as the largest.
pub fn missing_rows(counts: &[usize]) -> Vec<f64> {
    let largest = counts.iter().copied().max().unwrap_or(0);
    let present = counts.iter().enumerate().filter(|(_, count)| **count > 0);
    present.flat_map(|(class, count)| std::iter::repeat_n(class as f64, largest - count)).collect()
}

/// Features, labels and weights.
#[derive(Clone)]
pub struct Rows {
    pub x: Array2<f32>,
    /// The share of each row that belongs to each class.
    pub labels: Array2<f32>,
    pub weights: Vec<f64>,
}

impl Rows {
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            x: self.x.select(Axis(0), rows),
            labels: self.labels.select(Axis(0), rows),
            weights: rows.iter().map(|&row| self.weights[row]).collect(),
        }
    }

    /// Adds rows, each with the mean weight of those that are here.
    pub fn append(&mut self, x: Array2<f32>, labels: Array2<f32>) {
        self.x = concatenate![Axis(0), self.x, x];
        self.labels = concatenate![Axis(0), self.labels, labels];
        let mean_weight = self.weights.iter().sum::<f64>() / self.weights.len() as f64;
        self.weights.resize(self.x.nrows(), mean_weight);
    }
}
