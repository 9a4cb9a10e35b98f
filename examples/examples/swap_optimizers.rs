//! Trains one small network on the word task with each optimizer, on equal budgets, seeds and rows.
//!
//! `cargo run --release -p evls-examples --example swap_optimizers -- pso cmaes`

use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use evls::Grader;
use evls::metaheur::{SwarmMlp, SwarmNetwork};
use evls::pipelines::{OPTIMIZERS, named, registry};
use evls_charts::{Chart, Series};
use evls_examples::{Study, macro_f1, median_curve, short_name, spread};

#[derive(Parser)]
struct Arguments {
    /// Names, each with any settings, as in "pso, topology = 'ring'"
    #[arg(default_values = OPTIMIZERS)]
    optimizers: Vec<String>,
    #[command(flatten)]
    study: Study,
}

fn main() -> Result<()> {
    let Arguments { optimizers, study } = Arguments::parse();
    let splits = study.splits()?;
    let mut curves = Vec::new();
    println!("| Optimizer | Training loss | Held-out macro-F1 | Seconds |\n|---|---|---|---|");
    for optimizer in optimizers {
        let mut spec = named("pso-mlp")?;
        // The one line that differs. In Rust it is `.optimizer(CmaEs::default())`.
        spec.optimizer = Some(optimizer.parse()?);
        let mut runs = Vec::new();
        let mut scores = Vec::new();
        let mut times = Vec::new();
        for (seed, train, test) in &splits {
            let start = Instant::now();
            let grader = Grader::fit(&spec.builder(&registry())?.seed(*seed), train)?;
            times.push(start.elapsed().as_secs_f64());
            scores.push(macro_f1(&grader, test)?);
            let network = grader.pipeline().stage::<SwarmNetwork>().context("no network")?;
            runs.push(network.improvements().to_vec());
        }
        let losses = spread(runs.iter().filter_map(|run| run.last()).map(|&(_, loss)| loss), 3);
        println!("| `{optimizer}` | {losses} | {} | {} |", spread(scores, 3), spread(times, 1));
        curves.push(Series {
            name: short_name(&optimizer),
            points: median_curve(&runs, SwarmMlp::default().budget),
        });
    }
    let chart = Chart {
        title: "One network, trained by each optimizer",
        x: "evaluations",
        y: "training loss (median)",
    };
    study.save("swap_optimizers", &chart.lines(&curves)?)
}
