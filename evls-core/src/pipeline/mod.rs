//! Stages joined into one model.

mod builder;
mod erased;
#[cfg(feature = "toml")]
mod makers;
mod registry;
#[cfg(feature = "toml")]
mod spec;
mod tuning;
#[cfg(feature = "toml")]
mod tuning_spec;

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use builder::{Chain, PipelineBuilder};
use erased::{AnyBatch, Fitted, SharedBatch, downcast};
pub use registry::Registry;
#[cfg(feature = "toml")]
pub use spec::{PipelineSpec, StageSpec};
pub use tuning::Tuning;
#[cfg(feature = "toml")]
pub use tuning_spec::TuningSpec;

use crate::persist::{Reader, Writer};
use crate::{Apply, Batch, ColumnNames, Error, Features, Persist, Predictions, Result};

/// Branches that all read one batch. Each is a run of stages, and their features are joined.
type Step<S> = Vec<Vec<S>>;

const NAME: &str = "pipeline";
const VERSION: u32 = 2;
/// The first version that stores the names of the columns.
const NAMES_SINCE: u32 = 2;

/// A fitted pipeline. It is immutable, cheap to clone, and can be shared between threads.
///
/// [`PipelineBuilder`] has an example.
#[derive(Clone)]
pub struct Pipeline {
    steps: Vec<Step<Fitted>>,
    /// The columns of its input, if it was fitted on features.
    names: ColumnNames,
    tuned: Vec<(String, f64)>,
}

impl Pipeline {
    /// An empty pipeline, to add stages to.
    pub fn builder() -> PipelineBuilder {
        PipelineBuilder::default()
    }

    /// Runs every stage on `rows`. Features are taken by the names of their columns, in any order.
    pub fn predict<B: Batch>(&self, rows: &B) -> Result<Predictions> {
        self.output(rows)
    }

    /// A pipeline of one stage that was fitted on `rows`.
    pub(crate) fn of_stage<I: Batch, O: Batch>(stage: impl Apply<I, O>, rows: &I) -> Self {
        Self::new(vec![vec![vec![erased::fitted(stage)]]], rows)
    }

    fn new<B: Batch>(steps: Vec<Step<Fitted>>, fitted_on: &B) -> Self {
        let features = (fitted_on as &dyn Any).downcast_ref::<Features>();
        Self { steps, names: features.map(ColumnNames::of).unwrap_or_default(), tuned: Vec::new() }
    }

    /// What the last stage gives.
    pub(crate) fn output<B: Batch, Out: Batch>(&self, rows: &B) -> Result<Out> {
        self.run(&self.steps, rows)
    }

    /// Runs every stage but the classifier, to show what the classifier reads.
    pub fn transform<B: Batch, Out: Batch>(&self, rows: &B) -> Result<Out> {
        self.run(&self.steps[..self.steps.len().saturating_sub(1)], rows)
    }

    fn run<B: Batch, Out: Batch>(&self, steps: &[Step<Fitted>], rows: &B) -> Result<Out> {
        match (rows as &dyn Any).downcast_ref::<Features>() {
            Some(features) => run_steps(steps, &*self.names.arrange(NAME, features)?),
            None => run_steps(steps, rows),
        }
    }

    /// Every stage, in the order in which they run.
    fn stages(&self) -> impl Iterator<Item = &Fitted> {
        self.steps.iter().flatten().flatten()
    }

    /// The first fitted stage of type `F`.
    pub fn stage<F: Persist>(&self) -> Option<&F> {
        self.stages().find_map(|stage| stage.inner().downcast_ref())
    }

    /// The settings that a [`Tuning`] chose. They are not saved.
    pub fn tuned(&self) -> &[(String, f64)] {
        &self.tuned
    }

    /// Writes a model file, or leaves what was at `path` as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut out = Writer::default();
        self.write(&mut out)?;
        out.save(path.as_ref())
    }

    /// Reads a model file whose stages are all in `registry`.
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        Reader::load(path.as_ref(), "model", |file| Self::read(file, registry))
    }

    /// Writes the pipeline as one part of a larger model.
    pub fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(NAME, VERSION))?;
        self.names.write(out)?;
        // The number of stages in each branch of each step.
        let shape: Vec<Vec<usize>> =
            self.steps.iter().map(|step| step.iter().map(Vec::len).collect()).collect();
        out.value(&shape)?;
        for stage in self.stages() {
            stage.write(out)?;
        }
        Ok(())
    }

    /// Reads what [`Pipeline::write`] wrote.
    pub fn read(input: &mut Reader, registry: &Registry) -> Result<Self> {
        let version = input.header(NAME, VERSION)?;
        let names = ColumnNames::read(input, version, NAMES_SINCE)?;
        let shape: Vec<Vec<usize>> = input.value()?;
        let mut steps = Vec::new();
        for branch_lengths in shape {
            let mut branches = Vec::new();
            for length in branch_lengths {
                let branch = (0..length).map(|_| registry.load(input)).collect::<Result<_>>()?;
                branches.push(branch);
            }
            steps.push(branches);
        }
        Ok(Self { steps, names, tuned: Vec::new() })
    }
}

fn run_steps<Out: Batch>(steps: &[Step<Fitted>], rows: &dyn AnyBatch) -> Result<Out> {
    let mut current: Option<SharedBatch> = None;
    for step in steps {
        let input = current.as_deref().unwrap_or(rows);
        let outputs = step.iter().map(|branch| run_branch(branch, input));
        current = Some(join(outputs.collect::<Result<_>>()?)?);
    }
    downcast(NAME, current.as_deref().unwrap_or(rows)).cloned()
}

fn run_branch(branch: &[Fitted], input: &dyn AnyBatch) -> Result<SharedBatch> {
    let Some((first, rest)) = branch.split_first() else {
        return Err(Error::Corrupt("a branch has no stages".into()));
    };
    let mut batch = first.apply(input)?;
    for stage in rest {
        batch = stage.apply(&*batch)?;
    }
    Ok(batch)
}

/// Puts the outputs of a step's branches side by side. If there are several, they must be features.
fn join(outputs: Vec<SharedBatch>) -> Result<SharedBatch> {
    if let [only] = &outputs[..] {
        return Ok(Arc::clone(only));
    }
    let parts: Result<Vec<&Features>> = outputs.iter().map(|out| downcast(NAME, &**out)).collect();
    Ok(Arc::new(Features::join(&parts?)?))
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.stages().map(|stage| stage.name())).finish()
    }
}
