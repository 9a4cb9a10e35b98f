//! The noise of a process or a measurement.

use std::array::from_fn;

use evls_core::ndarray::Array2;
use evls_core::{Error, Result};

use super::{Matrix, NAME};

/// A normal distribution round zero, held as a square root of its covariance.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Noise<const N: usize> {
    pub(super) root: Matrix<N, N>,
}

#[cfg(not(feature = "lapack"))]
fn cholesky(matrix: &Array2<f64>) -> Option<Array2<f64>> {
    linfa_linalg::cholesky::Cholesky::cholesky(matrix).ok()
}

#[cfg(feature = "lapack")]
fn cholesky(matrix: &Array2<f64>) -> Option<Array2<f64>> {
    ndarray_linalg::Cholesky::cholesky(matrix, ndarray_linalg::UPLO::Lower).ok()
}

/// Whether a covariance is finite, and symmetric but for rounding.
fn is_symmetric(matrix: &Array2<f64>) -> bool {
    matrix.indexed_iter().all(|((i, j), value)| {
        let tolerance = 1e-9 * matrix[[i, i]].sqrt() * matrix[[j, j]].sqrt();
        value.is_finite() && (value - matrix[[j, i]]).abs() <= tolerance
    })
}

/// The lower triangular root of a covariance, if it is symmetric and positive definite.
fn lower_root(matrix: &Array2<f64>) -> Option<Array2<f64>> {
    if matrix.is_empty() || !is_symmetric(matrix) {
        return None;
    }
    let root = cholesky(matrix)?;
    if root.diag().iter().all(|&value| value > 0.0) { Some(root) } else { None }
}

impl<const N: usize> Noise<N> {
    /// From a covariance, which must be symmetric and positive definite.
    pub fn new(covariance: [[f64; N]; N]) -> Result<Self> {
        let matrix = Array2::from_shape_fn((N, N), |(row, column)| covariance[row][column]);
        let problem = "a covariance is not symmetric and positive definite; correct it, or give its square root";
        let root = lower_root(&matrix).ok_or_else(|| Error::data(NAME, problem))?;
        Self::from_root(from_fn(|row| from_fn(|column| root[[row, column]])))
    }

    /// From independent standard deviations. One may be zero.
    pub fn from_deviations(deviations: [f64; N]) -> Result<Self> {
        Self::from_root(from_fn(|row| {
            from_fn(|column| if row == column { deviations[row] } else { 0.0 })
        }))
    }

    /// From any S for which S Sᵀ is the covariance. It may be singular.
    pub fn from_root(root: [[f64; N]; N]) -> Result<Self> {
        if root.as_flattened().iter().all(|value| value.is_finite()) {
            return Ok(Self { root });
        }
        Err(Error::data(NAME, "a noise is not finite; give finite numbers"))
    }
}
