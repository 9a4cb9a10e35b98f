//! What a stage is given while it fits: a seed, an optimizer, resources and a progress callback.

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::SeedableRng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Optimizer;

/// The random number generator of all stages. Its stream is the same on every platform.
pub type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// A generator started from `seed`.
pub fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// How far a long task has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress<'a> {
    /// What is being done, such as `tuning`.
    pub task: &'a str,
    /// The steps that are finished.
    pub done: u64,
    /// All the steps of the task.
    pub total: u64,
}

type Observer = dyn Fn(Progress<'_>) + Send + Sync;

/// What a stage may use while it fits, apart from its settings and the data.
///
/// ```
/// use std::sync::Arc;
///
/// let cx = evls_core::Context::default().with_seed(7).with_resource(Arc::new(vec!["the", "a"]));
/// assert_eq!(cx.resource::<Vec<&str>>().map(|stop_words| stop_words.len()), Some(2));
/// assert_ne!(cx.seed_for("weights", 0), cx.seed_for("weights", 1));
/// ```
#[derive(Clone, Default)]
pub struct Context {
    seed: u64,
    optimizer: Option<Arc<dyn Optimizer>>,
    /// Whether a stage has asked for the optimizer. Clones share it.
    optimizer_is_used: Arc<AtomicBool>,
    progress: Option<Arc<Observer>>,
    resources: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Context {
    /// Sets the seed that all randomness comes from.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the optimizer that stages may search with.
    pub fn with_optimizer(mut self, optimizer: Arc<dyn Optimizer>) -> Self {
        self.optimizer = Some(optimizer);
        self
    }

    /// Sets the function that hears of progress. Any thread may call it.
    pub fn with_progress(mut self, hear: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(hear));
        self
    }

    /// Adds data too large to be a setting, such as a lexicon. It replaces any of the same type.
    pub fn with_resource<T: Any + Send + Sync>(mut self, resource: Arc<T>) -> Self {
        self.resources.retain(|held| !held.is::<T>());
        self.resources.push(resource);
        self
    }

    /// A copy of `outer` in which this context's optimizer and resources come first.
    pub(crate) fn inside(self, outer: &Self) -> Self {
        let optimizer = self.optimizer.or_else(|| outer.optimizer.clone());
        Self {
            optimizer,
            resources: [self.resources, outer.resources.clone()].concat(),
            ..outer.clone()
        }
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// An independent seed for each purpose and index, so that parallel work needs no shared state.
    pub fn seed_for(&self, purpose: &str, index: usize) -> u64 {
        let base = xxh3_64_with_seed(purpose.as_bytes(), self.seed);
        xxh3_64_with_seed(&(index as u64).to_le_bytes(), base)
    }

    /// The optimizer, if one was chosen. A stage asks for it only if it has a use for one, since a
    /// pipeline refuses an optimizer that no stage asks for.
    pub fn optimizer(&self) -> Option<&dyn Optimizer> {
        self.optimizer_is_used.store(true, Ordering::Relaxed);
        self.optimizer.as_deref()
    }

    /// A copy whose optimizer nobody has asked for yet.
    pub(crate) fn watching_optimizer(&self) -> Self {
        Self { optimizer_is_used: Arc::default(), ..self.clone() }
    }

    /// The optimizer, if one was chosen and nobody has asked for it.
    pub(crate) fn unused_optimizer(&self) -> Option<&dyn Optimizer> {
        if self.optimizer_is_used.load(Ordering::Relaxed) {
            None
        } else {
            self.optimizer.as_deref()
        }
    }

    /// The resource of type `T`, if one was added.
    pub fn resource<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.resources.iter().find_map(|held| Arc::clone(held).downcast().ok())
    }

    /// Reports that `done` of the `total` steps of `task` are finished.
    pub fn report(&self, task: &str, done: u64, total: u64) {
        if let Some(hear) = &self.progress {
            hear(Progress { task, done, total });
        }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("seed", &self.seed)
            .field("optimizer", &self.optimizer)
            .finish_non_exhaustive()
    }
}
