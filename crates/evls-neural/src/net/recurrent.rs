//! The two recurrent layers: long short-term memory (LSTM), and the gated recurrent unit (GRU).
//!
//! Each gate has a matrix of its own. Slicing one large matrix would be slower, since the gradient
//! of a slice is as large as the whole.

use burn::tensor::activation::sigmoid;
use evls_core::Rng;

use super::{Dense, Matrix, Weights, zeros};

/// By way of the sigmoid, which is the faster of the two.
fn tanh(x: Matrix) -> Matrix {
    sigmoid(x * 2.0) * 2.0 - 1.0
}

#[derive(Clone, Copy)]
pub struct Lstm {
    input_gate: Dense,
    forget_gate: Dense,
    output_gate: Dense,
    candidate: Dense,
    size: usize,
}

/// What an LSTM carries from one step to the next.
pub struct LstmState {
    output: Matrix,
    cell: Matrix,
}

impl Lstm {
    pub fn new(weights: &mut Weights, [inputs, size]: [usize; 2], rng: &mut Rng) -> Self {
        let shape = [inputs + size, size];
        let input_gate = Dense::new(weights, shape, rng);
        let forget_gate = Dense::new(weights, shape, rng);
        let output_gate = Dense::new(weights, shape, rng);
        let candidate = Dense::new(weights, shape, rng);
        // This bias makes an untrained layer keep most of its cell.
        weights.all[forget_gate.biases].inplace(|biases| biases + 1.0);
        Self { input_gate, forget_gate, output_gate, candidate, size }
    }

    /// The state before any step.
    pub fn start(self, batch: usize) -> LstmState {
        LstmState { output: zeros(batch, self.size), cell: zeros(batch, self.size) }
    }

    pub fn step(self, params: &[Matrix], x: Matrix, state: &mut LstmState) -> Matrix {
        let both = Matrix::cat(vec![x, state.output.clone()], 1);
        let take = self.input_gate.forward(params, both.clone());
        let keep = self.forget_gate.forward(params, both.clone());
        let show = self.output_gate.forward(params, both.clone());
        let new = self.candidate.forward(params, both);
        state.cell = sigmoid(keep) * state.cell.clone() + sigmoid(take) * tanh(new);
        state.output = sigmoid(show) * tanh(state.cell.clone());
        state.output.clone()
    }
}

#[derive(Clone, Copy)]
pub struct Gru {
    reset_gate: Dense,
    update_gate: Dense,
    candidate: Dense,
    size: usize,
}

impl Gru {
    pub fn new(weights: &mut Weights, [inputs, size]: [usize; 2], rng: &mut Rng) -> Self {
        let shape = [inputs + size, size];
        Self {
            reset_gate: Dense::new(weights, shape, rng),
            update_gate: Dense::new(weights, shape, rng),
            candidate: Dense::new(weights, shape, rng),
            size,
        }
    }

    /// The state before any step.
    pub fn start(self, batch: usize) -> Matrix {
        zeros(batch, self.size)
    }

    pub fn step(self, params: &[Matrix], x: Matrix, state: &mut Matrix) -> Matrix {
        let both = Matrix::cat(vec![x.clone(), state.clone()], 1);
        let recalled = sigmoid(self.reset_gate.forward(params, both.clone())) * state.clone();
        let new = tanh(self.candidate.forward(params, Matrix::cat(vec![x, recalled], 1)));
        *state =
            state.clone() + sigmoid(self.update_gate.forward(params, both)) * (new - state.clone());
        state.clone()
    }
}
