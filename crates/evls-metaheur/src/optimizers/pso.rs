use evls_core::search::{Search, Space};
use evls_core::{Config, Optimizer, Result, Rng};
use rand::Rng as _;
use serde::Deserialize;

use super::swarm::{self, Moves, Swarm, require_population};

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
        let within =
            |values: [f64; 2], most| values.iter().all(|value| (0.0..=most).contains(value));
        self.require((0.0..=1.0).contains(&self.inertia), "`inertia` must be from 0 to 1")?;

        self.require(
            within([self.cognitive, self.social], 4.0),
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

/// The swarm keeps each particle's best point. This keeps its place and speed in each dimension.
struct Flight {
    settings: Pso,
    particles: Vec<Vec<(f64, f64)>>,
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
        let Pso { topology, inertia, cognitive, social, .. } = self.settings;
        let size = swarm.points.len();
        for point in &swarm.points[self.particles.len()..] {
            self.particles.push(
                point.iter().zip(swarm.space.sample(rng)).map(|(&x, aim)| (x, aim - x)).collect(),
            );
        }
        let fly = |(at, particle): (usize, &mut Vec<(f64, f64)>)| {
            let better = |a: usize, b: usize| if swarm.costs[b] < swarm.costs[a] { b } else { a };
            let informant = match topology {
                Topology::Global => swarm.best,
                Topology::Ring => better(better(at, (at + 1) % size), (at + size - 1) % size),
            };

            let (own, told) = (&swarm.points[at], &swarm.points[informant]);
            for (d, ((x, speed), &(low, high))) in
                particle.iter_mut().zip(swarm.space.bounds()).enumerate()
            {
                *speed = inertia * *speed
                    + cognitive * rng.r#gen::<f64>() * (own[d] - *x)
                    + social * rng.r#gen::<f64>() * (told[d] - *x);
                *x += *speed;
                if !(low..=high).contains(x) {
                    (*x, *speed) = (x.max(low).min(high), -*speed / 2.0);
                }
            }
            particle.iter().map(|&(x, _)| x).collect()
        };
        self.particles.iter_mut().enumerate().map(fly).collect()
    }
}
