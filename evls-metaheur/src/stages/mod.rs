//! The stages that an optimizer fits.

mod groups;
mod mlp;
mod threshold;

use evls_core::ndarray::Array2;
use evls_core::search::{Outcome, Run, Space};
use evls_core::{Config, Context, Error, Features, Optimizer, Result, Training};
pub use groups::{GroupWeighting, GroupWeights};
pub use mlp::{SwarmMlp, SwarmNetwork};
pub use threshold::{GaThreshold, Thresholds};

/// The first version of each stage that stores the names of its columns.
const NAMES_SINCE: u32 = 2;
/// Every evaluation reads all the rows, so past this many a sample of them is used.
const MOST_ROWS: usize = 20_000;
/// No search without gradients gets anywhere with more columns than this.
const MOST_COLUMNS: usize = 2000;

/// The checked rows that a search may read again and again, and their features as a matrix.
fn checked_sample(
    stage: &dyn Config,
    data: &Training<Features>,
    cx: &Context,
) -> Result<(Training<Features>, Array2<f64>)> {
    stage.check()?;
    data.require_targets(stage.name())?;
    data.rows().require_finite(stage.name())?;
    let width = data.rows().width();
    if !(1..=MOST_COLUMNS).contains(&width) {
        let problem = format!(
            "it takes 1 to {MOST_COLUMNS} columns, and was given {width}; put a `select` stage first"
        );
        return Err(Error::data(stage.name(), problem));
    }
    let sample = data.subsample(MOST_ROWS, cx.seed_for(stage.name(), 0));
    let x = sample.rows().to_dense().into_owned();
    Ok((sample, x))
}

/// Minimizes with the context's optimizer, or else with `fallback`, and reports each batch.
fn search(
    stage: &dyn Config,
    fallback: &dyn Optimizer,
    space: &Space,
    budget: u64,
    cx: &Context,
    cost: impl Fn(&[f64]) -> f64 + Sync,
) -> Result<Outcome> {
    Run::new(cx.optimizer().unwrap_or(fallback), space, budget, cx.seed_for(stage.name(), 1))?
        .observe(|so_far| cx.report(stage.name(), so_far.evaluations, budget))
        .minimize_parallel(cost)
}

/// The weight of each row, as a share of them all.
fn row_shares(data: &Training<Features>) -> Vec<f64> {
    let total: f64 = (0..data.len()).map(|row| data.weight(row)).sum();
    (0..data.len()).map(|row| data.weight(row) / total).collect()
}
