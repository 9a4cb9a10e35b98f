//! Training by policy gradient.

use evls_core::{Context, Error, Persist, Result, Rng, seeded};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Discriminator, Generator, Manager, ended};
use crate::Schedule;
use crate::net::{Grid, matrix};
use crate::training::{Batches, Step};

/// The steps in which the discriminator and the manager learn, before any reward is given.
const WARM_UP: usize = 150;
/// Each prefix is finished this many times, to find its worth.
const ROLLOUTS: usize = 2;
/// A step by likelihood comes this often, to hold the generator to the language.
const IMITATION: usize = 4;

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

fn slices(sentences: &[Vec<u32>]) -> Vec<&[u32]> {
    sentences.iter().map(Vec::as_slice).collect()
}

/// At each step, how much more each sentence got than the others, in deviations over the batch.
fn advantages(rewards: &[f32], grid: &Grid) -> Vec<f32> {
    let of_step = |(rewards, ids): (&[f32], &[u32])| {
        let live: Vec<f32> = rewards
            .iter()
            .zip(ids)
            .filter(|(_, id)| **id != 0)
            .map(|(reward, _)| *reward)
            .collect();
        let mean = live.iter().sum::<f32>() / live.len() as f32;
        rewards
            .iter()
            .zip(ids)
            .map(|(reward, &id)| (reward - mean) * f32::from(id != 0))
            .collect::<Vec<_>>()
    };
    let gaps: Vec<f32> =
        rewards.chunks(grid.batch).zip(grid.ids.chunks(grid.batch)).flat_map(of_step).collect();
    let variance = gaps.iter().map(|gap| gap * gap).sum::<f32>()
        / grid.ids.iter().filter(|&&id| id != 0).count() as f32;
    gaps.into_iter().map(|gap| gap / (variance.sqrt() + 1e-6)).collect()
}

impl Generator {
    pub(super) fn facing(mut self, kind: Adversary, rng: &mut Rng) -> Self {
        self.discriminator = Some(Discriminator::new(kind, self.vocabulary.size(), rng));
        self.manager = (kind == Adversary::LeakGan)
            .then(|| Manager::new(&mut self.weights, self.shape.hidden, rng));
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
        let corpus = ended(self.vocabulary.corpus(sentences.iter().copied())?);
        let mut batches = Batches::new(&corpus, schedule.batch, cx);
        schedule.run(
            self.facing(kind, &mut seeded(cx.seed())),
            (kind, sentences),
            cx,
            |model, mut step| {
                // Not sorted by length, or the length alone would give the real ones away.
                let mut draw = || {
                    corpus
                        .choose_multiple(&mut step.rng, schedule.batch)
                        .map(Vec::as_slice)
                        .collect::<Vec<_>>()
                };
                let (real, references) = (draw(), draw());
                let written = model.finish(
                    vec![Vec::new(); schedule.batch],
                    &model.plain_choice(),
                    &mut step.rng,
                );
                let is_warm = step.number >= WARM_UP.min(schedule.steps / 3);
                if is_warm {
                    model.reinforce(&written, [&real, &references], &mut step)?;
                }
                if if is_warm { step.number % IMITATION == 0 } else { model.manager.is_some() } {
                    model.imitate(&batches.of(&corpus, step.number), &mut step)?;
                }
                model
                    .discriminator
                    .as_mut()
                    .map_or(Ok(0.0), |one| one.learn(&real, &slices(&written), &references))
            },
        )
    }

    /// For each place of the grid, the mean reward of the ways in which its prefix was finished.
    fn worth(
        &self,
        written: &[Vec<u32>],
        grid: &Grid,
        [real, references]: [&[&[u32]]; 2],
        rng: &mut Rng,
    ) -> Vec<f32> {
        let places: Vec<usize> = (0..grid.ids.len())
            .filter(|&place| grid.ids[place] != 0)
            .flat_map(|place| [place; ROLLOUTS])
            .collect();
        let prefixes =
            places.iter().map(|place| written[place % grid.batch][..=place / grid.batch].to_vec());
        let (finished, mut worth) =
            (self.finish(prefixes.collect(), &self.plain_choice(), rng), vec![0.0; grid.ids.len()]);
        let rewards = self
            .discriminator
            .iter()
            .flat_map(|one| one.rewards(real, &slices(&finished), references));
        places
            .into_iter()
            .zip(rewards)
            .for_each(|(place, reward)| worth[place] += reward / ROLLOUTS as f32);
        worth
    }

    fn reinforce(
        &mut self,
        written: &[Vec<u32>],
        real: [&[&[u32]]; 2],
        step: &mut Step,
    ) -> Result<f32> {
        let grid = Grid::new(written);
        let (worth, mut weights) =
            (self.worth(written, &grid, real, &mut step.rng), std::mem::take(&mut self.weights));
        let loss = weights.descend(step.rate, |w| {
            let (states, memory) = self.follow(w, &grid);
            let obeyed = |trail: &super::Trail| {
                worth
                    .iter()
                    .zip(trail.obedience())
                    .map(|(worth, obeyed)| worth * (1.0 + obeyed))
                    .collect()
            };
            let advantages =
                advantages(&memory.trail.as_ref().map_or_else(|| worth.clone(), obeyed), &grid);
            let loss = self.surprise(w, states, &grid, |place| advantages[place]);
            memory
                .trail
                .into_iter()
                .fold(loss, |loss, trail| loss.plus(trail.misdirection(matrix(worth.clone(), 1))))
        });
        self.weights = weights;
        loss
    }
}
