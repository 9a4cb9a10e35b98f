//! What the examples on pairs of sentences share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls::core::metrics::pearson;
use evls_io::Sheet;
use evls_io::header::Names;
use evls_tutor::assess::{Comparison, PairModel};

/// Fits on one table of sentence pairs, and writes another back as CSV with `predicted`.
#[derive(Parser)]
struct Arguments {
    /// The pairs to fit on, with their labels
    train: PathBuf,
    /// The pairs to score. If they have labels, the agreement goes to standard error
    test: PathBuf,
    /// The seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Runs an example whose tables have these columns: two sentences, and a label.
pub fn run(task: Comparison, columns @ [first, second, label]: [Names; 3]) -> Result<()> {
    let arguments = Arguments::parse();
    let (train, test) =
        (Sheet::open(&arguments.train, &columns)?, Sheet::open(&arguments.test, &columns)?);
    let labels = |sheet: &Sheet| match task {
        Comparison::Entailment => {
            sheet.truths(label).map(|truths| truths.into_iter().map(f64::from).collect())
        }
        _ => sheet.numbers(label),
    };
    let sentences = train.texts(first)?.into_iter().zip(train.texts(second)?);
    let pairs: Vec<_> =
        sentences.zip(labels(&train)?).map(|((a, b), label)| (a, b, label)).collect();
    let said = PairModel::fit(task, &pairs, arguments.seed)?
        .predict(&test.texts(first)?, &test.texts(second)?)?;
    test.write_with(
        ["predicted"],
        said.iter().map(|&score| [(score as f32).to_string()]),
        std::io::stdout(),
    )?;
    match labels(&test) {
        Ok(truth) if task == Comparison::Entailment => {
            let right = truth.iter().zip(&said).filter(|(truth, said)| truth == said).count();
            eprintln!("Accuracy: {:.3}", right as f64 / truth.len() as f64);
        }
        Ok(truth) => eprintln!("Pearson: {:.3}", pearson(&truth, &said)?.unwrap_or(f64::NAN)),
        Err(_) => {}
    }
    Ok(())
}
