//! An optimizer of your own: a hill climber. It passes the contract, and fits anywhere one can.

use evls::core::search::{Run, Search, Space, ranked_costs, require_budget};
use evls::core::{Config, Optimizer, Result, check, seeded};
use rand::Rng;

#[derive(Debug)]
struct Climber;

struct Climb {
    space: Space,
    rng: evls::core::Rng,
    best: Vec<f64>,
    best_cost: f64,
    tried: Vec<f64>,
}

impl Config for Climber {
    fn name(&self) -> &'static str {
        "climber"
    }
}

impl Optimizer for Climber {
    fn start(&self, space: &Space, budget: u64, seed: u64) -> Result<Box<dyn Search>> {
        require_budget(self.name(), budget)?;
        let mut rng = seeded(seed);
        let best = space.sample(&mut rng);
        let space = space.clone();
        Ok(Box::new(Climb { space, rng, best, best_cost: f64::INFINITY, tried: Vec::new() }))
    }
}

impl Search for Climb {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        // Step from the best point towards a random one, and mostly not far.
        let aim = self.space.sample(&mut self.rng);
        let step = self.rng.r#gen::<f64>().powi(4);
        self.tried = self.best.iter().zip(aim).map(|(x, aim)| x + step * (aim - x)).collect();
        vec![self.tried.clone()]
    }

    fn tell(&mut self, costs: &[f64]) -> Result<()> {
        for cost in ranked_costs("climber", costs, 1)? {
            if cost <= self.best_cost {
                self.best_cost = cost;
                self.best = self.tried.clone();
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    check::optimizer(&Climber)?;
    let run = Run::new(&Climber, &Space::cube(2, -5.0, 5.0)?, 2000, 7)?;
    let found = run.minimize(|x| (x[0] - 3.0).hypot(x[1]))?;
    println!("{:.3?}", found.best);
    Ok(())
}
