//! The one training loop, with its checkpoints.

use std::path::{Path, PathBuf};

use evls_core::persist::{Reader, Writer};
use evls_core::{Context, Error, Persist, Result, Rng, seeded};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

const CHECKPOINT_STEPS: usize = 200;
/// This many batches are sorted by length together, so that little of a batch is padding.
const POOL: usize = 32;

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
    job: u64,
    done: usize,
}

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
        mut take: impl FnMut(&mut M, Step) -> Result<f32>,
    ) -> Result<M> {
        if !(self.rate > 0.0 && self.rate.is_finite() && (1..=4096).contains(&self.batch)) {
            return Err(Error::settings(
                M::NAME,
                "the rate must be above 0, and the batch from 1 to 4096",
            ));
        }
        let job = cx.seed_for(&format!("{} {job:?}", model.place().job), self.batch);
        let finished = cx.seed_for(&format!("{job} {}", self.rate), self.steps);
        *model.place() = Place { job, done: 0 };
        if let Some(path) = self.checkpoint.as_ref().filter(|path| path.exists()) {
            let other = |cause: String| {
                Error::data(
                    path.display().to_string(),
                    format!("{cause}; remove it, or name another checkpoint"),
                )
            };
            model = M::load(path).map_err(|cause| other(cause.to_string()))?;
            // After a divergence the rate has to change, but a finished run is of one schedule only.
            let Place { job: own, done } = *model.place();
            if !(own == job && done <= self.steps || own == finished) {
                return Err(other(
                    "it is from a run with other sentences, settings or seed".into(),
                ));
            }
        }
        let mut good = None;
        for number in model.place().done..self.steps {
            let rate = self.rate * (1.9 - 1.8 * number as f32 / self.steps as f32).min(1.0);
            take(&mut model, Step { number, rate, rng: seeded(cx.seed_for(M::NAME, number)) })?;
            model.place().done += 1;
            cx.report(M::NAME, number as u64 + 1, self.steps as u64);
            // A step can ruin the weights, and only the next one's loss shows it. So the file lags by a step.
            if let Some(path) = &self.checkpoint {
                good.take().map(|file: Writer| file.save(path)).transpose()?;
                if (number + 1) % CHECKPOINT_STEPS == 0 {
                    good.insert(Writer::default()).part(&model)?;
                }
            }
        }
        model.place().job = finished;
        self.checkpoint.iter().try_for_each(|path| model.save(path))?;
        Ok(model)
    }
}

/// The rows of each step's batch. Every row comes once in an epoch.
pub struct Batches {
    lengths: Vec<usize>,
    size: usize,
    cx: Context,
    epoch: Option<(usize, Vec<Vec<usize>>)>,
}

impl Batches {
    pub fn new(sequences: &[Vec<u32>], size: usize, cx: &Context) -> Self {
        Self {
            lengths: sequences.iter().map(Vec::len).collect(),
            size: size.max(1),
            cx: cx.clone(),
            epoch: None,
        }
    }

    pub fn rows(&mut self, step: usize) -> &[usize] {
        let count = self.lengths.len().div_ceil(self.size);
        self.epoch.take_if(|(number, _)| *number != step / count);
        let (_, batches) = self.epoch.get_or_insert_with(|| {
            let (mut rows, mut rng): (Vec<usize>, _) = (
                (0..self.lengths.len()).collect(),
                seeded(self.cx.seed_for("epoch", step / count)),
            );
            rows.shuffle(&mut rng);
            rows.chunks_mut(POOL * self.size)
                .for_each(|pool| pool.sort_by_key(|&row| self.lengths[row]));
            let mut batches: Vec<_> = rows.chunks(self.size).map(<[usize]>::to_vec).collect();
            batches.shuffle(&mut rng);
            (step / count, batches)
        });
        &batches[step % count]
    }

    pub fn of<'s>(&mut self, sequences: &'s [Vec<u32>], step: usize) -> Vec<&'s [u32]> {
        self.rows(step).iter().map(|&row| &sequences[row][..]).collect()
    }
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

/// An error unless every size of a network is from 1 to `most`.
pub fn require_sizes(model: &str, sizes: &[usize], most: usize) -> Result<()> {
    let are_good = sizes.iter().all(|size| (1..=most).contains(size));
    if are_good {
        Ok(())
    } else {
        Err(Error::settings(model, format!("a size must be from 1 to {most}")))
    }
}
