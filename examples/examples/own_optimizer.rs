//! An optimizer of your own: a hill climber. It passes the contract, and fits anywhere one can.

use evls::core::search::{Run, Search, Space, ranked_costs, require_budget};
use evls::core::{Config, Optimizer, Result, check, seeded};
use rand::Rng;

#[derive(Debug)]
struct Climber;

struct Climb {
    space: Space,
    rng: evls::core::Rng,
    best: (f64, Vec<f64>),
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
        let (space, mut rng) = (space.clone(), seeded(seed));
        let best = (f64::INFINITY, space.sample(&mut rng));
        Ok(Box::new(Climb { space, rng, best, tried: Vec::new() }))
    }
}

impl Search for Climb {
    fn ask(&mut self) -> Vec<Vec<f64>> {
        let (aim, step) = (self.space.sample(&mut self.rng), self.rng.r#gen::<f64>().powi(4));
        self.tried = self.best.1.iter().zip(aim).map(|(x, aim)| x + step * (aim - x)).collect();
        vec![self.tried.clone()]
    }
    fn tell(&mut self, costs: &[f64]) -> Result<()> {
        let better = ranked_costs("climber", costs, 1)?.find(|&cost| cost <= self.best.0);
        better.inspect(|&cost| self.best = (cost, self.tried.clone()));
        Ok(())
    }
}

fn main() -> Result<()> {
    check::optimizer(&Climber)?;
    let run = Run::new(&Climber, &Space::cube(2, -5.0, 5.0)?, 2000, 7)?;
    run.minimize(|x| (x[0] - 3.0).hypot(x[1])).map(|found| println!("{:.3?}", found.best))
}
