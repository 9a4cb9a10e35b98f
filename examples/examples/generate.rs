//! Trains the four generators, and plots quality against diversity over sampling temperatures.
//!
//! `cargo run --release -p evls-examples --features neural --example generate -- TRAIN [TEST]`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls_examples::neural::{Run, read, steps};
use evls_io::chart::{Chart, Series};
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

fn main() -> Result<()> {
    let Arguments { train, test, epochs, adversarial_steps, samples, svg, run } =
        Arguments::parse();
    let (text, real) = (
        read(&train)?,
        read(test.as_ref().unwrap_or(&train))?.lines().map(tokens).collect::<Vec<_>>(),
    );
    let sentences: Vec<&str> = text.lines().collect();
    let (seen, references): (HashSet<_>, _) =
        (text.lines().map(tokens).collect(), References::new(&real));
    let schedule = run.schedule("likelihood", steps(epochs, sentences.len(), 64), 64, 8e-3)?;
    let plain = Generator::train(
        GeneratorShape::default(),
        &sentences,
        &schedule,
        &run.context("likelihood"),
    )?;

    let study = |adversary: Option<Adversary>| -> Result<(Series, String)> {
        let name =
            adversary.map_or("Likelihood".into(), |kind| format!("{kind:?}").replace("Gan", "GAN"));
        let schedule = run.schedule(&name, adversarial_steps, 32, 5e-4)?;
        let generator = adversary.into_iter().try_fold(plain.clone(), |start, kind| {
            start.train_against(kind, &sentences, &schedule, &run.context(&name))
        })?;
        let (mut points, mut rows) = (Vec::new(), String::new());
        for temperature in TEMPERATURES {
            let written = generator.sample(
                samples,
                &Sampling { temperature, ..Sampling::default() },
                run.seed,
            )?;
            let words: Vec<_> = written.iter().map(|sentence| tokens(sentence)).collect();
            let quality =
                words.iter().map(|one| references.bleu(one)).sum::<f64>() / samples as f64;
            let (likeness, copies) = (
                References::new(&words).self_bleu(),
                words.iter().filter(|one| seen.contains(*one)).count(),
            );
            let (share, first) = (
                100.0 * copies as f64 / samples as f64,
                written.first().map_or("", String::as_str),
            );
            rows += &format!(
                "| {name} | {temperature} | {quality:.3} | {likeness:.3} | {share:.1}% | {first} |\n"
            );
            points.push((likeness, quality));
        }
        Ok((Series { name, points }, rows))
    };
    let all = [None, Some(Adversary::SeqGan), Some(Adversary::RankGan), Some(Adversary::LeakGan)];
    let (series, rows): (Vec<_>, String) = all
        .into_par_iter()
        .with_max_len(1)
        .map(study)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .unzip();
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
