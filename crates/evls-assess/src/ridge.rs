//! Ridge regression: a linear fit, with a penalty on large weights.

use evls::core::ndarray::{Array1, Axis};
use evls::core::{ColumnNames, Features};
use evls::{Error, Result};
use linfa_linalg::eigh::Eigh;

/// The penalties that are tried are the powers of two from this one to the next.
const LOWEST_POWER: i32 = -4;
const HIGHEST_POWER: i32 = 16;

/// Ridge regression, with the penalty that gives the least leave-one-out error. Scale the columns first.
#[derive(Debug, Clone)]
pub struct Ridge {
    weights: Array1<f64>,
    intercept: f64,
    held_out: Vec<f64>,
    names: ColumnNames,
}

/// The fit with one penalty.
struct Trial {
    /// Along the principal axes.
    weights: Array1<f64>,
    /// Each row's error, had it been left out of the fit.
    errors: Array1<f64>,
    squared_error: f64,
}

impl Ridge {
    /// Fits on at least two rows, with a target for each.
    pub fn fit(features: &Features, targets: &[f64]) -> Result<Self> {
        features.require_finite("ridge")?;
        let x = features.to_dense();
        let y = Array1::from(targets.to_vec());
        if x.nrows() != y.len() || y.len() < 2 {
            return Err(Error::data("ridge", "give at least two rows, and a target for each"));
        }
        let rows = y.len() as f64;
        let centre = x.sum_axis(Axis(0)) / rows;
        let mean = y.sum() / rows;
        let x = &x - &centre;
        let y = y - mean;
        // Along the principal axes the columns are independent, so a penalty needs no new solve.
        let (eigenvalues, axes) =
            x.t().dot(&x).eigh().map_err(|cause| Error::data("ridge", cause.to_string()))?;
        let rotated = x.dot(&axes);
        let try_penalty = |power: i32| {
            let inverse = (&eigenvalues + 2f64.powi(power)).recip();
            let weights = rotated.t().dot(&y) * &inverse;
            // Dividing by one less a row's leverage gives its leave-one-out error.
            let errors =
                (&y - rotated.dot(&weights)) / (1.0 - 1.0 / rows - rotated.pow2().dot(&inverse));
            Trial { squared_error: errors.dot(&errors), weights, errors }
        };
        let mut best = try_penalty(HIGHEST_POWER);
        for power in LOWEST_POWER..HIGHEST_POWER {
            let trial = try_penalty(power);
            if trial.squared_error < best.squared_error {
                best = trial;
            }
        }
        let weights = axes.dot(&best.weights);
        Ok(Self {
            intercept: mean - centre.dot(&weights),
            weights,
            held_out: (y - best.errors + mean).to_vec(),
            names: ColumnNames::of(features),
        })
    }

    /// The prediction for each row.
    pub fn predict(&self, features: &Features) -> Result<Vec<f64>> {
        let features = self.names.arrange("ridge", features)?;
        Ok((features.to_dense().dot(&self.weights) + self.intercept).to_vec())
    }

    /// The prediction for each training row by a model that was fitted without it.
    pub fn held_out(&self) -> &[f64] {
        &self.held_out
    }
}
