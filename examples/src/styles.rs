//! The tables of the style-transfer examples, and how rewritings are scored.

use std::path::Path;

use anyhow::Result;
use evls_io::Sheet;
use evls_io::header::{CATEGORY, TEXT};
use evls_neural::bleu::corpus_bleu;
use evls_neural::{StyleClassifier, tokens};

use crate::neural::{Run, steps};

/// A table with `label` and `text`, and perhaps human rewritings in `ref0` to `ref3`.
pub fn open(path: &Path) -> Result<Sheet> {
    Ok(Sheet::open(path, &[TEXT, CATEGORY])?)
}

/// The label and the text of each row.
pub fn labelled(sheet: &Sheet) -> Result<Vec<(&str, &str)>> {
    // If neither kind of column is there, the error names the first.
    let labels =
        sheet.texts(&["label", "style"]).or_else(|error| sheet.texts(CATEGORY).or(Err(error)))?;
    Ok(labels.into_iter().zip(sheet.texts(TEXT)?).collect())
}

/// Trains the classifier that judges the rewritings.
pub fn judge(train: &[(&str, &str)], run: &Run) -> Result<StyleClassifier> {
    let schedule = run.schedule("judge", steps(1.0, train.len(), 128), 128, 4e-3)?;
    Ok(StyleClassifier::train(train, &schedule, &run.context("judge"))?)
}

/// The percentage of `written` that is in the other style, its BLEU against the originals, and its
/// BLEU against the human rewritings if there are any.
pub fn score(
    judge: &StyleClassifier,
    test: &Sheet,
    written: &[impl AsRef<str>],
) -> Result<(f64, f64, Option<f64>)> {
    let changed = labelled(test)?
        .iter()
        .zip(judge.classify(written))
        .filter(|((old, _), new)| old.to_lowercase() != *new)
        .count();
    let words: Vec<_> = written.iter().map(|sentence| tokens(sentence.as_ref())).collect();
    let bleu = |columns: &[usize]| {
        let references: Vec<_> = test
            .rows()
            .iter()
            .map(|row| columns.iter().map(|&column| tokens(row.cell(column))).collect())
            .collect();
        100.0 * corpus_bleu(words.iter().zip(references.iter().map(Vec::as_slice)))
    };
    let human: Vec<usize> =
        ["ref0", "ref1", "ref2", "ref3"].iter().filter_map(|name| test.find(&[name])).collect();
    let percent_changed = 100.0 * changed as f64 / written.len() as f64;
    let against_originals = bleu(&[test.column(TEXT)?]);
    let against_humans = if human.is_empty() { None } else { Some(bleu(&human)) };
    Ok((percent_changed, against_originals, against_humans))
}
