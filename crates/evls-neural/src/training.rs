//! The one training loop, with its checkpoints.

use std::path::{Path, PathBuf};

use evls_core::persist::{Reader, Writer};
use evls_core::{Context, Error, Persist, Result, Rng, seeded};
use serde::{Deserialize, Serialize};

const CHECKPOINT_STEPS: usize = 200;
const LARGEST_BATCH: usize = 4096;

/// How long and how fast a model trains.
#[derive(Debug, Clone)]
pub struct Schedule {
    /// The number of batches.
    pub steps: usize,
    /// The sentences in a batch.
    pub batch: usize,
    /// Adam's learning rate. It falls to a tenth over the second half.
    pub rate: f32,
    /// A file that is written every 200 steps and at the end. If it exists, training goes on from
    /// it, to the very model that an unbroken run would give. A failure leaves it as it was.
    pub checkpoint: Option<PathBuf>,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { steps: 2000, batch: 64, rate: 4e-3, checkpoint: None }
    }
}

/// A model in a file of its own.
pub trait Stored: Persist {
    /// Writes the file, or leaves what was at `path` as it was.
    fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut out = Writer::default();
        out.part(self)?;
        out.save(path.as_ref())
    }

    /// Reads a model, or a checkpoint.
    fn load(path: impl AsRef<Path>) -> Result<Self> {
        Reader::load(path.as_ref(), "model", Reader::part)
    }
}

/// Which training a model is in, and how far it has come.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Place {
    /// A hash of the data, the settings and the seed, by which a run knows its own checkpoint.
    job: u64,
    /// The steps taken so far.
    done: usize,
}

/// A model that [`Schedule::run`] can train.
pub trait Trainee: Stored {
    fn place(&mut self) -> &mut Place;
}

/// What one step has to work with.
pub struct Step {
    pub number: usize,
    pub rate: f32,
    pub rng: Rng,
}

impl Schedule {
    /// Takes the steps that are left. `job` is all that a checkpoint must have in common with this run.
    pub(crate) fn run<M: Trainee>(
        &self,
        mut model: M,
        job: impl std::fmt::Debug,
        cx: &Context,
        mut take_step: impl FnMut(&mut M, Step) -> Result<f32>,
    ) -> Result<M> {
        if !(self.rate > 0.0 && self.rate.is_finite() && (1..=LARGEST_BATCH).contains(&self.batch))
        {
            return Err(Error::settings(
                M::NAME,
                "the rate must be above 0, and the batch from 1 to 4096",
            ));
        }
        let job = cx.seed_for(&format!("{} {job:?}", model.place().job), self.batch);
        // After a divergence the rate has to change, so an unfinished job leaves the schedule out.
        // A finished job is of one schedule only.
        let finished_job = cx.seed_for(&format!("{job} {}", self.rate), self.steps);
        *model.place() = Place { job, done: 0 };
        if let Some(path) = &self.checkpoint
            && path.exists()
        {
            model = M::load(path).map_err(|cause| unusable_checkpoint(path, &cause.to_string()))?;
            let saved = *model.place();
            let can_resume = saved.job == job && saved.done <= self.steps;
            if !can_resume && saved.job != finished_job {
                return Err(unusable_checkpoint(
                    path,
                    "it is from a run with other sentences, settings or seed",
                ));
            }
        }
        let mut pending: Option<Writer> = None;
        for number in model.place().done..self.steps {
            let rng = seeded(cx.seed_for(M::NAME, number));
            take_step(&mut model, Step { number, rate: self.rate_at(number), rng })?;
            model.place().done += 1;
            cx.report(M::NAME, number as u64 + 1, self.steps as u64);
            // A step can ruin the weights, and only the next one's loss shows it. So the file lags by a step.
            if let Some(path) = &self.checkpoint {
                if let Some(snapshot) = pending.take() {
                    snapshot.save(path)?;
                }
                if (number + 1) % CHECKPOINT_STEPS == 0 {
                    let mut snapshot = Writer::default();
                    snapshot.part(&model)?;
                    pending = Some(snapshot);
                }
            }
        }
        model.place().job = finished_job;
        if let Some(path) = &self.checkpoint {
            model.save(path)?;
        }
        Ok(model)
    }

    /// The full rate for the first half, and then a straight fall to a tenth of it.
    fn rate_at(&self, step: usize) -> f32 {
        self.rate * (1.9 - 1.8 * step as f32 / self.steps as f32).min(1.0)
    }
}

fn unusable_checkpoint(path: &Path, cause: &str) -> Error {
    Error::data(
        path.display().to_string(),
        format!("{cause}; remove it, or name another checkpoint"),
    )
}

/// Gives a model with a `place` field its files, and a `Debug` that leaves out the weights.
macro_rules! trainee {
    ($model:ty) => {
        impl $crate::Stored for $model {}

        impl $crate::training::Trainee for $model {
            fn place(&mut self) -> &mut $crate::training::Place {
                &mut self.place
            }
        }

        impl std::fmt::Debug for $model {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_tuple(stringify!($model)).field(&self.place).finish()
            }
        }
    };
}
pub(crate) use trainee;

/// The limit on the width of a layer, and on the length of a sentence.
pub const LARGEST_LAYER: usize = 1024;
pub const LARGEST_VOCABULARY: usize = 100_000;

/// An error unless every size of a network is from 1 to `most`.
pub fn require_sizes(model: &str, sizes: &[usize], most: usize) -> Result<()> {
    if sizes.iter().all(|size| (1..=most).contains(size)) {
        Ok(())
    } else {
        Err(Error::settings(model, format!("a size must be from 1 to {most}")))
    }
}
