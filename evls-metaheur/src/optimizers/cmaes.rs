//! CMA-ES (covariance matrix adaptation evolution strategy): its settings, bounds and restarts.

use evls_core::ndarray::{Array1, ArrayView1};
use evls_core::search::{Search, Space, ranked_costs, require_budget};
use evls_core::{Config, Optimizer, Result, Rng, seeded};
use rand::Rng as _;
use serde::Deserialize;

use super::population::require_population;
use super::strategy::Strategy;

/// CMA-ES with active covariance updates (Hansen 2016) and mirrored orthogonal sampling (Wang,
/// Emmerich and Bäck 2019). When it stalls, it restarts with twice the population (Auger and Hansen
/// 2005). It is the yardstick: the best here on smooth problems of up to about 100 dimensions.
///
/// ```
/// use evls_core::search::{Run, Space};
///
/// let valley = |x: &[f64]| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2);
/// let run = Run::new(&evls_metaheur::CmaEs::default(), &Space::cube(2, -5.0, 5.0)?, 2000, 7)?;
/// assert!(run.minimize(valley)?.cost < 1e-10);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CmaEs {
    /// The first population. The default is 4 + 3 ln(dimensions).
    pub population: Option<usize>,
    /// The first step size, as a share of each range.
    pub step: f64,
    /// Whether to start again after stalling, until the budget is spent.
    pub restarts: bool,
}

/// Its matrix grows as the square of this, and the work on it as the cube.
const MOST_DIMENSIONS: usize = 2000;
const LARGEST_POPULATION: usize = 4096;
/// The share of each range, at either end, over which the map into the box bends.
const BEND: f64 = 0.05;

impl Default for CmaEs {
    fn default() -> Self {
        Self { population: None, step: 0.2, restarts: true }
    }
}

impl Config for CmaEs {
    fn name(&self) -> &'static str {
        "cmaes"
    }

    fn check(&self) -> Result<()> {
        if let Some(size) = self.population {
            require_population(self, size)?;
            self.require(size >= 4, "`population` must be at least 4")?;
        }
        self.require(self.step > 0.0 && self.step <= 1.0, "`step` must be above 0, and at most 1")
    }
}

/// The search that runs one strategy after another.
struct Restarts {
    settings: CmaEs,
    space: Space,
    /// It searches all of space, which [`into_unit`] folds into the box. It is `None` once
    /// the search is over.
    strategy: Option<Strategy>,
    asked: Vec<Vec<f64>>,
    rng: Rng,
}

impl CmaEs {
    /// Starts from a random point away from the walls. Dimensions of no width are left out.
    fn new_strategy(&self, space: &Space, population: usize, rng: &mut Rng) -> Strategy {
        let free = space.bounds().iter().filter(|(low, high)| low < high).count().max(1);
        let mean = Array1::from_shape_simple_fn(free, || rng.gen_range(0.1..0.9));
        Strategy::new(mean, self.step, population)
    }
}

impl Optimizer for CmaEs {
    fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>> {
        self.check()?;
        require_budget(self.name(), budget)?;
        let dimensions = space.bounds().len();
        self.require(
            dimensions <= MOST_DIMENSIONS,
            "it takes at most 2000 dimensions; use `pso` for more",
        )?;
        let default_population = 4 + (3.0 * (dimensions as f64).ln()) as usize;
        let population = self.population.unwrap_or(default_population);
        let mut rng = seeded(seed);
        let strategy = Some(self.new_strategy(space, population, &mut rng));
        Ok(Box::new(Restarts {
            settings: self.clone(),
            space: space.clone(),
            strategy,
            asked: Vec::new(),
            rng,
        }))
    }
}

/// Folds the line into 0 to 1, smoothly, so that an optimum on a bound looks like any other.
fn into_unit(x: f64) -> f64 {
    if (BEND..=1.0 - BEND).contains(&x) {
        return x;
    }
    let width = 1.0 + 2.0 * BEND;
    // Mirror the line back and forth between two walls that stand `BEND` outside the range.
    let from_low = width - ((x + BEND).rem_euclid(2.0 * width) - width).abs();
    let bent = |distance: f64| {
        if distance < 2.0 * BEND { distance * distance / (4.0 * BEND) } else { distance - BEND }
    };
    if from_low < width / 2.0 { bent(from_low) } else { 1.0 - bent(width - from_low) }
}

/// The point of `space` for a strategy's point, which has only the dimensions that can vary.
fn into_box(space: &Space, free: ArrayView1<f64>) -> Vec<f64> {
    let mut shares = free.iter().map(|&x| into_unit(x));
    let place = |&(low, high): &(f64, f64)| {
        let share = if low < high { shares.next().unwrap_or(0.0) } else { 0.0 };
        (low + share * (high - low)).max(low).min(high)
    };
    space.bounds().iter().map(place).collect()
}

impl Search for Restarts {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        if self.asked.is_empty()
            && let Some(strategy) = &mut self.strategy
        {
            let sample = strategy.sample(&mut self.rng);
            self.asked = sample.rows().into_iter().map(|x| into_box(&self.space, x)).collect();
        }
        self.asked.clone()
    }

    fn tell(&mut self, costs: &[f64]) -> Result<()> {
        let costs: Vec<f64> =
            ranked_costs(self.settings.name(), costs, self.asked.len())?.collect();
        self.asked.clear();
        let Some(strategy) = &mut self.strategy else { return Ok(()) };
        if costs.is_empty() {
            return Ok(());
        }
        let can_go_on = strategy.learn(&costs);
        if can_go_on {
            return Ok(());
        }
        self.strategy = if self.settings.restarts {
            let population = (2 * costs.len()).min(LARGEST_POPULATION);
            Some(self.settings.new_strategy(&self.space, population, &mut self.rng))
        } else {
            None
        };
        Ok(())
    }
}
