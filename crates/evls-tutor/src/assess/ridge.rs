use evls::core::ndarray::{Array1, Axis};
use evls::core::{ColumnNames, Features};
use evls::{Error, Result};
use linfa_linalg::eigh::Eigh;

/// Ridge regression, with the penalty that gives the least leave-one-out error. Scale the columns first.
#[derive(Debug, Clone)]
pub struct Ridge {
    weights: Array1<f64>,
    intercept: f64,
    held_out: Vec<f64>,
    names: ColumnNames,
}

impl Ridge {
    /// Fits on at least two rows, with a target for each.
    pub fn fit(features: &Features, targets: &[f64]) -> Result<Self> {
        features.require_finite("ridge")?;
        let (x, y) = (features.to_dense(), Array1::from(targets.to_vec()));
        if x.nrows() != y.len() || y.len() < 2 {
            return Err(Error::data("ridge", "give at least two rows, and a target for each"));
        }
        let rows = y.len() as f64;
        let (centre, mean) = (x.sum_axis(Axis(0)) / rows, y.sum() / rows);
        let (x, y) = (&x - &centre, y - mean);
        let (squares, axes) =
            x.t().dot(&x).eigh().map_err(|cause| Error::data("ridge", cause.to_string()))?;
        let turned = x.dot(&axes);
        let fit = |power: i32| {
            let inverse = (&squares + 2f64.powi(power)).recip();
            let weights = turned.t().dot(&y) * &inverse;
            let errors =
                (&y - turned.dot(&weights)) / (1.0 - 1.0 / rows - turned.pow2().dot(&inverse));
            (errors.dot(&errors), weights, errors)
        };
        let (_, weights, errors) =
            (-4..16).map(fit).fold(fit(16), |best, one| if one.0 < best.0 { one } else { best });
        let weights = axes.dot(&weights);
        Ok(Self {
            intercept: mean - centre.dot(&weights),
            weights,
            held_out: (y - errors + mean).to_vec(),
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
