//! Runs the optimizers, and argmin's PSO and the cmaes crate, on the 24 BBOB functions.
//!
//! BBOB (black-box optimization benchmarking) is the standard test suite for such optimizers.

use std::cell::RefCell;
use std::time::Instant;

use anyhow::{Context, Result};
use argmin::core::{CostFunction, Executor};
use argmin::solver::particleswarm::ParticleSwarm;
use clap::Parser;
use coco_rs::suite::{Name, Suite};
use evls::core::search::{Run, Space};
use evls::core::{StageSpec, seeded};
use evls::pipelines::{OPTIMIZERS, registry};
use evls_benches::Figure;
use rand::Rng;
use rand09::SeedableRng;

const DIMENSIONS: usize = 10;
/// The evaluations that one run may spend.
const BUDGET: usize = 10_000;
/// The errors to get below, from 100 down to 1e-8, at five to each power of ten.
const TARGETS: u32 = 51;
/// The size of argmin's swarm.
const PARTICLES: usize = 40;

/// Prints the mean share of 51 targets, from 100 down to 1e-8, that each optimizer reaches.
#[derive(Parser)]
struct Arguments {
    /// Optimizers, such as `pso, population = 20`; also `argmin-pso` and `cmaes-crate` [default: all]
    optimizers: Vec<String>,
    /// The instances of each function. Defaults were chosen on 6-20
    #[arg(long, default_value = "1-5")]
    instances: String,
    /// The runs on each instance
    #[arg(long, default_value_t = 10)]
    seeds: u64,
}

type Cost<'a> = &'a mut dyn FnMut(&[f64]) -> f64;

struct ForArgmin<'a>(RefCell<Cost<'a>>);

impl CostFunction for ForArgmin<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, x: &Vec<f64>) -> Result<f64> {
        Ok(self.0.borrow_mut()(x))
    }
}

/// The cmaes crate as its authors advise for BBOB: unbounded, and twice the population each restart.
fn cmaes_crate(cost: Cost, seed: u64) -> Result<()> {
    let mut rng = seeded(seed);
    let mut spent = 0;
    let mut population = 10;
    while spent < BUDGET {
        let start: Vec<f64> = (0..DIMENSIONS).map(|_| rng.gen_range(-4.0..4.0)).collect();
        let options =
            cmaes::CMAESOptions::new(start, 2.0).population_size(population).seed(rng.r#gen());
        let built = options
            .max_function_evals(BUDGET - spent)
            .build(|x: &cmaes::DVector<f64>| cost(x.as_slice()));
        let mut run = built.map_err(|cause| anyhow::anyhow!("{cause:?}"))?;
        run.run();
        spent += run.function_evals();
        population *= 2;
    }
    Ok(())
}

fn argmin_pso(cost: Cost, seed: u64) -> Result<()> {
    let bounds = (vec![-5.0; DIMENSIONS], vec![5.0; DIMENSIONS]);
    let swarm = ParticleSwarm::new(bounds, PARTICLES)
        .with_rng_generator(rand09::rngs::StdRng::seed_from_u64(seed));
    let executor = Executor::new(ForArgmin(RefCell::new(cost)), swarm).timer(false);
    // Placing the swarm costs as much as one iteration.
    let iterations = (BUDGET / PARTICLES - 1) as u64;
    executor.configure(|state| state.max_iters(iterations)).run()?;
    Ok(())
}

fn minimize(optimizer: &str, cost: Cost, seed: u64) -> Result<()> {
    match optimizer {
        "cmaes-crate" => cmaes_crate(cost, seed),
        "argmin-pso" => argmin_pso(cost, seed),
        ours => {
            let optimizer = ours.parse::<StageSpec>()?.optimizer(&registry())?;
            let space = Space::cube(DIMENSIONS, -5.0, 5.0)?;
            Run::new(&*optimizer, &space, BUDGET as u64, seed)?.minimize(cost)?;
            Ok(())
        }
    }
}

/// The share of targets reached over all the problems, with seeds that follow from `seed`.
fn share(optimizer: &str, instances: &str, seed: u64) -> Result<f64> {
    let instances = format!("instances: {instances}");
    let options = format!("dimensions: {DIMENSIONS}");
    let mut suite =
        Suite::new(Name::Bbob, &instances, &options).context("there are no such instances")?;
    let mut rng = seeded(seed);
    let mut problems = 0;
    let mut reached = 0;
    while let Some(mut problem) = suite.next_problem(None) {
        let mut best = f64::INFINITY;
        let mut spent = 0;
        let mut cost = |x: &[f64]| {
            let mut value = [0.0];
            problem.evaluate_function(x, &mut value);
            spent += 1;
            if spent <= BUDGET {
                best = best.min(value[0]);
            }
            value[0]
        };
        minimize(optimizer, &mut cost, rng.r#gen())?;
        problems += 1;
        let error = best - problem.best_value();
        reached +=
            (0..TARGETS).filter(|&step| error <= 10_f64.powf(2.0 - f64::from(step) / 5.0)).count();
    }
    Ok(reached as f64 / f64::from(TARGETS * problems))
}

fn cheap_cost(point: &[f64]) -> f64 {
    point.iter().zip(1..).map(|(x, k)| f64::from(k * k) * (x - 1.0).abs()).sum()
}

/// The optimizer's own time, taken on a function that costs next to nothing.
fn nanoseconds_each(optimizer: &str) -> Result<f64> {
    let mut least = f64::MAX;
    for seed in 0..20 {
        let start = Instant::now();
        minimize(optimizer, &mut cheap_cost, seed)?;
        least = least.min(start.elapsed().as_secs_f64());
    }
    Ok(least * 1e9 / BUDGET as f64)
}

fn main() -> Result<()> {
    let Arguments { mut optimizers, instances, seeds } = Arguments::parse();
    coco_rs::LogLevel::Warning.set();
    if optimizers.is_empty() {
        optimizers
            .extend(OPTIMIZERS.into_iter().chain(["argmin-pso", "cmaes-crate"]).map(String::from));
    }
    println!(
        "| Optimizer | Share | 95% interval | Seeds | Own ns an evaluation |\n|---|---|---|---|---|"
    );
    for optimizer in &optimizers {
        let shares = (0..seeds)
            .map(|seed| share(optimizer, &instances, seed))
            .collect::<Result<Vec<_>>>()?;
        let figure = Figure::mean(format!("`{optimizer}`"), &shares, |&share| share);
        println!("{figure} {:.0} |", nanoseconds_each(optimizer)?);
    }
    Ok(())
}
