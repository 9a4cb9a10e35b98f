//! Refines the output layer on held-out rows, so that probabilities mean what they say.

use evls_core::ndarray::Array2;
use evls_core::nn::softmax;
use evls_core::search::{Run, Space};
use evls_core::{Context, Optimizer, Result};

use crate::train::{Member, Rows};

/// A factor and a shift for each logit.
pub struct Calibration(Vec<(f32, f32)>);

/// The weighted mean cross-entropy of `logits` against the labels of `rows`.
pub fn log_loss(logits: Array2<f32>, rows: &Rows) -> f64 {
    let probabilities = softmax(logits);
    let mut total = 0.0;
    for ((p, labels), weight) in
        probabilities.rows().into_iter().zip(rows.labels.rows()).zip(&rows.weights)
    {
        let labelled = p.iter().zip(labels).filter(|(_, label)| **label > 0.0);
        total -=
            weight * f64::from(labelled.map(|(p, label)| label * (p + 1e-12).ln()).sum::<f32>());
    }
    total / rows.weights.iter().sum::<f64>()
}

impl Calibration {
    /// Finds the best temperature. The context's optimizer, if any, then looks for better near it.
    pub fn fit(
        logits: &Array2<f32>,
        rows: &Rows,
        budget: u64,
        optimizer: Option<&dyn Optimizer>,
        cx: &Context,
    ) -> Result<Self> {
        let classes = logits.ncols();
        let loss = |calibration: &Self| {
            let mut logits = logits.clone();
            for (mut column, (factor, shift)) in
                logits.columns_mut().into_iter().zip(&calibration.0)
            {
                column.mapv_inplace(|logit| factor * logit + shift);
            }
            log_loss(logits, rows)
        };
        let tempered = |step: i32| Self(vec![(1.05_f32.powi(step), 0.0); classes]);
        let tried = (-30..=20).map(|step| (loss(&tempered(step)), step));
        let (plain_loss, step) = tried.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let Some(optimizer) = optimizer.filter(|_| budget > 0) else {
            return Ok(tempered(step));
        };
        let near = |changes: &[f64]| {
            let changed = tempered(step).0.into_iter().zip(changes.chunks(2));
            Self(
                changed
                    .map(|((factor, _), by)| (factor * (0.3 * by[0] as f32).exp(), by[1] as f32))
                    .collect(),
            )
        };
        let space = Space::cube(2 * classes, -1.0, 1.0)?;
        let found = Run::new(optimizer, &space, budget, cx.seed_for("refining", 0))?
            .observe(|so_far| cx.report("refining", so_far.evaluations, budget))
            .minimize_parallel(|changes| loss(&near(changes)))?;
        Ok(if found.cost < plain_loss { near(&found.best) } else { tempered(step) })
    }

    /// Writes the calibration into the class rows of the critic's last layer.
    pub fn apply(&self, member: &mut Member) {
        let Some(layer) = member.critic.layers.last_mut() else { return };
        for (output, &(factor, shift)) in (1..).zip(&self.0) {
            layer.weights.row_mut(output).mapv_inplace(|weight| weight * factor);
            layer.biases[output] = layer.biases[output] * factor + shift;
        }
    }
}
