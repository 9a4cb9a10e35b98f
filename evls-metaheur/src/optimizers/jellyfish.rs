//! Jellyfish search.

use evls_core::search::{Search, Space};
use evls_core::{Config, Optimizer, Result, Rng};
use rand::Rng as _;
use serde::Deserialize;

use super::population::require_population;
use super::swarm::{self, Moves, Swarm};

/// Jellyfish search (Chou and Truong 2021). The [crate] page has an example.
///
/// As published, its ocean current pulls the swarm toward the origin, so it does best on problems
/// whose optimum lies there. The default is a shift-free form: the current runs from the swarm's
/// mean to the best point, and the passive drift has no favoured direction.
///
/// A whole generation is proposed at once, so that it can be evaluated in parallel. The authors'
/// program updates the best point after each member.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Jellyfish {
    /// The size of the swarm. It is cut to a third of a small budget.
    pub population: usize,
    /// Whether to use the published moves.
    pub published: bool,
}

/// The strength of the ocean current.
const CURRENT_PULL: f64 = 3.0;
/// The largest passive drift, as a share of each range.
const DRIFT: f64 = 0.1;

impl Default for Jellyfish {
    fn default() -> Self {
        Self { population: 25, published: false }
    }
}

impl Jellyfish {
    /// The algorithm as published, with its swarm of 50.
    pub fn published() -> Self {
        Self { population: 50, published: true }
    }
}

impl Config for Jellyfish {
    fn name(&self) -> &'static str {
        "jellyfish"
    }

    fn check(&self) -> Result<()> {
        require_population(self, self.population)
    }
}

impl Optimizer for Jellyfish {
    fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>> {
        swarm::start(self, self.clone(), self.population, space, budget, seed)
    }
}

/// A coordinate that leaves the box comes back from the other side.
fn wrap(x: f64, low: f64, high: f64) -> f64 {
    if (low..=high).contains(&x) {
        x
    } else if low == high || !x.is_finite() {
        low
    } else {
        (low + (x - low).rem_euclid(high - low)).min(high)
    }
}

/// The three ways in which a jellyfish moves.
#[derive(Clone, Copy)]
enum Motion {
    /// With the ocean current, toward the best point.
    Current,
    /// Toward a better jellyfish, or away from a worse one.
    Active,
    /// A small drift round its own place.
    Passive,
}

impl Motion {
    /// The current rules early in a run, and active motion late.
    fn draw(progress: f64, rng: &mut Rng) -> Self {
        let time_control = ((1.0 - progress) * rng.gen_range(-1.0..1.0_f64)).abs();
        let is_active = rng.r#gen::<f64>() > time_control;
        if time_control >= 0.5 {
            Self::Current
        } else if is_active {
            Self::Active
        } else {
            Self::Passive
        }
    }
}

impl Jellyfish {
    /// The next point of the member `at`, in a swarm whose mean point is `mean`.
    fn moved(&self, at: usize, swarm: &Swarm, mean: &[f64], rng: &mut Rng) -> Vec<f64> {
        let Swarm { points, costs, .. } = swarm;
        let point = &points[at];
        let best = &points[swarm.best];
        let motion = Motion::draw(swarm.progress, rng);
        // One random share serves the whole move, and each dimension `d` draws its own too.
        let common: f64 = rng.r#gen();
        let other = (at + rng.gen_range(1..points.len() as u32) as usize) % points.len();
        let toward = if costs[other] < costs[at] { 1.0 } else { -1.0 };

        let mut moved = Vec::with_capacity(point.len());
        for (d, &(low, high)) in swarm.space.bounds().iter().enumerate() {
            let own: f64 = rng.r#gen();
            let width = high - low;
            let step = match motion {
                Motion::Current if self.published => {
                    own * (best[d] - CURRENT_PULL * common * mean[d])
                }
                Motion::Current => own * CURRENT_PULL * common * (best[d] - mean[d]),
                Motion::Active => own * toward * (points[other][d] - point[d]),
                Motion::Passive if self.published => DRIFT * common * width,
                Motion::Passive => DRIFT * common * (2.0 * own - 1.0) * width,
            };
            moved.push(wrap(point[d] + step, low, high));
        }
        moved
    }
}

impl Moves for Jellyfish {
    /// Successive values of the logistic map, a chaotic sequence between 0 and 1.
    fn start(&self, space: &Space, size: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
        let mut shares: Vec<f64> = space.bounds().iter().map(|_| rng.r#gen()).collect();
        let mut points = Vec::with_capacity(size);
        for _ in 0..size {
            let mut point = Vec::with_capacity(shares.len());
            for (share, &(low, high)) in shares.iter_mut().zip(space.bounds()) {
                point.push((low + *share * (high - low)).min(high));
                *share *= 4.0 * (1.0 - *share);
            }
            points.push(point);
        }
        points
    }

    fn propose(&mut self, swarm: &Swarm, rng: &mut Rng) -> Vec<Vec<f64>> {
        let size = swarm.points.len();
        let mean: Vec<f64> = (0..swarm.space.bounds().len())
            .map(|d| swarm.points.iter().map(|point| point[d] / size as f64).sum())
            .collect();
        (0..size).map(|at| self.moved(at, swarm, &mean, rng)).collect()
    }
}
