//! A population in which each member keeps a proposed move only if it is better.

use evls_core::search::{Search, Space, ranked_costs, require_budget};
use evls_core::{Config, Result, Rng, seeded};

use super::population::affordable;

/// The best point of each member so far, and its cost.
pub struct Swarm {
    pub space: Space,
    pub points: Vec<Vec<f64>>,
    pub costs: Vec<f64>,
    /// The member with the lowest cost.
    pub best: usize,
    /// The generations so far, the first included.
    pub generation: u64,
    /// The share of the budget that is spent.
    pub progress: f64,
}

/// How a swarm moves.
pub trait Moves: Send + 'static {
    /// Where the members start.
    fn start(&self, space: &Space, size: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
        (0..size).map(|_| space.sample(rng)).collect()
    }

    /// Whether the swarm is to start afresh. The run keeps the best point.
    fn gives_up(&mut self, _: &Swarm) -> bool {
        false
    }

    /// A point inside the bounds for each member.
    fn propose(&mut self, swarm: &Swarm, rng: &mut Rng) -> Vec<Vec<f64>>;
}

/// The search that moves a swarm.
struct SwarmSearch<M> {
    name: &'static str,
    moves: M,
    swarm: Swarm,
    proposed: Vec<Vec<f64>>,
    budget: u64,
    rng: Rng,
}

/// Starts a search in which a swarm of about `population` makes `moves`.
pub fn start(
    settings: &impl Config,
    moves: impl Moves,
    population: usize,
    space: &Space,
    budget: u64,
    seed: u64,
) -> Result<Box<dyn Search>> {
    settings.check()?;
    require_budget(settings.name(), budget)?;
    let mut rng = seeded(seed);
    let points = moves.start(space, affordable(population, budget), &mut rng);
    let proposed = points.clone();
    let costs = vec![f64::INFINITY; points.len()];
    let swarm =
        Swarm { space: space.clone(), points, costs, best: 0, generation: 0, progress: 0.0 };
    Ok(Box::new(SwarmSearch { name: settings.name(), moves, swarm, proposed, budget, rng }))
}

impl<M: Moves> Search for SwarmSearch<M> {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        let Self { moves, swarm, proposed, rng, .. } = self;
        if proposed.is_empty() {
            *proposed = if moves.gives_up(swarm) {
                swarm.costs.fill(f64::INFINITY);
                moves.start(&swarm.space, swarm.points.len(), rng)
            } else {
                moves.propose(swarm, rng)
            };
        }
        self.proposed.clone()
    }

    fn tell(&mut self, costs: &[f64]) -> Result<()> {
        let costs = ranked_costs(self.name, costs, self.proposed.len())?;
        let swarm = &mut self.swarm;
        for (at, (point, cost)) in self.proposed.drain(..).zip(costs).enumerate() {
            // Ties move too, so that a swarm can cross a plateau.
            if cost <= swarm.costs[at] {
                swarm.points[at] = point;
                swarm.costs[at] = cost;
            }
            if cost < swarm.costs[swarm.best] {
                swarm.best = at;
            }
        }
        swarm.generation += 1;
        let spent = swarm.generation as f64 * swarm.points.len() as f64;
        swarm.progress = (spent / self.budget as f64).min(1.0);
        Ok(())
    }
}
