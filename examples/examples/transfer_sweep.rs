//! Sweeps the weight of the critics, and plots the change of style against the content that is kept.
//!
//! `cargo run --release -p evls-examples --features neural --example transfer_sweep -- TRAIN DEV`

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls_charts::{Chart, Series};
use evls_examples::neural::{Run, steps};
use evls_examples::styles::{judge, labelled, open, score};
use evls_neural::{Transfer, TransferSettings};
use rayon::prelude::*;

/// Trains one model without critics, and then trains on from it with each weight.
#[derive(Parser)]
struct Arguments {
    /// A table with `label` and `text`, in two styles
    train: PathBuf,
    /// The sentences to rewrite, in the same form
    dev: PathBuf,
    /// The weights
    #[arg(long, value_delimiter = ',', default_value = "0,5,50,500")]
    weights: Vec<f32>,
    /// Where to write the chart
    #[arg(long, default_value = "transfer_sweep.svg")]
    svg: PathBuf,
    #[command(flatten)]
    run: Run,
}

fn main() -> Result<()> {
    let Arguments { train, dev, weights, svg, run } = Arguments::parse();
    let train = open(&train)?;
    let dev = open(&dev)?;
    let sentences = labelled(&train)?;
    let asked = labelled(&dev)?;
    let settings = TransferSettings { adversarial: 0.0, ..TransferSettings::default() };
    let schedule = run.schedule("start", steps(1.0, sentences.len(), 128), 128, 5e-3)?;
    let (start, judge) = rayon::join(
        || Transfer::train(settings, &sentences, &schedule, &run.context("start")),
        || judge(&sentences, &run),
    );
    let start = start?;
    let judge = judge?;
    let study = |&weight: &f32| -> Result<Series> {
        let name = format!("weight {weight}");
        let schedule = run.schedule(&name, steps(0.25, sentences.len(), 128), 128, 2e-3)?;
        let transfer =
            start.clone().train_further(weight, &sentences, &schedule, &run.context(&name))?;
        let mut points = Vec::new();
        for gaps in 2..=5 {
            let (accuracy, kept, _) = score(&judge, &dev, &transfer.rewrite(&asked, gaps)?)?;
            points.push((kept, accuracy));
        }
        Ok(Series { name, points })
    };
    let series: Vec<Series> = weights.par_iter().map(study).collect::<Result<_>>()?;
    println!(
        "| Accuracy and BLEU with the original | Up to 2 gaps | 3 | 4 | 5 |\n|---|---|---|---|---|"
    );
    for Series { name, points } in &series {
        let cells: String =
            points.iter().map(|(kept, accuracy)| format!(" {accuracy:.1}%, {kept:.1} |")).collect();
        println!("| {name} |{cells}");
    }
    let chart = Chart {
        title: "Style against content, with up to two to five gaps",
        x: "BLEU with the original",
        y: "In the other style, %",
    };
    Ok(std::fs::write(svg, chart.lines(&series)?)?)
}
