//! The Zebra Optimization Algorithm.

use evls_core::search::{Search, Space};
use evls_core::{Config, Optimizer, Result, Rng};
use rand::Rng as _;
use serde::Deserialize;

use super::population::require_population;
use super::swarm::{self, Moves, Swarm};

/// The Zebra Optimization Algorithm (Trojovská, Dehghani and Trojovský 2022). These are the rules
/// that the vocabulary article prints as jellyfish search, in its equations 18 to 21.
///
/// Its moves shrink points toward the origin, so it looks superb on problems whose optimum lies
/// there, and is little better than random search elsewhere. Use it only for comparison.
///
/// ```
/// use evls_core::search::{Run, Space};
///
/// let space = Space::cube(10, -5.0, 5.0)?;
/// let bowl = |centre: f64| move |x: &[f64]| x.iter().map(|x| (x - centre).powi(2)).sum();
/// let run = || Run::new(&evls_metaheur::Zebra::default(), &space, 5000, 7);
/// assert!(run()?.minimize(bowl(0.0))?.cost < 1e-20 && run()?.minimize(bowl(3.0))?.cost > 1e-3);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Zebra {
    /// The size of the herd. It is cut to a third of a small budget.
    pub population: usize,
}

/// The size R of the zigzag, as a share of the coordinate.
const ZIGZAG: f64 = 0.01;

impl Default for Zebra {
    fn default() -> Self {
        Self { population: 50 }
    }
}

impl Config for Zebra {
    fn name(&self) -> &'static str {
        "zebra"
    }

    fn check(&self) -> Result<()> {
        require_population(self, self.population)
    }
}

impl Optimizer for Zebra {
    fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>> {
        swarm::start(self, self.clone(), self.population, space, budget, seed)
    }
}

impl Moves for Zebra {
    /// Generations take turns at foraging, led by the best, and at defending one of the herd.
    fn propose(&mut self, swarm: &Swarm, rng: &mut Rng) -> Vec<Vec<f64>> {
        let forages = swarm.generation % 2 == 1;
        let attacked = rng.gen_range(0..swarm.points.len() as u32) as usize;
        let leader = &swarm.points[if forages { swarm.best } else { attacked }];
        let mut proposed = swarm.points.clone();
        for point in &mut proposed {
            // A defending zebra either flees in a zigzag, or closes in on the attacked one.
            let zigzags = !forages && rng.gen_bool(0.5);
            let intensity = f64::from(rng.gen_range(1..=2));
            for ((x, lead), &(low, high)) in point.iter_mut().zip(leader).zip(swarm.space.bounds())
            {
                let r: f64 = rng.r#gen();
                let step = if zigzags {
                    ZIGZAG * (2.0 * r - 1.0) * (1.0 - swarm.progress) * *x
                } else {
                    r * (lead - intensity * *x)
                };
                *x = (*x + step).max(low).min(high);
            }
        }
        proposed
    }
}
