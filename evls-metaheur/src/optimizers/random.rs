//! Random search, the baseline.

use evls_core::search::{Search, Space};
use evls_core::{Config, Optimizer, Result, Rng};
use serde::Deserialize;

use super::swarm::{self, Moves, Swarm};

/// Uniform random points: what any other optimizer has to beat.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RandomSearch {}

const BATCH: usize = 32;

impl Config for RandomSearch {
    fn name(&self) -> &'static str {
        "random"
    }
}

impl Optimizer for RandomSearch {
    fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>> {
        swarm::start(self, self.clone(), BATCH, space, budget, seed)
    }
}

impl Moves for RandomSearch {
    fn propose(&mut self, swarm: &Swarm, rng: &mut Rng) -> Vec<Vec<f64>> {
        Moves::start(self, &swarm.space, swarm.points.len(), rng)
    }
}
