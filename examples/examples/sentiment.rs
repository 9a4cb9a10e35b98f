//! The sentiment task of the soft-computing article: TF-IDF, scaling, and two classifiers.
//!
//! `cargo run --release -p evls-examples --example sentiment -- reviews.tsv`

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use evls::baselines::Logistic;
use evls::core::validation::{Fold, folds};
use evls::core::{Documents, MinMax, Select, ZScore};
use evls::metaheur::GaThreshold;
use evls::nlp::documents::{Tf, TfIdf};
use evls::{Pipeline, Targets, Training};
use evls_examples::spread;
use evls_io::Sheet;
use evls_io::header::TEXT;

/// Cross-validates classifiers of positive and negative texts.
#[derive(Parser)]
struct Arguments {
    /// A table with `text`, `label` (1 or 0), and optionally `fold`. Without it there are ten folds
    table: PathBuf,
}

/// A fold for each distinct number, which tests on the rows that have that number.
fn given_folds(numbers: &[f64]) -> Vec<Fold> {
    let mut distinct = numbers.to_vec();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    let split = |fold| (0..numbers.len()).partition(|&row| numbers[row] == fold);
    distinct.into_iter().map(split).map(|(test, train)| Fold { train, test }).collect()
}

fn main() -> Result<()> {
    let sheet = Sheet::open(&Arguments::parse().table, &[TEXT, &["label"]])?;
    let labels: Vec<usize> = sheet.truths(&["label"])?.into_iter().map(usize::from).collect();
    let targets = Targets::classes(["negative", "positive"], labels.iter().copied())?;
    let data = Training::labelled(Documents::from_iter(sheet.texts(TEXT)?), targets)?;
    let folds = match sheet.find(&["fold"]) {
        Some(_) => given_folds(&sheet.numbers(&["fold"])?),
        None => folds(&data, 10, 0)?,
    };
    let tfidf = TfIdf { ngrams: (1, 2), tf: Tf::Log, max_terms: Some(20_000), ..TfIdf::default() };
    let start = Pipeline::builder().features(tfidf);
    let contestants = [
        (
            "min-max, linfa's logistic regression",
            start
                .clone()
                .preprocess(MinMax::default())
                .classifier(Logistic { penalty: 1.0, steps: 30 }),
        ),
        (
            "100 selected terms, z-score, GA threshold",
            start
                .preprocess(Select { keep: 100, ..Select::default() })
                .preprocess(ZScore::default())
                .classifier(GaThreshold::default()),
        ),
    ];
    println!("| After TF-IDF | Accuracy over {} folds, % |\n|---|---|", folds.len());
    for (name, pipeline) in contestants {
        let mut accuracies = Vec::new();
        for Fold { train, test } in &folds {
            let fitted = pipeline.fit(&data.select(train))?;
            let predicted = fitted.predict(data.select(test).rows())?.labels().unwrap_or_default();
            let right = test.iter().zip(predicted).filter(|&(&row, label)| labels[row] == label);
            accuracies.push(100.0 * right.count() as f64 / test.len() as f64);
        }
        println!("| {name} | {} |", spread(accuracies, 1));
    }
    Ok(())
}
