//! Rewrites sentences into the other of two styles.
//!
//! `cargo run --release -p evls-examples --features neural --example transfer -- TRAIN TEST`

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls_examples::neural::{Run, steps};
use evls_examples::styles::{judge, labelled, open, score};
use evls_io::Sheet;
use evls_neural::{Transfer, TransferSettings};

/// Writes TEST back as CSV with `predicted`, and its scores to standard error.
#[derive(Parser)]
struct Arguments {
    /// A table with `label` and `text`, in two styles
    train: PathBuf,
    /// The sentences to rewrite, in the same form
    test: PathBuf,
    /// The passes over the training sentences
    #[arg(long, default_value_t = 3.0)]
    epochs: f64,
    /// The weight of the critics
    #[arg(long, default_value_t = TransferSettings::default().adversarial)]
    adversarial: f32,
    /// The most words of a sentence that may change
    #[arg(long, default_value_t = 4)]
    gaps: usize,
    /// Other systems' rewritings of TEST to score too: `row`, and a column for each
    #[arg(long)]
    published: Option<PathBuf>,
    #[command(flatten)]
    run: Run,
}

fn main() -> Result<()> {
    let Arguments { train, test, epochs, adversarial, gaps, published, run } = Arguments::parse();
    let train = open(&train)?;
    let test = open(&test)?;
    let published = published.map(|path| Sheet::open(&path, &[&["row"]])).transpose()?;
    let sentences = labelled(&train)?;
    let asked = labelled(&test)?;
    let settings = TransferSettings { adversarial, ..TransferSettings::default() };
    let schedule = run.schedule("transfer", steps(epochs, sentences.len(), 128), 128, 5e-3)?;
    let (transfer, judge) = rayon::join(
        || Transfer::train(settings, &sentences, &schedule, &run.context("transfer")),
        || judge(&sentences, &run),
    );
    let written = transfer?.rewrite(&asked, gaps)?;
    let judge = judge?;
    test.write_with(
        ["predicted"],
        written.iter().map(|sentence| [sentence.clone()]),
        std::io::stdout(),
    )?;

    let mut systems = vec![
        ("evls", written.iter().map(String::as_str).collect()),
        ("Unchanged", asked.iter().map(|&(_, text)| text).collect::<Vec<_>>()),
    ];
    if let Some(sheet) = &published {
        for (column, name) in sheet.header().iter().enumerate().skip(1) {
            let rewritings = sheet.rows().iter().map(|row| row.cell(column)).collect();
            systems.push((name, rewritings));
        }
    }
    eprintln!(
        "| System | In the other style, % | BLEU with the original | BLEU with people's |\n|---|---|---|---|"
    );
    for (name, sentences) in systems {
        let (accuracy, kept, bleu) = score(&judge, &test, &sentences)?;
        eprintln!(
            "| {name} | {accuracy:.1} | {kept:.1} | {} |",
            bleu.map_or(String::new(), |bleu| format!("{bleu:.1}"))
        );
    }
    Ok(())
}
