//! The search for a pipeline's best settings.

use std::fmt;
use std::sync::Arc;

use super::PipelineBuilder;
use crate::metrics::{log_loss, rmse};
use crate::search::{Dimension, Run, Space};
use crate::validation::cross_validate;
use crate::{Batch, Context, Optimizer, Predictions, Result, Targets, Training};

const DEFAULT_BUDGET: u64 = 24;
const DEFAULT_FOLDS: usize = 3;

/// Builds the pipeline for one value of each setting.
type Make = dyn Fn(&[f64]) -> Result<PipelineBuilder> + Send + Sync;

/// A search for the best settings of any pipeline, by any optimizer, under cross-validation.
///
/// The cost is the log loss for classes, and the root mean squared error for scores. Each trial
/// has the same folds and seed. [`PipelineBuilder::tuned`] makes a pipeline of it, which can itself
/// be cross-validated; `evls::pipelines` has an example.
#[derive(Clone)]
pub struct Tuning {
    names: Vec<String>,
    space: Space,
    make: Arc<Make>,
    optimizer: Arc<dyn Optimizer>,
    budget: u64,
    folds: usize,
}

impl Tuning {
    /// Searches the named `settings`. `make` builds the pipeline for one value of each.
    pub fn new(
        settings: impl IntoIterator<Item = (impl Into<String>, Dimension)>,
        optimizer: Arc<dyn Optimizer>,
        make: impl Fn(&[f64]) -> Result<PipelineBuilder> + Send + Sync + 'static,
    ) -> Result<Self> {
        let (names, dimensions): (Vec<_>, Vec<_>) =
            settings.into_iter().map(|(name, range)| (name.into(), range)).unzip();
        Ok(Self {
            names,
            space: Space::new(dimensions)?,
            make: Arc::new(make),
            optimizer,
            budget: DEFAULT_BUDGET,
            folds: DEFAULT_FOLDS,
        })
    }

    /// Sets the number of trials. It is 24 at first.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Sets the number of folds. It is 3 at first.
    pub fn folds(self, folds: usize) -> Self {
        Self { folds, ..self }
    }

    /// The best pipeline, and its settings. If every trial fails, the first failure is the error.
    pub(super) fn best<B: Batch>(
        &self,
        data: &Training<B>,
        cx: &Context,
    ) -> Result<(PipelineBuilder, Vec<(String, f64)>)> {
        let targets = data.require_targets("tuning")?;
        let make = |values: &[f64]| Ok((self.make)(values)?.with_context(|own| own.inside(cx)));
        let cost = |values: &[f64]| {
            let predicted = cross_validate(&make(values)?.progress(|_| {}), data, self.folds)?;
            prediction_error(targets, &predicted)
        };
        let seed = cx.seed_for("settings", 0);
        let found = Run::new(&*self.optimizer, &self.space, self.budget, seed)?
            .observe(|so_far| cx.report("settings", so_far.evaluations, self.budget))
            .minimize_parallel(|values| cost(values).unwrap_or(f64::NAN))?;
        if !found.cost.is_finite() {
            // The search saw failures only as NaN, so run one again to get its error.
            cost(&found.best)?;
        }
        Ok((make(&found.best)?, self.names.iter().cloned().zip(found.best).collect()))
    }
}

/// The log loss for classes, or the root mean squared error for scores.
fn prediction_error(targets: &Targets, predicted: &Predictions) -> Result<f64> {
    match (targets.labels(), predicted.probabilities()) {
        (Some(truth), Some(probabilities)) => log_loss(&truth, probabilities),
        _ => rmse(targets.values(), predicted.scores()),
    }
}

impl fmt::Debug for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tuning")
            .field("settings", &self.names)
            .field("optimizer", &self.optimizer)
            .finish_non_exhaustive()
    }
}
