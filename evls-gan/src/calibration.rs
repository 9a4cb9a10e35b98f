//! Refines the output layer on held-out rows, so that probabilities mean what they say.

use std::ops::RangeInclusive;

use evls_core::ndarray::Array2;
use evls_core::nn::softmax;
use evls_core::search::{Run, Space};
use evls_core::{Context, Optimizer, Result};

use crate::rows::Rows;
use crate::train::Member;

/// The first search multiplies all logits by this number, raised to each of [`POWERS`].
const FACTOR_STEP: f32 = 1.05;
const POWERS: RangeInclusive<i32> = -30..=20;
/// How far the optimizer may then move the log of each factor.
const FACTOR_REACH: f32 = 0.3;

/// A logit becomes `factor * logit + shift`.
#[derive(Clone, Copy)]
struct Correction {
    factor: f32,
    shift: f32,
}

/// A correction for each class.
pub struct Calibration {
    corrections: Vec<Correction>,
}

/// The weighted mean cross-entropy of `logits` against the labels of `rows`.
pub fn log_loss(logits: Array2<f32>, rows: &Rows) -> f64 {
    let probabilities = softmax(logits);
    let mut total = 0.0;
    for (row, weight) in rows.weights.iter().enumerate() {
        let pairs = probabilities.row(row).into_iter().zip(rows.labels.row(row));
        let labelled = pairs.filter(|(_, label)| **label > 0.0);
        let log_likelihood: f32 = labelled.map(|(p, label)| label * (p + 1e-12).ln()).sum();
        total -= weight * f64::from(log_likelihood);
    }
    total / rows.weights.iter().sum::<f64>()
}

impl Calibration {
    /// Finds the best single factor for all logits (temperature scaling). The optimizer, if any,
    /// then looks near it for a factor and a shift for each class.
    pub fn fit(
        logits: &Array2<f32>,
        rows: &Rows,
        budget: u64,
        optimizer: Option<&dyn Optimizer>,
        cx: &Context,
    ) -> Result<Self> {
        let classes = logits.ncols();
        let (uniform_loss, power) = POWERS
            .map(|power| (Self::uniform(power, classes).loss(logits, rows), power))
            .min_by(|(a, _), (b, _)| a.total_cmp(b))
            .unwrap_or_default();
        let uniform = Self::uniform(power, classes);
        let optimizer = match optimizer {
            Some(optimizer) if budget > 0 => optimizer,
            _ => return Ok(uniform),
        };
        let space = Space::cube(2 * classes, -1.0, 1.0)?;
        let found = Run::new(optimizer, &space, budget, cx.seed_for("refining", 0))?
            .observe(|so_far| cx.report("refining", so_far.evaluations, budget))
            .minimize_parallel(|changes| uniform.changed(changes).loss(logits, rows))?;
        Ok(if found.cost < uniform_loss { uniform.changed(&found.best) } else { uniform })
    }

    /// The same factor for every class, and no shift.
    fn uniform(power: i32, classes: usize) -> Self {
        let correction = Correction { factor: FACTOR_STEP.powi(power), shift: 0.0 };
        Self { corrections: vec![correction; classes] }
    }

    /// `changes` has two numbers for each class: a change in its factor, and its new shift.
    fn changed(&self, changes: &[f64]) -> Self {
        let corrections =
            self.corrections.iter().zip(changes.chunks(2)).map(|(old, change)| Correction {
                factor: old.factor * (FACTOR_REACH * change[0] as f32).exp(),
                shift: change[1] as f32,
            });
        Self { corrections: corrections.collect() }
    }

    fn loss(&self, logits: &Array2<f32>, rows: &Rows) -> f64 {
        let mut corrected = logits.clone();
        for (mut column, correction) in corrected.columns_mut().into_iter().zip(&self.corrections) {
            column.mapv_inplace(|logit| correction.factor * logit + correction.shift);
        }
        log_loss(corrected, rows)
    }

    /// Writes the calibration into the class rows of the critic's last layer.
    pub fn apply(&self, member: &mut Member) {
        let Some(layer) = member.critic.layers.last_mut() else { return };
        // Output 0 is the Wasserstein score, so the classes start at 1.
        for (output, &Correction { factor, shift }) in (1..).zip(&self.corrections) {
            layer.weights.row_mut(output).mapv_inplace(|weight| weight * factor);
            layer.biases[output] = layer.biases[output] * factor + shift;
        }
    }
}
