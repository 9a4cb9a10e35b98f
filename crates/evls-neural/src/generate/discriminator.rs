//! The generator's adversary, whose opinion of a written sentence is its reward.

use burn::tensor::activation::{log_sigmoid, sigmoid};
use evls_core::{Result, Rng};

use super::Adversary;
use crate::net::{Cnn, Matrix, Weights, unit_rows, values};

const RATE: f32 = 2e-3;
/// The length of the vector by which RankGAN compares sentences.
const RANKER_OUTPUTS: usize = 32;
/// How sharply the ranker tells cosines apart.
const SHARPNESS: f32 = 8.0;

/// The CNN that tells real sentences from written ones, or ranks them.
#[derive(Clone)]
pub struct Discriminator {
    pub kind: Adversary,
    pub cnn: Cnn,
    pub weights: Weights,
}

/// The log of the mean of the exponentials, which is what a sentence is ranked against.
fn log_mean_exp(scores: Matrix) -> Matrix {
    scores.exp().mean_dim(0).log()
}

impl Discriminator {
    pub fn new(kind: Adversary, symbols: usize, rng: &mut Rng) -> Self {
        let mut weights = Weights::default();
        let outputs = if kind == Adversary::RankGan { RANKER_OUTPUTS } else { 1 };
        Self { kind, cnn: Cnn::new(&mut weights, [symbols, outputs], rng), weights }
    }

    /// The log odds that each of the two sets is real, or that it outranks the other set. The
    /// ranker goes by the cosine with the mean of the `references`.
    fn odds(&self, params: &[Matrix], sets: [&[&[u32]]; 2], references: &[&[u32]]) -> [Matrix; 2] {
        let outputs =
            |sentences| self.cnn.output.forward(params, self.cnn.features(params, sentences));
        if self.kind != Adversary::RankGan {
            return sets.map(outputs);
        }
        let reference = unit_rows(outputs(references).mean_dim(0)).transpose();
        let [a, b] = sets.map(|set| unit_rows(outputs(set)).matmul(reference.clone()) * SHARPNESS);
        [a.clone() - log_mean_exp(b.clone()), b - log_mean_exp(a)]
    }

    pub fn learn(
        &mut self,
        real: &[&[u32]],
        written: &[&[u32]],
        references: &[&[u32]],
    ) -> Result<f32> {
        // Taken out, so that the loss can borrow the rest of the discriminator.
        let mut weights = std::mem::take(&mut self.weights);
        let loss = weights.descend(RATE, |params| {
            let [real, written] = self.odds(params, [real, written], references);
            (-log_sigmoid(real).mean() - log_sigmoid(-written).mean()).into()
        });
        self.weights = weights;
        loss
    }

    /// From 0 to 1, for each written sentence.
    pub fn rewards(&self, real: &[&[u32]], written: &[&[u32]], references: &[&[u32]]) -> Vec<f32> {
        let [_, odds] = self.odds(&self.weights.all, [real, written], references);
        values(sigmoid(odds))
    }
}
