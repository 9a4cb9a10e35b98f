//! The search loop that all optimizers share.
//!
//! An [`Optimizer`](crate::Optimizer) starts a [`Search`], which only proposes points. A [`Run`]
//! owns everything else: the budget, the stopping rules, the best point and the observers.

mod run;
mod space;

pub use run::{Checkpoint, Outcome, Run, Stop};
pub use space::{Dimension, Space};

use crate::{Error, Result};

/// A search under way. Calls to `ask` and `tell` alternate.
pub trait Search: Send {
    /// The next points to evaluate, inside [`Space::bounds`].
    /// An empty list means that the search is over.
    fn ask(&mut self) -> Vec<Vec<f64>>;

    /// Takes the cost of each point last asked for. Lower is better, and NaN is worst.
    fn tell(&mut self, costs: &[f64]) -> Result<()>;
}

/// An error from `stage` if there is no budget to search with.
pub fn require_budget(stage: &str, budget: u64) -> Result<()> {
    if budget == 0 {
        return Err(Error::settings(stage, "the budget is 0; allow at least one evaluation"));
    }
    Ok(())
}

/// The costs with NaN made the worst, or an error from `stage` unless there are `asked` of them.
pub fn ranked_costs<'a>(
    stage: &str,
    costs: &'a [f64],
    asked: usize,
) -> Result<impl Iterator<Item = f64> + use<'a>> {
    if costs.len() != asked {
        let problem = format!("told {} costs for {asked} points; give one for each", costs.len());
        return Err(Error::data(stage, problem));
    }
    Ok(costs.iter().map(|&cost| if cost.is_nan() { f64::INFINITY } else { cost }))
}
