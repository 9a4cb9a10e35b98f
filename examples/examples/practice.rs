//! Writes practice sentences for a word, in which every other word is at or below a level.
//!
//! `cargo run --release -p evls-examples --features neural --example practice -- SENTENCES WORD`

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls::{Cefr, Grader};
use evls_examples::neural::{Run, read, steps};
use evls_neural::{Generator, GeneratorShape, Sampling};

/// Trains a generator on your sentences, and prints new ones that use a word.
#[derive(Parser)]
struct Arguments {
    /// A sentence on each line
    sentences: PathBuf,
    /// The word, as the sentences have it
    word: String,
    /// The level of the other words
    #[arg(long, default_value = "A2")]
    level: Cefr,
    /// The most sentences to print
    #[arg(long, default_value_t = 5)]
    count: usize,
    #[command(flatten)]
    run: Run,
}

fn main() -> Result<()> {
    let Arguments { sentences, word, level, count, run } = Arguments::parse();
    let text = read(&sentences)?;
    let grader = Grader::english();
    let lines: Vec<&str> = text.lines().collect();
    let schedule = run.schedule("likelihood", steps(10.0, lines.len(), 64), 64, 8e-3)?;
    let generator =
        Generator::train(GeneratorShape::default(), &lines, &schedule, &run.context("likelihood"))?;

    // Alone, a word is graded in its commonest use. So each sentence is graded again, in context.
    let is_easy = |text: &str| {
        grader
            .words(text)
            .all(|one| one.cefr() <= Some(level) || one.text.eq_ignore_ascii_case(&word))
    };
    let sampling = Sampling { temperature: 0.7, required: Some(&word), allowed: Some(&is_easy) };
    let mut printed = std::collections::HashSet::new();
    let written = generator.sample(count.saturating_mul(4), &sampling, run.seed)?;
    for sentence in &written {
        if printed.len() == count {
            break;
        }
        if is_easy(sentence) && printed.insert(sentence) {
            println!("{sentence}");
        }
    }
    Ok(())
}
