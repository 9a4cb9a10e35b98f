use std::array::from_fn;

use evls_core::ndarray::Array2;
use evls_core::{Error, Result};

use super::{Matrix, NAME};

/// A normal distribution round zero, held as a square root of its covariance.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Noise<const N: usize>(pub(super) Matrix<N, N>);

#[cfg(not(feature = "lapack"))]
fn cholesky(matrix: &Array2<f64>) -> Option<Array2<f64>> {
    linfa_linalg::cholesky::Cholesky::cholesky(matrix).ok()
}

#[cfg(feature = "lapack")]
fn cholesky(matrix: &Array2<f64>) -> Option<Array2<f64>> {
    ndarray_linalg::Cholesky::cholesky(matrix, ndarray_linalg::UPLO::Lower).ok()
}

impl<const N: usize> Noise<N> {
    /// From a covariance, which must be symmetric and positive definite.
    pub fn new(covariance: [[f64; N]; N]) -> Result<Self> {
        let matrix = Array2::from_shape_fn((N, N), |(row, column)| covariance[row][column]);
        let is_symmetric = |((i, j), value): ((usize, usize), &f64)| {
            value.is_finite()
                && (value - matrix[[j, i]]).abs()
                    <= 1e-9 * matrix[[i, i]].sqrt() * matrix[[j, j]].sqrt()
        };
        let factor =
            (N > 0 && matrix.indexed_iter().all(is_symmetric)).then(|| cholesky(&matrix)).flatten();
        let problem = "a covariance is not symmetric and positive definite; correct it, or give its square root";
        let factor = factor
            .filter(|factor| factor.diag().iter().all(|&d| d > 0.0))
            .ok_or_else(|| Error::data(NAME, problem))?;
        Self::from_root(from_fn(|row| from_fn(|column| factor[[row, column]])))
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
            return Ok(Self(root));
        }
        Err(Error::data(NAME, "a noise is not finite; give finite numbers"))
    }
}
