//! The models of sentence pairs, and the forecast of grades.

use anyhow::Result;
use evls::core::metrics::pearson;
use evls_io::Sheet;
use evls_tutor::assess::{Comparison, Forecast, Marker, Pair, PairModel};

use crate::{Figure, data};

fn pairs<'r>(
    rows: impl IntoIterator<Item = &'r Vec<String>>,
    [first, second, label]: [usize; 3],
) -> Result<Vec<Pair<'r>>> {
    rows.into_iter().map(|row| Ok((&*row[first], &*row[second], row[label].parse()?))).collect()
}

/// The truth and the prediction for each test pair.
fn results(task: Comparison, train: &[Pair], test: &[Pair]) -> Result<Vec<(f64, f64)>> {
    let (firsts, seconds): (Vec<_>, Vec<_>) = test.iter().map(|pair| (pair.0, pair.1)).unzip();
    Ok(test
        .iter()
        .map(|pair| pair.2)
        .zip(PairModel::fit(task, train, 0)?.predict(&firsts, &seconds)?)
        .collect())
}

/// STS-B: `dev`, which is the part to tune on, or `test`.
pub fn similarity(part: &str) -> Result<Figure> {
    let [train, test] =
        ["train", part].map(|part| data::rows(&data::path(&format!("stsb/{part}.tsv"))?));
    let results =
        results(Comparison::Similarity, &pairs(&train?, [0, 1, 2])?, &pairs(&test?, [0, 1, 2])?)?;
    Ok(Figure::correlation(format!("STS-B {part}: Pearson"), &results, pearson))
}

/// RTE-3 test, fitted on its dev part; or with `tuning`, five folds of that part.
pub fn entailment(tuning: bool) -> Result<Figure> {
    let [dev, test] =
        ["dev", "test"].map(|part| data::rows(&data::path(&format!("rte/rte3_{part}.tsv"))?));
    let (dev, test) = (dev?, test?);
    let (dev, test, mut all) = (pairs(&dev, [3, 4, 2])?, pairs(&test, [3, 4, 2])?, Vec::new());
    for fold in 0..if tuning { 5 } else { 1 } {
        let part = |is_held: bool| {
            (0..dev.len())
                .filter(|row| (row % 5 == fold) == is_held)
                .map(|row| dev[row])
                .collect::<Vec<_>>()
        };
        all.extend(if tuning {
            results(Comparison::Entailment, &part(false), &part(true))
        } else {
            results(Comparison::Entailment, &dev, &test)
        }?);
    }
    Ok(Figure::mean(
        format!("RTE-3 {}: accuracy", if tuning { "dev" } else { "test" }),
        &all,
        |(truth, said)| truth == said,
    ))
}

/// One language pair of WMT17: by a model fitted on the others but Chinese, and by the shipped marker.
pub fn translation(language: &str) -> Result<[Figure; 2]> {
    let rows = data::rows(&data::path("wmt17-da/segments.tsv")?)?;
    let train =
        pairs(rows.iter().filter(|row| row[0] != language && row[0] != "zh-en"), [2, 3, 4])?;
    let test = pairs(rows.iter().filter(|row| row[0] == language), [2, 3, 4])?;
    let marked: Result<Vec<_>> = test
        .iter()
        .map(|pair| Ok((pair.2, Marker::english().mark(pair.0, pair.1)?.points())))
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
    let (grades, end) =
        (sheet.numbers(&["g3"])?, sheet.column(&[if with_earlier { "g3" } else { "g1" }])?);
    let mut names = ["network", "ridge"].into_iter();
    Ok(Forecast::cross_validate(&sheet.features(0..end)?, &grades, 10, 0)?.map(|said| {
        let squares: Vec<f64> =
            said.iter().zip(&grades).map(|(said, truth)| (said - truth).powi(2)).collect();
        let name = format!(
            "Final grade {} earlier ones, {}: RMSE",
            if with_earlier { "with" } else { "without" },
            names.next().unwrap_or("")
        );
        Figure::new(name, &squares, |squares| {
            (squares.iter().copied().sum::<f64>() / squares.len() as f64).sqrt()
        })
    }))
}
