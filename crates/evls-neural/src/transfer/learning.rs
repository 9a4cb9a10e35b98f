//! One step of training: reconstruction, and the two critics.

use burn::tensor::Tensor;
use burn::tensor::activation::softmax;
use evls_core::{Result, Rng};
use rand::Rng as _;
use rand::seq::IteratorRandom;

use super::Transfer;
use crate::net::{Cnn, Grid, Loss, Matrix, PADDING, Weights, add_rows, rows};
use crate::training::Step;
use crate::vocabulary::{GAP, NOTHING};

/// A critic's weights are clipped to this, so that its score cannot change too steeply. A gradient
/// penalty would need second derivatives, which burn lacks.
const CLIP: f32 = 0.1;
const CRITIC_RATE: f32 = 2e-3;
/// The critics take part in one of this many pairs of steps, since they triple a step's cost.
const CRITIC_EVERY: usize = 3;
/// The chance that a training sentence loses one more word than makes it neutral.
const EXTRA_GAP_CHANCE: f64 = 0.3;
/// The chance that a training sentence gets a gap that is to stay empty.
const EMPTY_GAP_CHANCE: f64 = 0.15;

/// The Wasserstein critic of one style. It learns to score real sentences above rewritten ones.
#[derive(Clone)]
pub struct Critic {
    cnn: Cnn,
    pub weights: Weights,
}

impl Critic {
    pub fn new(symbols: usize, rng: &mut Rng) -> Self {
        let mut weights = Weights::default();
        let cnn = Cnn::new(&mut weights, [symbols, 1], rng);
        weights.clip(CLIP);
        Self { cnn, weights }
    }

    fn learn(&mut self, real: &Grid, transferred: &Grid) -> Result<f32> {
        let cnn = self.cnn;
        let loss = self.weights.descend(CRITIC_RATE, |params| {
            let score = |grid: &Grid| {
                cnn.output
                    .forward(
                        params,
                        cnn.pooled(params, cnn.embedding.look_up(params, &grid.ids), grid),
                    )
                    .mean()
            };
            (score(transferred) - score(real)).into()
        });
        self.weights.clip(CLIP);
        loss
    }
}

/// A batch of sentences with gaps, and the same sentences whole.
struct Lesson {
    gapped: Grid,
    whole: Grid,
}

/// The positions of the gaps.
fn gaps(gapped: &Grid) -> impl Iterator<Item = usize> {
    (0..gapped.ids.len()).filter(|&position| gapped.ids[position] == GAP)
}

impl Transfer {
    /// Puts gaps in sentences. Some get a gap that is to stay empty, to teach deleting.
    fn lesson(&self, sentences: &[&[u32]], style: usize, rng: &mut Rng) -> Lesson {
        let mut all_gapped = Vec::with_capacity(sentences.len());
        let mut all_whole = Vec::with_capacity(sentences.len());
        for ids in sentences {
            let mut gapped = self.markers.neutral(ids, style);
            let mut whole = ids.to_vec();
            if rng.gen_bool(EXTRA_GAP_CHANCE) {
                self.markers.take_out(&mut gapped, style);
            }
            let any_gap = (0..ids.len()).filter(|&at| gapped[at] == GAP).choose(rng);
            if let Some(at) = any_gap
                && rng.gen_bool(EMPTY_GAP_CHANCE)
            {
                gapped.insert(at, GAP);
                whole.insert(at, NOTHING);
            }
            all_gapped.push(gapped);
            all_whole.push(whole);
        }
        Lesson { gapped: Grid::new(&all_gapped), whole: Grid::new(&all_whole) }
    }

    /// The loss in restoring the words of the gaps, in the sentences' own style.
    fn reconstruction_loss(&self, params: &[Matrix], lesson: &Lesson, style: usize) -> Loss {
        let Lesson { gapped, whole } = lesson;
        let positions: Vec<usize> = gaps(gapped).collect();
        // A word that the decoder cannot write teaches nothing, so it gets no share of the loss.
        let targets: Vec<u32> = positions
            .iter()
            .map(|&position| whole.ids[position])
            .map(|id| if (id as usize) < self.network.fillers { id } else { PADDING })
            .collect();
        let share = 1.0 / targets.len() as f32;
        let shares = targets.iter().map(|&id| if id >= NOTHING { share } else { 0.0 }).collect();
        let states = rows(self.network.states(params, gapped, whole, style), positions);
        self.network.output.cross_entropy(params, states, &targets, shares)
    }

    /// The score that the critic of `style` gives to `filled`. It reads the chosen words, and its
    /// gradient goes straight through to their chances.
    fn critic_score(
        &self,
        params: &[Matrix],
        gapped: &Grid,
        filled: &Grid,
        style: usize,
    ) -> Tensor<1> {
        let Critic { cnn, weights } = &self.critics[style];
        let states = rows(self.network.states(params, gapped, filled, style), gaps(gapped));
        let chances = softmax(self.network.output.forward(params, states), 1);
        let vectors = weights.all[cnn.embedding.table].clone().narrow(0, 0, self.network.fillers);
        let expected = chances.matmul(vectors);
        let chosen = cnn.embedding.look_up(&weights.all, &filled.ids);
        // This adds zero to the chosen words' vectors, and gives them the expected ones' gradient.
        let embedded = add_rows(chosen, gaps(gapped), expected.clone() - expected.inner());
        cnn.output.forward(&weights.all, cnn.pooled(&weights.all, embedded, filled)).mean()
    }

    /// `others` are sentences of the other style, of about the same lengths.
    pub(super) fn learn(
        &mut self,
        sentences: &[&[u32]],
        others: &[&[u32]],
        style: usize,
        step: &mut Step,
    ) -> Result<f32> {
        let other_style = 1 - style;
        let lesson = self.lesson(sentences, style, &mut step.rng);
        let mut transferred = None;
        if self.settings.adversarial > 0.0 && (step.number / 2).is_multiple_of(CRITIC_EVERY) {
            let filled = self.network.fill(&self.weights.all, &lesson.gapped, other_style);
            let real = self.lesson(others, other_style, &mut step.rng).whole;
            self.critics[other_style].learn(&real, &filled)?;
            transferred = Some(filled);
        }
        // Taken out, so that the loss can borrow the rest of the model.
        let mut weights = std::mem::take(&mut self.weights);
        let loss = weights.descend(step.rate, |params| {
            let loss = self.reconstruction_loss(params, &lesson, style);
            let Some(filled) = &transferred else { return loss };
            let score = self.critic_score(params, &lesson.gapped, filled, other_style);
            loss.plus(score * -self.settings.adversarial)
        });
        self.weights = weights;
        loss
    }
}
