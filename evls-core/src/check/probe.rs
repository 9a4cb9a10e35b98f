//! How the checks compare each kind of batch, and make faulty copies of it.

use std::collections::HashSet;
use std::sync::Arc;

use ndarray::Array2;

use crate::{Batch, Documents, Features, Predictions, Signals, Words};

/// A batch that the checks can compare and spoil.
pub trait Probe: Batch {
    /// The numbers of a row, which rounding may change. Without any, rows must be equal.
    fn numbers(&self, _row: usize) -> Option<Vec<f64>> {
        None
    }

    /// A copy with a NaN in it, if it holds numbers.
    fn with_nan(&self) -> Option<Self> {
        None
    }

    /// A copy with one more column, if it has a width.
    fn widened(&self) -> Option<Self> {
        None
    }

    /// A copy with its columns in another order under their own names, if it has several.
    fn reordered(&self) -> Option<Self> {
        None
    }

    /// A copy with another name for one column, if it has named columns.
    fn renamed(&self) -> Option<Self> {
        None
    }
}

impl Probe for Words {}

impl Probe for Documents {}

impl Probe for Predictions {
    fn numbers(&self, row: usize) -> Option<Vec<f64>> {
        let mut numbers = self.probabilities().map_or_else(Vec::new, |p| p.row(row).to_vec());
        numbers.push(self.scores()[row]);
        Some(numbers)
    }
}

impl Probe for Signals {
    fn numbers(&self, row: usize) -> Option<Vec<f64>> {
        Some(self[row].clone())
    }

    fn with_nan(&self) -> Option<Self> {
        let mut series = self.to_vec();
        *series.first_mut()?.first_mut()? = f64::NAN;
        Some(Self::from_iter(series))
    }
}

impl Probe for Features {
    fn numbers(&self, row: usize) -> Option<Vec<f64>> {
        Some(self.select(&[row]).to_dense().iter().copied().collect())
    }

    fn with_nan(&self) -> Option<Self> {
        let mut values = self.to_dense().into_owned();
        *values.first_mut()? = f64::NAN;
        Self::dense(Arc::clone(self.names()), values).ok()
    }

    fn widened(&self) -> Option<Self> {
        Self::join(&[self, &Array2::ones((self.len(), 1)).into()]).ok()
    }

    fn reordered(&self) -> Option<Self> {
        let distinct: HashSet<&String> = self.names().iter().collect();
        if self.width() < 2 || distinct.len() < self.width() {
            return None;
        }
        self.columns(&(0..self.width()).rev().collect::<Vec<_>>()).ok()
    }

    fn renamed(&self) -> Option<Self> {
        let mut names = self.names().to_vec();
        names.first_mut()?.push_str(" renamed");
        Self::dense(names, self.to_dense().into_owned()).ok()
    }
}
