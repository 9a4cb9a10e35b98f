//! The trainable matrices of a network, and the Adam optimizer that updates them.

use evls_core::persist::{Reader, Writer};
use evls_core::{Error, Result, Rng};
use rand::Rng as _;

use super::{Loss, Matrix, matrix, values, zeros};

/// No model that learns has a mean loss near this.
const DIVERGED_LOSS: f32 = 40.0;
/// A longer gradient is scaled down to this length.
const LONGEST_GRADIENT: f32 = 5.0;
/// How much a step keeps of Adam's first moment, the running mean of the gradient.
const FIRST_DECAY: f32 = 0.9;
/// How much a step keeps of Adam's second moment, the running mean of the gradient's square.
const SECOND_DECAY: f32 = 0.99;
/// Tiny moments are rounded off once in this many steps.
const ROUND_OFF_EVERY: i32 = 200;

/// The matrices of a network, with Adam's two moments of each.
#[derive(Clone, Default)]
pub struct Weights {
    pub all: Vec<Matrix>,
    moments: Vec<[Matrix; 2]>,
    steps: i32,
}

impl Weights {
    /// Adds a matrix of values within `limit` of zero, and gives its index.
    pub fn add(&mut self, [rows, columns]: [usize; 2], limit: f32, rng: &mut Rng) -> usize {
        self.all.push(matrix(
            (0..rows * columns).map(|_| limit * rng.gen_range(-1.0..1.0)).collect(),
            columns,
        ));
        self.moments.push([zeros(rows, columns), zeros(rows, columns)]);
        self.all.len() - 1
    }

    /// One step of Adam down a loss. It gives the loss, or changes nothing if that has diverged.
    pub fn descend(&mut self, rate: f32, loss: impl FnOnce(&[Matrix]) -> Loss) -> Result<f32> {
        let tracked: Vec<Matrix> =
            self.all.iter().map(|weights| weights.clone().autodiff().require_grad()).collect();
        let Loss { graph, value } = loss(&tracked);
        let mut found = graph.backward();
        let gradients: Vec<_> =
            tracked.into_iter().map(|weights| weights.grad_remove(&mut found)).collect();
        let length = gradients
            .iter()
            .flatten()
            .map(|one| one.clone().square().sum().into_scalar::<f32>())
            .sum::<f32>()
            .sqrt();
        if !(value.abs() < DIVERGED_LOSS && length.is_finite()) {
            return Err(Error::data(
                "training",
                format!("the loss has diverged, to {value}; lower the rate"),
            ));
        }
        self.steps = self.steps.saturating_add(1);
        let scale = (LONGEST_GRADIENT / length).min(1.0);
        // The moments start at zero, so the first steps need a correction.
        let rate = rate * (1.0 - SECOND_DECAY.powi(self.steps)).sqrt()
            / (1.0 - FIRST_DECAY.powi(self.steps));
        for ((weights, [first, second]), gradient) in
            self.all.iter_mut().zip(&mut self.moments).zip(gradients)
        {
            let Some(gradient) = gradient else { continue };
            first.inplace(|old| {
                old * FIRST_DECAY + gradient.clone() * ((1.0 - FIRST_DECAY) * scale)
            });
            second.inplace(|old| {
                old * SECOND_DECAY + gradient.square() * ((1.0 - SECOND_DECAY) * scale * scale)
            });
            // Moments of unused rows would decay into subnormal numbers, which are slow.
            if self.steps % ROUND_OFF_EVERY == 0 {
                first.inplace(|old| old.clone().mask_fill(old.abs().lower_elem(1e-20), 0.0));
                second.inplace(|old| old.clamp_min(1e-24));
            }
            weights.inplace(|old| old - first.clone() * rate / (second.clone().sqrt() + 1e-8));
        }
        Ok(value)
    }

    /// Keeps every weight within `limit` of zero.
    pub fn clip(&mut self, limit: f32) {
        for weights in &mut self.all {
            weights.inplace(|old| old.clamp(-limit, limit));
        }
    }

    pub fn write(&self, out: &mut Writer) -> Result<()> {
        let matrices = self.all.iter().chain(self.moments.iter().flatten());
        out.value(&(self.steps, matrices.map(|one| values(one.clone())).collect::<Vec<_>>()))
    }

    /// Fills in a network of the shape that was saved.
    pub fn load(&mut self, input: &mut Reader) -> Result<()> {
        let (steps, stored): (i32, Vec<Vec<f32>>) = input.value()?;
        self.steps = steps;
        let mut stored = stored.into_iter();
        for slot in self.all.iter_mut().chain(self.moments.iter_mut().flatten()) {
            let [rows, columns] = slot.dims();
            match stored.next() {
                Some(values)
                    if values.len() == rows * columns
                        && values.iter().all(|value| value.is_finite()) =>
                {
                    *slot = matrix(values, columns);
                }
                _ => return Err(Error::Corrupt("its weights do not fit its shape".into())),
            }
        }
        Ok(())
    }
}
