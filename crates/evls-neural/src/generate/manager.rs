//! LeakGAN's manager, which turns the discriminator's features into a goal for the worker.

use burn::tensor::Tensor;
use evls_core::Rng;

use super::Discriminator;
use crate::net::{Cnn, Dense, Lstm, LstmState, Matrix, WIDEST, Weights, unit_rows, values, zeros};

/// The length of the goal that the worker is given.
const GOAL: usize = 16;
/// The size of the manager's LSTM.
const SIZE: usize = 32;
/// A direction is judged by where the features are this many words later.
const HORIZON: usize = 4;

#[derive(Clone, Copy)]
pub struct Manager {
    lstm: Lstm,
    /// Gives the direction in which the discriminator's features should move.
    direction: Dense,
    /// The matrix that turns directions into a goal.
    goal: usize,
    /// The matrix that turns a goal into a factor for each of the worker's outputs.
    gains: usize,
}

/// What the manager has seen and asked for, step by step.
pub struct Trail {
    state: LstmState,
    last_words: Vec<Matrix>,
    features: Vec<Matrix>,
    directions: Vec<Matrix>,
}

impl Manager {
    /// It starts with no say, so that the worker's earlier training stands.
    pub fn new(weights: &mut Weights, worker_size: usize, rng: &mut Rng) -> Self {
        Self {
            lstm: Lstm::new(weights, [Cnn::FEATURES, SIZE], rng),
            direction: Dense::new(weights, [SIZE, Cnn::FEATURES], rng),
            goal: weights.add([Cnn::FEATURES, GOAL], 0.1, rng),
            gains: weights.add([GOAL, worker_size], 0.0, rng),
        }
    }

    pub fn start(self, batch: usize) -> Trail {
        Trail {
            state: self.lstm.start(batch),
            last_words: Vec::new(),
            features: Vec::new(),
            directions: Vec::new(),
        }
    }

    /// Reads one word of each sentence, and gives a factor for each of the worker's outputs.
    ///
    /// In LeakGAN the worker writes a matrix with a row for each word, which is multiplied by the
    /// goal. These factors are a low-rank form of that product, at a sixteenth of its cost.
    pub fn steer(
        self,
        params: &[Matrix],
        discriminator: &Discriminator,
        ids: &[u32],
        trail: &mut Trail,
    ) -> Matrix {
        let features = trail.leaked_features(discriminator, ids);
        let state = self.lstm.step(params, features.clone(), &mut trail.state);
        trail.directions.push(unit_rows(self.direction.forward(params, state)));
        trail.features.push(features);
        // `inner` keeps the worker's loss from reaching the manager, which has its own.
        let recent =
            trail.directions.iter().rev().take(HORIZON).map(|direction| direction.clone().inner());
        let sum = recent.fold(zeros(ids.len(), Cnn::FEATURES), |sum, direction| sum + direction);
        sum.matmul(params[self.goal].clone()).matmul(params[self.gains].clone()) + 1.0
    }
}

impl Trail {
    /// Reads one more word of each sentence, and gives the discriminator's features of them so far.
    fn leaked_features(&mut self, discriminator: &Discriminator, ids: &[u32]) -> Matrix {
        let cnn = discriminator.cnn;
        let params = &discriminator.weights.all;
        let word = cnn.embedding.look_up(params, ids);
        let Some(so_far) = self.features.last() else {
            // The mark that starts a sentence is no part of it.
            self.last_words = vec![word.zeros_like(); WIDEST];
            return zeros(ids.len(), Cnn::FEATURES);
        };
        self.last_words.push(word);
        let latest = self.last_words.len() - 1;
        let last = std::array::from_fn(|back| self.last_words[latest - back].clone());
        cnn.responses(params, last).max_pair(so_far.clone())
    }

    /// The cosine of the direction at one step with the way that the features went by a later one.
    fn cosine(&self, from: usize, to: usize) -> Matrix {
        let moved =
            self.features[to.min(self.features.len() - 1)].clone() - self.features[from].clone();
        (unit_rows(moved) * self.directions[from].clone()).sum_dim(1)
    }

    /// The manager's loss, given the worth of each position of the grid.
    pub fn manager_loss(&self, worth: Matrix) -> Tensor<1> {
        let cosines = (0..self.features.len()).map(|step| self.cosine(step, step + HORIZON));
        -(Matrix::cat(cosines.collect(), 0) * worth).mean()
    }

    /// The worker's own reward at each position of the grid: how well its word followed the last directions.
    pub fn obedience(&self) -> Vec<f32> {
        let of_step = |step: usize| {
            let cosines = ((step + 1).saturating_sub(HORIZON)..=step)
                .map(|from| self.cosine(from, step + 1).inner());
            values(Matrix::cat(cosines.collect(), 1).mean_dim(1))
        };
        (0..self.features.len()).flat_map(of_step).collect()
    }
}
