//! One minimization: its budget, stopping rules, best point and checkpoint.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Search, Space, ranked_costs, require_budget};
use crate::{Error, Optimizer, Result};

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The budget is spent.
    Budget,
    /// The best cost reached the target.
    Target,
    /// The best cost has not fallen for too long.
    Stalled,
    /// The optimizer has no more points to try.
    Finished,
}

/// What a run has found so far.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    /// The values with the lowest cost, or none before the first evaluation.
    pub best: Vec<f64>,
    /// Their cost.
    pub cost: f64,
    /// The evaluations spent.
    pub evaluations: u64,
    /// The number of each evaluation that lowered the best cost, with that cost.
    pub improvements: Vec<(u64, f64)>,
    /// Why the run ended, if it has.
    pub stop: Option<Stop>,
}

impl Outcome {
    /// Counts one evaluation, and keeps its values if they are the best so far.
    fn record(&mut self, values: Vec<f64>, cost: f64) {
        self.evaluations += 1;
        if cost < self.cost || self.best.is_empty() {
            self.best = values;
            self.cost = cost;
            self.improvements.push((self.evaluations, cost));
        }
    }
}

/// A paused run, which any serde format can store.
///
/// It holds the costs told so far. A search is decided by its seed and its costs, so
/// [`Run::resume`] can replay any optimizer without evaluating anything.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// As bits, since some formats round floats or lose infinity.
    costs: Vec<u64>,
    /// A digest of the points that the costs belong to.
    trail: u64,
}

impl Checkpoint {
    /// Adds the cost of one point.
    fn record(&mut self, values: &[f64], cost: f64) {
        self.costs.push(cost.to_bits());
        for value in values {
            self.trail = self.trail.rotate_left(7) ^ value.to_bits();
        }
    }
}

type Observer<'a> = Box<dyn FnMut(&Outcome) + 'a>;

/// One minimization. Call [`minimize`](Run::minimize), or own the loop with `ask` and `tell`.
///
/// The `evls-metaheur` crate has optimizers, and examples.
pub struct Run<'a> {
    name: &'static str,
    search: Box<dyn Search>,
    space: Space,
    budget: u64,
    target: f64,
    patience: u64,
    observers: Vec<Observer<'a>>,
    /// The points that wait for their costs.
    asked: Vec<Vec<f64>>,
    /// Every cost so far.
    told: Checkpoint,
    outcome: Outcome,
}

impl<'a> Run<'a> {
    /// Starts a run of at most `budget` evaluations.
    pub fn new(optimizer: &dyn Optimizer, space: &Space, budget: u64, seed: u64) -> Result<Self> {
        optimizer.check()?;
        require_budget(optimizer.name(), budget)?;
        Ok(Self {
            name: optimizer.name(),
            search: optimizer.start(space, budget, seed)?,
            space: space.clone(),
            budget,
            target: f64::NEG_INFINITY,
            patience: u64::MAX,
            observers: Vec::new(),
            asked: Vec::new(),
            told: Checkpoint { costs: Vec::new(), trail: 0 },
            outcome: Outcome {
                best: Vec::new(),
                cost: f64::INFINITY,
                evaluations: 0,
                improvements: Vec::new(),
                stop: None,
            },
        })
    }

    /// Also stops once a cost is at or below `target`.
    pub fn target(self, target: f64) -> Self {
        Self { target, ..self }
    }

    /// Also stops after this many evaluations without a lower cost.
    pub fn patience(self, evaluations: u64) -> Self {
        Self { patience: evaluations, ..self }
    }

    /// Calls `observer` after each batch of costs.
    pub fn observe(mut self, observer: impl FnMut(&Outcome) + 'a) -> Self {
        self.observers.push(Box::new(observer));
        self
    }

    /// The values to evaluate next, or none if the run has ended. They stay the same until `tell`.
    pub fn ask(&mut self) -> &[Vec<f64>] {
        if self.asked.is_empty() && self.outcome.stop.is_none() {
            self.asked = self.search.ask();
            let left = self.budget - self.outcome.evaluations;
            self.asked.truncate(left.try_into().unwrap_or(usize::MAX));
            for point in &mut self.asked {
                self.space.to_values(point);
            }
            if self.asked.is_empty() {
                self.outcome.stop = Some(Stop::Finished);
            }
        }
        &self.asked
    }

    /// Takes a cost for each of the values last asked for. NaN ranks worst.
    pub fn tell(&mut self, costs: &[f64]) -> Result<()> {
        let ranked = ranked_costs(self.name, costs, self.asked.len())?;
        if costs.is_empty() {
            return Ok(());
        }
        let told_before = self.told.costs.len();
        for (values, cost) in self.asked.drain(..).zip(ranked) {
            self.told.record(&values, cost);
            self.outcome.record(values, cost);
        }
        self.outcome.stop = self.reason_to_stop();
        // A last batch may have been cut to the budget, so the search is not told of it.
        if self.outcome.stop.is_none() {
            let ranked = self.told.costs[told_before..].iter().map(|&bits| f64::from_bits(bits));
            self.search.tell(&ranked.collect::<Vec<_>>())?;
        }
        for observer in &mut self.observers {
            observer(&self.outcome);
        }
        Ok(())
    }

    fn reason_to_stop(&self) -> Option<Stop> {
        let outcome = &self.outcome;
        let last_gain = outcome.improvements.last().map_or(0, |&(evaluation, _)| evaluation);
        if outcome.cost <= self.target {
            Some(Stop::Target)
        } else if outcome.evaluations == self.budget {
            Some(Stop::Budget)
        } else if outcome.evaluations - last_gain >= self.patience {
            Some(Stop::Stalled)
        } else {
            None
        }
    }

    /// What has been found so far.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Runs to the end, evaluating one point at a time.
    pub fn minimize(self, mut cost: impl FnMut(&[f64]) -> f64) -> Result<Outcome> {
        self.drive(|points, costs| costs.extend(points.iter().map(|values| cost(values))))
    }

    /// Runs to the end, evaluating each batch on all threads. The outcome is that of `minimize`.
    pub fn minimize_parallel(self, cost: impl Fn(&[f64]) -> f64 + Sync) -> Result<Outcome> {
        self.drive(|points, costs| costs.par_extend(points.par_iter().map(|values| cost(values))))
    }

    fn drive(mut self, mut evaluate: impl FnMut(&[Vec<f64>], &mut Vec<f64>)) -> Result<Outcome> {
        let mut costs = Vec::new();
        while !self.ask().is_empty() {
            costs.clear();
            evaluate(&self.asked, &mut costs);
            self.tell(&costs)?;
        }
        Ok(self.outcome)
    }

    /// The state after the last `tell`.
    pub fn checkpoint(&self) -> Checkpoint {
        self.told.clone()
    }

    /// Brings a new run to where the saved one was. It must have been started in the same way.
    pub fn resume(mut self, checkpoint: &Checkpoint) -> Result<Self> {
        let mut costs = checkpoint.costs.iter().map(|&bits| f64::from_bits(bits));
        loop {
            let asked = self.ask().len();
            if asked == 0 || asked > costs.len() {
                break;
            }
            let batch: Vec<f64> = costs.by_ref().take(asked).collect();
            self.tell(&batch)?;
        }
        if self.told != *checkpoint {
            let problem =
                "the checkpoint is of another run; use its settings, space, budget and seed";
            return Err(Error::settings(self.name, problem));
        }
        Ok(self)
    }
}

impl std::fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run")
            .field("optimizer", &self.name)
            .field("outcome", &self.outcome)
            .finish()
    }
}
