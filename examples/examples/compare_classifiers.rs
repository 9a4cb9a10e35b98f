//! Compares pipelines on the word task, on equal seeds and rows.
//!
//! `cargo run --release -p evls-examples --example compare_classifiers -- wgan logistic`

use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use evls::Grader;
use evls::pipelines::{named, registry};
use evls_charts::{Chart, Series};
use evls_examples::{Study, macro_f1, spread};

#[derive(Parser)]
struct Arguments {
    /// Named pipelines
    #[arg(default_values = ["wgan", "weighted", "pso-mlp", "ga-threshold", "logistic", "naive-bayes"])]
    pipelines: Vec<String>,
    #[command(flatten)]
    study: Study,
}

fn main() -> Result<()> {
    let Arguments { pipelines, study } = Arguments::parse();
    let splits = study.splits()?;
    let mut all = Vec::new();
    println!("| Pipeline | Held-out macro-F1 | Seconds |\n|---|---|---|");
    for name in pipelines {
        let pipeline = named(&name)?.builder(&registry())?;
        let mut points = Vec::new();
        for (seed, train, test) in &splits {
            let start = Instant::now();
            let grader = Grader::fit(&pipeline.clone().seed(*seed), train)?;
            points.push((start.elapsed().as_secs_f64(), macro_f1(&grader, test)?));
        }
        println!(
            "| `{name}` | {} | {} |",
            spread(points.iter().map(|&(_, score)| score), 3),
            spread(points.iter().map(|&(seconds, _)| seconds), 1)
        );
        all.push(Series { name, points });
    }
    let chart =
        Chart { title: "One dot for each seed", x: "seconds to train", y: "held-out macro-F1" };
    study.save("compare_classifiers", &chart.dots(&all)?)
}
