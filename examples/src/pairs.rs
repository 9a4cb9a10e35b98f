//! What the examples on pairs of sentences share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls::core::metrics::pearson;
use evls_assess::{Comparison, PairModel};
use evls_io::Sheet;
use evls_io::header::Names;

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
pub fn run(task: Comparison, columns: [Names; 3]) -> Result<()> {
    let [first, second, label] = columns;
    let arguments = Arguments::parse();
    let train = Sheet::open(&arguments.train, &columns)?;
    let test = Sheet::open(&arguments.test, &columns)?;
    let labels = |sheet: &Sheet| match task {
        Comparison::Entailment => {
            sheet.truths(label).map(|truths| truths.into_iter().map(f64::from).collect())
        }
        _ => sheet.numbers(label),
    };
    let sentences = train.texts(first)?.into_iter().zip(train.texts(second)?);
    let pairs: Vec<_> =
        sentences.zip(labels(&train)?).map(|((a, b), label)| (a, b, label)).collect();
    let model = PairModel::fit(task, &pairs, arguments.seed)?;
    let predicted = model.predict(&test.texts(first)?, &test.texts(second)?)?;
    test.write_with(
        ["predicted"],
        predicted.iter().map(|&score| [(score as f32).to_string()]),
        std::io::stdout(),
    )?;
    // The test table need not have labels.
    let Ok(truth) = labels(&test) else { return Ok(()) };
    if task == Comparison::Entailment {
        let right =
            truth.iter().zip(&predicted).filter(|(truth, predicted)| truth == predicted).count();
        eprintln!("Accuracy: {:.3}", right as f64 / truth.len() as f64);
    } else {
        eprintln!("Pearson: {:.3}", pearson(&truth, &predicted)?.unwrap_or(f64::NAN));
    }
    Ok(())
}
