//! Particle swarm optimization.

use evls_core::search::{Search, Space};
use evls_core::{Config, Optimizer, Result, Rng};
use rand::Rng as _;
use serde::Deserialize;

use super::population::require_population;
use super::swarm::{self, Moves, Swarm};

/// Who tells a particle of the best point so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topology {
    /// The whole swarm. This converges fastest.
    #[default]
    Global,
    /// Its two neighbours on a ring. This explores for longer.
    Ring,
}

/// Particle swarm optimization (Kennedy and Eberhart 1995). A particle that meets a wall bounces
/// at half speed, and a swarm that has gathered on one value starts afresh.
///
/// ```
/// use evls_core::search::{Run, Space};
/// use evls_metaheur::{Pso, Topology};
///
/// let ring = Pso { topology: Topology::Ring, ..Pso::default() };
/// let found = Run::new(&ring, &Space::cube(2, -5.0, 5.0)?, 3000, 7)?.minimize(|x| (x[0] - 1.0).hypot(x[1]))?;
/// assert!(found.cost < 1e-3);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pso {
    /// The number of particles. It is cut to a third of a small budget.
    pub population: usize,
    /// Who informs a particle.
    pub topology: Topology,
    /// The share of its velocity that a particle keeps. Clerc's constriction is 0.72984, with both
    /// pulls at 1.49618; the defaults converge sooner.
    pub inertia: f64,
    /// The pull toward the particle's own best point.
    pub cognitive: f64,
    /// The pull toward its informants' best point.
    pub social: f64,
}

/// A swarm has gathered when its costs differ by less than this share of their size.
const GATHERED: f64 = 1e-11;

impl Default for Pso {
    fn default() -> Self {
        Self {
            population: 28,
            topology: Topology::Global,
            inertia: 0.68,
            cognitive: 1.55,
            social: 1.3,
        }
    }
}

impl Config for Pso {
    fn name(&self) -> &'static str {
        "pso"
    }

    fn check(&self) -> Result<()> {
        require_population(self, self.population)?;
        self.require((0.0..=1.0).contains(&self.inertia), "`inertia` must be from 0 to 1")?;
        let pulls = 0.0..=4.0;
        self.require(
            pulls.contains(&self.cognitive) && pulls.contains(&self.social),
            "`cognitive` and `social` must be from 0 to 4",
        )
    }
}

impl Optimizer for Pso {
    fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>> {
        let flight = Flight { settings: self.clone(), particles: Vec::new() };
        swarm::start(self, flight, self.population, space, budget, seed)
    }
}

/// A particle's place and speed in one dimension.
struct Coordinate {
    place: f64,
    speed: f64,
}

/// The swarm keeps each particle's best point. This keeps where each particle is now.
struct Flight {
    settings: Pso,
    particles: Vec<Vec<Coordinate>>,
}

/// A particle at `point`, with the speed that would take it to a random point in one step.
fn launch(point: &[f64], space: &Space, rng: &mut Rng) -> Vec<Coordinate> {
    let aims = space.sample(rng);
    point.iter().zip(aims).map(|(&place, aim)| Coordinate { place, speed: aim - place }).collect()
}

impl Topology {
    /// The particle with the best point among those that inform the particle `at`.
    fn informant(self, at: usize, swarm: &Swarm) -> usize {
        match self {
            Self::Global => swarm.best,
            Self::Ring => {
                let size = swarm.points.len();
                let next = (at + 1) % size;
                let previous = (at + size - 1) % size;
                let better =
                    |a: usize, b: usize| if swarm.costs[b] < swarm.costs[a] { b } else { a };
                better(better(at, next), previous)
            }
        }
    }
}

impl Pso {
    /// Moves the particle `at` one step.
    fn fly(&self, at: usize, particle: &mut [Coordinate], swarm: &Swarm, rng: &mut Rng) {
        let own_best = &swarm.points[at];
        let told_best = &swarm.points[self.topology.informant(at, swarm)];
        for (d, Coordinate { place, speed }) in particle.iter_mut().enumerate() {
            *speed = self.inertia * *speed
                + self.cognitive * rng.r#gen::<f64>() * (own_best[d] - *place)
                + self.social * rng.r#gen::<f64>() * (told_best[d] - *place);
            *place += *speed;
            let (low, high) = swarm.space.bounds()[d];
            if !(low..=high).contains(place) {
                *place = place.max(low).min(high);
                *speed = -*speed / 2.0;
            }
        }
    }
}

impl Moves for Flight {
    fn gives_up(&mut self, swarm: &Swarm) -> bool {
        let best = swarm.costs[swarm.best];
        let near = swarm.costs.iter().filter(|&&cost| cost - best <= GATHERED * best.abs());
        let has_gathered = 2 * near.count() > swarm.costs.len();
        if has_gathered {
            self.particles.clear();
        }
        has_gathered
    }

    fn propose(&mut self, swarm: &Swarm, rng: &mut Rng) -> Vec<Vec<f64>> {
        if self.particles.is_empty() {
            self.particles =
                swarm.points.iter().map(|point| launch(point, &swarm.space, rng)).collect();
        }
        let mut proposed = Vec::with_capacity(self.particles.len());
        for (at, particle) in self.particles.iter_mut().enumerate() {
            self.settings.fly(at, particle, swarm, rng);
            proposed.push(particle.iter().map(|coordinate| coordinate.place).collect());
        }
        proposed
    }
}
