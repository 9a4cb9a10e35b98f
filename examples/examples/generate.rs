//! Trains the four generators, and plots quality against diversity over sampling temperatures.
//!
//! `cargo run --release -p evls-examples --features neural --example generate -- TRAIN [TEST]`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls_charts::{Chart, Series};
use evls_examples::neural::{Run, read, steps};
use evls_neural::bleu::References;
use evls_neural::{Adversary, Generator, GeneratorShape, Sampling, tokens};
use rayon::prelude::*;

/// Prints BLEU-4, self-BLEU-4 and the share of copies for each generator and temperature.
#[derive(Parser)]
struct Arguments {
    /// A sentence on each line
    train: PathBuf,
    /// The references for BLEU [default: the training sentences]
    test: Option<PathBuf>,
    /// The passes by likelihood
    #[arg(long, default_value_t = 10.0)]
    epochs: f64,
    /// The steps against each adversary
    #[arg(long, default_value_t = 400)]
    adversarial_steps: usize,
    /// The sentences that are scored. Self-BLEU rises with their number
    #[arg(long, default_value_t = 10_000)]
    samples: usize,
    /// Where to write the chart
    #[arg(long, default_value = "generate.svg")]
    svg: PathBuf,
    #[command(flatten)]
    run: Run,
}

const TEMPERATURES: [f32; 5] = [0.7, 0.8, 0.9, 1.0, 1.1];

/// How good a set of written sentences is.
struct Scores {
    bleu: f64,
    self_bleu: f64,
    percent_copied: f64,
}

fn score(written: &[String], references: &References, seen: &HashSet<Vec<String>>) -> Scores {
    let sentences: Vec<_> = written.iter().map(|sentence| tokens(sentence)).collect();
    let count = sentences.len() as f64;
    let copies = sentences.iter().filter(|&sentence| seen.contains(sentence)).count();
    Scores {
        bleu: sentences.iter().map(|sentence| references.bleu(sentence)).sum::<f64>() / count,
        self_bleu: References::new(&sentences).self_bleu(),
        percent_copied: 100.0 * copies as f64 / count,
    }
}

fn main() -> Result<()> {
    let Arguments { train, test, epochs, adversarial_steps, samples, svg, run } =
        Arguments::parse();
    let text = read(&train)?;
    let real: Vec<_> = read(test.as_ref().unwrap_or(&train))?.lines().map(tokens).collect();
    let sentences: Vec<&str> = text.lines().collect();
    let seen: HashSet<_> = text.lines().map(tokens).collect();
    let references = References::new(&real);
    let schedule = run.schedule("likelihood", steps(epochs, sentences.len(), 64), 64, 8e-3)?;
    let plain = Generator::train(
        GeneratorShape::default(),
        &sentences,
        &schedule,
        &run.context("likelihood"),
    )?;

    // One line of the chart, and its rows of the table.
    let study = |adversary: Option<Adversary>| -> Result<(Series, String)> {
        let name = match adversary {
            Some(kind) => format!("{kind:?}").replace("Gan", "GAN"),
            None => "Likelihood".to_owned(),
        };
        let schedule = run.schedule(&name, adversarial_steps, 32, 5e-4)?;
        let mut generator = plain.clone();
        if let Some(kind) = adversary {
            generator =
                generator.train_against(kind, &sentences, &schedule, &run.context(&name))?;
        }
        let mut points = Vec::new();
        let mut rows = String::new();
        for temperature in TEMPERATURES {
            let sampling = Sampling { temperature, ..Sampling::default() };
            let written = generator.sample(samples, &sampling, run.seed)?;
            let Scores { bleu, self_bleu, percent_copied } = score(&written, &references, &seen);
            let first = written.first().map_or("", String::as_str);
            rows += &format!(
                "| {name} | {temperature} | {bleu:.3} | {self_bleu:.3} | {percent_copied:.1}% | {first} |\n"
            );
            points.push((self_bleu, bleu));
        }
        Ok((Series { name, points }, rows))
    };
    let all = [None, Some(Adversary::SeqGan), Some(Adversary::RankGan), Some(Adversary::LeakGan)];
    let results: Vec<_> = all.into_par_iter().with_max_len(1).map(study).collect::<Result<_>>()?;
    let (series, rows): (Vec<_>, String) = results.into_iter().unzip();
    print!(
        "| Generator | Temperature | BLEU-4 | Self-BLEU-4 | Copied | A sample |\n|---|---|---|---|---|---|\n{rows}"
    );
    let chart = Chart {
        title: "Quality against diversity",
        x: "Self-BLEU-4 (lower is more varied)",
        y: "BLEU-4",
    };
    Ok(std::fs::write(svg, chart.lines(&series)?)?)
}
