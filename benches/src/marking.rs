//! The models of sentence pairs, and the forecast of grades.

use anyhow::Result;
use evls::core::metrics::pearson;
use evls_assess::{Comparison, Forecast, Marker, Pair, PairModel};
use evls_io::Sheet;

use crate::{Figure, data};

/// Where a data set keeps the two sentences of a pair and their label.
struct Columns {
    first: usize,
    second: usize,
    label: usize,
}

const SIMILARITY_COLUMNS: Columns = Columns { first: 0, second: 1, label: 2 };
const ENTAILMENT_COLUMNS: Columns = Columns { first: 3, second: 4, label: 2 };
const TRANSLATION_COLUMNS: Columns = Columns { first: 2, second: 3, label: 4 };
const ENTAILMENT_FOLDS: usize = 5;

fn pairs<'r>(
    rows: impl IntoIterator<Item = &'r Vec<String>>,
    Columns { first, second, label }: Columns,
) -> Result<Vec<Pair<'r>>> {
    rows.into_iter().map(|row| Ok((&*row[first], &*row[second], row[label].parse()?))).collect()
}

/// The truth and the prediction for each test pair.
fn results(task: Comparison, train: &[Pair], test: &[Pair]) -> Result<Vec<(f64, f64)>> {
    let (firsts, seconds): (Vec<_>, Vec<_>) =
        test.iter().map(|&(first, second, _)| (first, second)).unzip();
    let predictions = PairModel::fit(task, train, 0)?.predict(&firsts, &seconds)?;
    Ok(test.iter().map(|&(_, _, truth)| truth).zip(predictions).collect())
}

/// Sentence similarity on the STS benchmark: `dev`, which is the part to tune on, or `test`.
pub fn similarity(part: &str) -> Result<Figure> {
    let train_rows = data::rows(&data::path("stsb/train.tsv")?)?;
    let train = pairs(&train_rows, SIMILARITY_COLUMNS)?;
    let test_rows = data::rows(&data::path(&format!("stsb/{part}.tsv"))?)?;
    let test = pairs(&test_rows, SIMILARITY_COLUMNS)?;
    let results = results(Comparison::Similarity, &train, &test)?;
    Ok(Figure::correlation(format!("STS-B {part}: Pearson"), &results, pearson))
}

/// Entailment on RTE-3 test, fitted on its dev part; or with `tuning`, five folds of that part.
pub fn entailment(tuning: bool) -> Result<Figure> {
    let dev_rows = data::rows(&data::path("rte/rte3_dev.tsv")?)?;
    let test_rows = data::rows(&data::path("rte/rte3_test.tsv")?)?;
    let dev = pairs(&dev_rows, ENTAILMENT_COLUMNS)?;
    let test = pairs(&test_rows, ENTAILMENT_COLUMNS)?;
    let (part, results) = if tuning {
        ("dev", cross_validate_entailment(&dev)?)
    } else {
        ("test", results(Comparison::Entailment, &dev, &test)?)
    };
    Ok(Figure::mean(format!("RTE-3 {part}: accuracy"), &results, |(truth, predicted)| {
        truth == predicted
    }))
}

/// The truth and the prediction for each pair, by a model fitted on the other folds.
fn cross_validate_entailment(pairs: &[Pair]) -> Result<Vec<(f64, f64)>> {
    let mut all = Vec::new();
    for fold in 0..ENTAILMENT_FOLDS {
        let mut train = Vec::new();
        let mut test = Vec::new();
        for (row, &pair) in pairs.iter().enumerate() {
            if row % ENTAILMENT_FOLDS == fold {
                test.push(pair);
            } else {
                train.push(pair);
            }
        }
        all.extend(results(Comparison::Entailment, &train, &test)?);
    }
    Ok(all)
}

/// One language pair of WMT17: by a model fitted on the others but Chinese, and by the shipped marker.
pub fn translation(language: &str) -> Result<[Figure; 2]> {
    let rows = data::rows(&data::path("wmt17-da/segments.tsv")?)?;
    let train = pairs(
        rows.iter().filter(|row| row[0] != language && row[0] != "zh-en"),
        TRANSLATION_COLUMNS,
    )?;
    let test = pairs(rows.iter().filter(|row| row[0] == language), TRANSLATION_COLUMNS)?;
    let marked: Result<Vec<_>> = test
        .iter()
        .map(|&(first, second, truth)| Ok((truth, Marker::english().mark(first, second)?.points())))
        .collect();
    Ok([
        Figure::correlation(
            format!("WMT17 {language}, fitted on other pairs: Pearson"),
            &results(Comparison::Translation, &train, &test)?,
            pearson,
        ),
        Figure::correlation(
            format!("WMT17 {language}, shipped marker: Pearson"),
            &marked?,
            pearson,
        ),
    ])
}

/// The RMSE of the forecast and of ridge regression over ten folds, with or without the earlier grades.
pub fn forecast(with_earlier: bool) -> Result<[Figure; 2]> {
    let sheet = Sheet::open(&data::path("uci-student/portuguese.tsv")?, &[&["g3"]])?;
    let grades = sheet.numbers(&["g3"])?;
    // The last columns are the earlier grades `g1` and `g2`, and the final grade `g3`.
    let end = sheet.column(&[if with_earlier { "g3" } else { "g1" }])?;
    let [network, ridge] = Forecast::cross_validate(&sheet.features(0..end)?, &grades, 10, 0)?;
    let with = if with_earlier { "with" } else { "without" };
    Ok([
        rmse(format!("Final grade {with} earlier ones, network: RMSE"), &network, &grades),
        rmse(format!("Final grade {with} earlier ones, ridge: RMSE"), &ridge, &grades),
    ])
}

/// The root of the mean squared error.
fn rmse(name: String, predictions: &[f64], truths: &[f64]) -> Figure {
    let squares: Vec<f64> = predictions
        .iter()
        .zip(truths)
        .map(|(predicted, truth)| (predicted - truth).powi(2))
        .collect();
    Figure::new(name, &squares, |squares| {
        (squares.iter().copied().sum::<f64>() / squares.len() as f64).sqrt()
    })
}
