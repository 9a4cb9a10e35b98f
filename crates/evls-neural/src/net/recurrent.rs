//! Each gate has a matrix of its own, since the gradient of a slice is as large as the whole.

use burn::tensor::activation::sigmoid;
use evls_core::Rng;

use super::{Dense, Matrix, Weights, zeros};

/// By way of the sigmoid, which is the faster of the two.
fn tanh(x: Matrix) -> Matrix {
    sigmoid(x * 2.0) * 2.0 - 1.0
}

#[derive(Clone, Copy)]
pub struct Lstm {
    gates: [Dense; 4],
    size: usize,
}

impl Lstm {
    pub fn new(weights: &mut Weights, [inputs, size]: [usize; 2], rng: &mut Rng) -> Self {
        let gates = [(); 4].map(|()| Dense::new(weights, [inputs + size, size], rng));
        // It starts by remembering.
        weights.all[gates[1].biases].inplace(|biases| biases + 1.0);
        Self { gates, size }
    }

    /// The output and the cell, before any step.
    pub fn start(self, batch: usize) -> [Matrix; 2] {
        [zeros(batch, self.size), zeros(batch, self.size)]
    }

    pub fn step(self, w: &[Matrix], x: Matrix, [output, cell]: &mut [Matrix; 2]) -> Matrix {
        let both = Matrix::cat(vec![x, output.clone()], 1);
        let [take, keep, show, new] = self.gates.map(|gate| gate.of(w, both.clone()));
        *cell = sigmoid(keep) * cell.clone() + sigmoid(take) * tanh(new);
        *output = sigmoid(show) * tanh(cell.clone());
        output.clone()
    }
}

#[derive(Clone, Copy)]
pub struct Gru {
    gates: [Dense; 3],
    size: usize,
}

impl Gru {
    pub fn new(weights: &mut Weights, [inputs, size]: [usize; 2], rng: &mut Rng) -> Self {
        Self { gates: [(); 3].map(|()| Dense::new(weights, [inputs + size, size], rng)), size }
    }

    pub fn start(self, batch: usize) -> Matrix {
        zeros(batch, self.size)
    }

    pub fn step(self, w: &[Matrix], x: Matrix, state: &mut Matrix) -> Matrix {
        let (both, [reset, update, new]) =
            (Matrix::cat(vec![x.clone(), state.clone()], 1), self.gates);
        let recalled = sigmoid(reset.of(w, both.clone())) * state.clone();
        let new = tanh(new.of(w, Matrix::cat(vec![x, recalled], 1)));
        *state = state.clone() + sigmoid(update.of(w, both)) * (new - state.clone());
        state.clone()
    }
}
