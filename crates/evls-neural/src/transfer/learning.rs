//! One step of training: reconstruction, and the two critics.

use burn::tensor::Tensor;
use burn::tensor::activation::softmax;
use evls_core::{Result, Rng};
use rand::Rng as _;
use rand::seq::IteratorRandom;

use super::Transfer;
use crate::net::{Grid, Judge, Matrix, Weights, add_rows, rows};
use crate::training::Step;
use crate::vocabulary::{GAP, NOTHING};

/// Clipping keeps a critic Lipschitz. A gradient penalty would need second derivatives, which burn lacks.
const CLIP: f32 = 0.1;
const CRITIC_RATE: f32 = 2e-3;
/// The critics take part in one of this many pairs of steps, since they triple a step's cost.
const CRITIC_EVERY: usize = 3;

/// The Wasserstein critic of one style.
#[derive(Clone)]
pub struct Critic {
    judge: Judge,
    pub weights: Weights,
}

impl Critic {
    pub fn new(symbols: usize, rng: &mut Rng) -> Self {
        let mut weights = Weights::default();
        let judge = Judge::new(&mut weights, [symbols, 1], rng);
        weights.clip(CLIP);
        Self { judge, weights }
    }

    fn learn(&mut self, real: &Grid, transferred: &Grid) -> Result<f32> {
        let judge = self.judge;
        let loss = self.weights.descend(CRITIC_RATE, |w| {
            let score = |grid: &Grid| {
                judge.output.of(w, judge.pooled(w, judge.embedding.of(w, &grid.ids), grid)).mean()
            };
            (score(transferred) - score(real)).into()
        });
        self.weights.clip(CLIP);
        loss
    }
}

fn gaps(gapped: &Grid) -> impl Iterator<Item = usize> {
    (0..gapped.ids.len()).filter(|&place| gapped.ids[place] == GAP)
}

impl Transfer {
    /// Sentences with gaps, and whole. Some get a gap that is to stay empty, to teach deleting.
    fn lesson(&self, sentences: &[&[u32]], style: usize, rng: &mut Rng) -> [Grid; 2] {
        let pair = |ids: &&[u32]| {
            let (mut gapped, mut whole) = (self.markers.neutral(ids, style), ids.to_vec());
            if rng.gen_bool(0.3) {
                self.markers.take_out(&mut gapped, style);
            }
            if let Some(at) = (0..ids.len())
                .filter(|&at| gapped[at] == GAP)
                .choose(rng)
                .filter(|_| rng.gen_bool(0.15))
            {
                gapped.insert(at, GAP);
                whole.insert(at, NOTHING);
            }
            (gapped, whole)
        };
        let (gapped, whole): (Vec<_>, Vec<_>) = sentences.iter().map(pair).unzip();
        [Grid::new(&gapped), Grid::new(&whole)]
    }

    /// The other style's critic's score of `filled`. It reads the chosen words, and its gradient
    /// goes straight through to their chances.
    fn praise(&self, w: &[Matrix], gapped: &Grid, filled: &Grid, style: usize) -> Tensor<1> {
        let (Critic { judge, weights }, network) = (&self.critics[style], self.network);
        let chances = softmax(
            network.output.of(w, rows(network.states(w, gapped, filled, style), gaps(gapped))),
            1,
        );
        let soft =
            chances.matmul(weights.all[judge.embedding.0].clone().narrow(0, 0, network.fillers));
        let embedded = add_rows(
            judge.embedding.of(&weights.all, &filled.ids),
            gaps(gapped),
            soft.clone() - soft.inner(),
        );
        judge.output.of(&weights.all, judge.pooled(&weights.all, embedded, filled)).mean()
    }

    /// `others` are sentences of the other style, of about the same lengths.
    pub(super) fn learn(
        &mut self,
        sentences: &[&[u32]],
        others: &[&[u32]],
        style: usize,
        step: &mut Step,
    ) -> Result<f32> {
        let ([gapped, whole], network) =
            (self.lesson(sentences, style, &mut step.rng), self.network);
        let has_critic =
            self.settings.adversarial > 0.0 && (step.number / 2).is_multiple_of(CRITIC_EVERY);
        let filled = has_critic.then(|| network.fill(&self.weights.all, &gapped, 1 - style));
        if let Some(filled) = &filled {
            let [_, real] = self.lesson(others, 1 - style, &mut step.rng);
            self.critics[1 - style].learn(&real, filled)?;
        }
        let mut weights = std::mem::take(&mut self.weights);
        let loss = weights.descend(step.rate, |w| {
            let places: Vec<usize> = gaps(&gapped).collect();
            // A word that the decoder cannot write teaches nothing.
            let targets: Vec<u32> = places
                .iter()
                .map(|&place| whole.ids[place])
                .map(|id| id * u32::from((id as usize) < network.fillers))
                .collect();
            let shares =
                targets.iter().map(|&id| f32::from(id >= NOTHING) / targets.len() as f32).collect();
            let loss = network.output.cross_entropy(
                w,
                rows(network.states(w, &gapped, &whole, style), places),
                &targets,
                shares,
            );
            filled.iter().fold(loss, |loss, filled| {
                loss.plus(self.praise(w, &gapped, filled, 1 - style) * -self.settings.adversarial)
            })
        });
        self.weights = weights;
        loss
    }
}
