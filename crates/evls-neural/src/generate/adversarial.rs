//! Training by policy gradient: words that lead to a high reward from the adversary grow likelier.

use evls_core::{Context, Error, Persist, Result, Rng, seeded};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Discriminator, Generator, Manager, with_end_marks};
use crate::Schedule;
use crate::batches::Batches;
use crate::net::{Grid, PADDING, matrix};
use crate::training::Step;

/// The steps in which the discriminator and the manager learn, before any reward is given.
const WARM_UP: usize = 150;
/// Each prefix is finished this many times, to find its worth.
const ROLLOUTS: usize = 2;
/// A step by likelihood comes this often, to hold the generator to the language.
const IMITATE_EVERY: usize = 4;

/// Where a generator's rewards come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Adversary {
    /// A CNN's belief that the sentence is real (SeqGAN).
    SeqGan,
    /// The sentence's rank among real ones, by its cosine with a set of references (RankGAN).
    RankGan,
    /// As SeqGAN, and the CNN's features also go to a manager, whose goal steers the generator (LeakGAN).
    LeakGan,
}

/// The real sentences that written ones are measured against in one step.
struct RealSentences<'a> {
    batch: Vec<&'a [u32]>,
    /// Only RankGAN reads these.
    references: Vec<&'a [u32]>,
}

impl<'a> RealSentences<'a> {
    /// They are not sorted by length, or the length alone would give the real ones away.
    fn draw(corpus: &'a [Vec<u32>], count: usize, rng: &mut Rng) -> Self {
        Self {
            batch: corpus.choose_multiple(rng, count).map(Vec::as_slice).collect(),
            references: corpus.choose_multiple(rng, count).map(Vec::as_slice).collect(),
        }
    }
}

fn slices(sentences: &[Vec<u32>]) -> Vec<&[u32]> {
    sentences.iter().map(Vec::as_slice).collect()
}

/// At each step, how much more each sentence got than the others, in deviations over the batch.
fn advantages(rewards: &[f32], grid: &Grid) -> Vec<f32> {
    let mut leads = Vec::with_capacity(rewards.len());
    for (rewards, ids) in rewards.chunks(grid.batch).zip(grid.ids.chunks(grid.batch)) {
        let of_words: Vec<f32> = rewards
            .iter()
            .zip(ids)
            .filter(|&(_, &id)| id != PADDING)
            .map(|(&reward, _)| reward)
            .collect();
        let mean = of_words.iter().sum::<f32>() / of_words.len() as f32;
        for (reward, &id) in rewards.iter().zip(ids) {
            leads.push(if id == PADDING { 0.0 } else { reward - mean });
        }
    }
    let words = grid.ids.iter().filter(|&&id| id != PADDING).count();
    let variance = leads.iter().map(|lead| lead * lead).sum::<f32>() / words as f32;
    leads.into_iter().map(|lead| lead / (variance.sqrt() + 1e-6)).collect()
}

impl Generator {
    /// Adds an untrained discriminator, and for LeakGAN a manager.
    pub(super) fn with_adversary(mut self, kind: Adversary, rng: &mut Rng) -> Self {
        self.discriminator = Some(Discriminator::new(kind, self.vocabulary.size(), rng));
        self.manager = match kind {
            Adversary::LeakGan => Some(Manager::new(&mut self.weights, self.shape.hidden, rng)),
            Adversary::SeqGan | Adversary::RankGan => None,
        };
        self
    }

    /// Trains a generator that was trained by likelihood further, against an adversary. The first
    /// 150 steps, or the first third if that is less, only prepare the adversary.
    pub fn train_against(
        self,
        kind: Adversary,
        sentences: &[&str],
        schedule: &Schedule,
        cx: &Context,
    ) -> Result<Self> {
        if self.discriminator.is_some() {
            return Err(Error::settings(
                Self::NAME,
                "it already has an adversary; start from the one that was trained by likelihood",
            ));
        }
        let corpus = with_end_marks(self.vocabulary.corpus(sentences.iter().copied())?);
        let mut batches = Batches::new(&corpus, schedule.batch, cx);
        let start = self.with_adversary(kind, &mut seeded(cx.seed()));
        schedule.run(start, (kind, sentences), cx, |model, mut step| {
            let real = RealSentences::draw(&corpus, schedule.batch, &mut step.rng);
            let empty = vec![Vec::new(); schedule.batch];
            let written = model.finish(empty, &model.plain_choice(), &mut step.rng);
            let is_warm = step.number >= WARM_UP.min(schedule.steps / 3);
            if is_warm {
                model.reinforce(&written, &real, &mut step)?;
            }
            let should_imitate =
                if is_warm { step.number % IMITATE_EVERY == 0 } else { model.manager.is_some() };
            if should_imitate {
                model.imitate(&batches.pick(&corpus, step.number), &mut step)?;
            }
            match &mut model.discriminator {
                Some(discriminator) => {
                    discriminator.learn(&real.batch, &slices(&written), &real.references)
                }
                None => Ok(0.0),
            }
        })
    }

    /// For each position of the grid, the mean reward of the ways in which its prefix was finished.
    fn worth(
        &self,
        written: &[Vec<u32>],
        grid: &Grid,
        real: &RealSentences,
        rng: &mut Rng,
    ) -> Vec<f32> {
        let positions: Vec<usize> = (0..grid.ids.len())
            .filter(|&position| grid.ids[position] != PADDING)
            .flat_map(|position| [position; ROLLOUTS])
            .collect();
        let prefixes = positions.iter().map(|position| {
            let row = position % grid.batch;
            let step = position / grid.batch;
            written[row][..=step].to_vec()
        });
        let finished = self.finish(prefixes.collect(), &self.plain_choice(), rng);
        let mut worth = vec![0.0; grid.ids.len()];
        if let Some(discriminator) = &self.discriminator {
            let rewards = discriminator.rewards(&real.batch, &slices(&finished), &real.references);
            for (position, reward) in positions.into_iter().zip(rewards) {
                worth[position] += reward / ROLLOUTS as f32;
            }
        }
        worth
    }

    /// One step of policy gradient, on sentences that the generator wrote.
    fn reinforce(
        &mut self,
        written: &[Vec<u32>],
        real: &RealSentences,
        step: &mut Step,
    ) -> Result<f32> {
        let grid = Grid::new(written);
        let worth = self.worth(written, &grid, real, &mut step.rng);
        // Taken out, so that the loss can borrow the rest of the model.
        let mut weights = std::mem::take(&mut self.weights);
        let loss = weights.descend(step.rate, |params| {
            let (states, memory) = self.read_whole(params, &grid);
            let mut rewards = worth.clone();
            if let Some(trail) = &memory.trail {
                for (reward, obedience) in rewards.iter_mut().zip(trail.obedience()) {
                    *reward *= 1.0 + obedience;
                }
            }
            let advantages = advantages(&rewards, &grid);
            let loss = self.word_loss(params, states, &grid, |position| advantages[position]);
            match memory.trail {
                Some(trail) => loss.plus(trail.manager_loss(matrix(worth, 1))),
                None => loss,
            }
        });
        self.weights = weights;
        loss
    }
}
