use evls_core::search::{Search, Space};
use evls_core::{Config, Optimizer, Result, Rng};
use rand::Rng as _;
use serde::Deserialize;

use super::swarm::{self, Moves, Swarm, require_population};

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
fn wrap(x: f64, (low, high): (f64, f64)) -> f64 {
    match x {
        _ if (low..=high).contains(&x) => x,
        _ if low == high || !x.is_finite() => low,
        _ => (low + (x - low).rem_euclid(high - low)).min(high),
    }
}

impl Moves for Jellyfish {
    /// Successive values of the logistic map.
    fn start(&self, space: &Space, size: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
        let mut shares: Vec<f64> = space.bounds().iter().map(|_| rng.r#gen()).collect();
        let place = |(share, (low, high)): (&mut f64, &(f64, f64))| {
            let x = (low + *share * (high - low)).min(*high);
            *share *= 4.0 * (1.0 - *share);
            x
        };
        (0..size).map(|_| shares.iter_mut().zip(space.bounds()).map(place).collect()).collect()
    }

    fn propose(&mut self, swarm: &Swarm, rng: &mut Rng) -> Vec<Vec<f64>> {
        let Swarm { points, costs, .. } = swarm;
        let (bounds, best, size) = (swarm.space.bounds(), &points[swarm.best], points.len());
        let mean: Vec<f64> =
            (0..bounds.len()).map(|d| points.iter().map(|x| x[d] / size as f64).sum()).collect();
        let propose = |(at, x): (usize, &Vec<f64>)| {
            let control = ((1.0 - swarm.progress) * rng.gen_range(-1.0..1.0_f64)).abs();
            let (is_active, r) = (rng.r#gen::<f64>() > control, rng.r#gen::<f64>());
            let other = (at + rng.gen_range(1..size as u32) as usize) % size;
            let toward = if costs[other] < costs[at] { 1.0 } else { -1.0 };
            let mut step = |d: usize| {
                let (own, width) = (rng.r#gen::<f64>(), bounds[d].1 - bounds[d].0);
                match (control >= 0.5, is_active, self.published) {
                    (true, _, true) => own * (best[d] - 3.0 * r * mean[d]),
                    (true, _, false) => own * 3.0 * r * (best[d] - mean[d]),
                    (false, true, _) => own * toward * (points[other][d] - x[d]),
                    (false, false, true) => 0.1 * r * width,
                    (false, false, false) => 0.1 * r * (2.0 * own - 1.0) * width,
                }
            };
            (0..x.len()).map(|d| wrap(x[d] + step(d), bounds[d])).collect()
        };
        points.iter().enumerate().map(propose).collect()
    }
}
