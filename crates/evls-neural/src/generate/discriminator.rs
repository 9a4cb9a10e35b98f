use burn::tensor::activation::{log_sigmoid, sigmoid};
use evls_core::{Result, Rng};

use super::Adversary;
use crate::net::{Judge, Matrix, Weights, unit_rows, values};

const RATE: f32 = 2e-3;
/// How sharply the ranker tells cosines apart.
const SHARPNESS: f32 = 8.0;

/// The CNN that tells real sentences from written ones, or ranks them.
#[derive(Clone)]
pub struct Discriminator {
    pub kind: Adversary,
    pub judge: Judge,
    pub weights: Weights,
}

/// The log of the mean of the exponentials, which is what a sentence is ranked against.
fn rival(scores: Matrix) -> Matrix {
    scores.exp().mean_dim(0).log()
}

impl Discriminator {
    pub fn new(kind: Adversary, symbols: usize, rng: &mut Rng) -> Self {
        let mut weights = Weights::default();
        let outputs = if kind == Adversary::RankGan { 32 } else { 1 };
        Self { kind, judge: Judge::new(&mut weights, [symbols, outputs], rng), weights }
    }

    /// The log odds that each of the two sets is real, or that it outranks the other set. The
    /// ranker goes by the cosine with the mean of the `references`.
    fn odds(&self, w: &[Matrix], sets: [&[&[u32]]; 2], references: &[&[u32]]) -> [Matrix; 2] {
        let outputs = |sentences| self.judge.output.of(w, self.judge.features(w, sentences));
        if self.kind != Adversary::RankGan {
            return sets.map(outputs);
        }
        let reference = unit_rows(outputs(references).mean_dim(0)).transpose();
        let [a, b] = sets.map(|set| unit_rows(outputs(set)).matmul(reference.clone()) * SHARPNESS);
        [a.clone() - rival(b.clone()), b - rival(a)]
    }

    pub fn learn(
        &mut self,
        real: &[&[u32]],
        written: &[&[u32]],
        references: &[&[u32]],
    ) -> Result<f32> {
        let mut weights = std::mem::take(&mut self.weights);
        let loss = weights.descend(RATE, |w| {
            let [real, written] = self.odds(w, [real, written], references);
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
