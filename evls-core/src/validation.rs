//! Cross-validation that keeps each group of rows on one side of every split.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use crate::{Batch, Error, PipelineBuilder, Predictions, Result, Training, seeded};

/// One split of a data set, as row numbers in rising order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fold {
    /// The rows to fit on.
    pub train: Vec<usize>,
    /// The rows that are held out.
    pub test: Vec<usize>,
}

/// Splits `data` into `count` folds of about one size. Each row is held out once.
///
/// ```
/// use evls_core::{Training, Words, validation::folds};
///
/// let data = Training::new(Words::from_iter(["run", "walk", "Run"])).grouped_by_word();
/// assert!(folds(&data, 2, 7)?.iter().any(|fold| fold.test == [0, 2]));
/// # Ok::<(), evls_core::Error>(())
/// ```
pub fn folds<D: Batch>(data: &Training<D>, count: usize, seed: u64) -> Result<Vec<Fold>> {
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for row in 0..data.len() {
        groups.entry(data.group(row)).or_default().push(row);
    }
    if count < 2 || count > groups.len() {
        let problem = format!(
            "cannot make {count} folds of {} distinct words or groups; there must be at least 2 \
             folds, and a word for each",
            groups.len()
        );
        return Err(Error::data("cross-validation", problem));
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.shuffle(&mut seeded(seed));
    let mut sizes = vec![0; count];
    let mut fold_of = vec![0; data.len()];
    for group in groups {
        let smallest = (0..count).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
        sizes[smallest] += group.len();
        for row in group {
            fold_of[row] = smallest;
        }
    }
    let split = |fold| {
        let (test, train) = (0..data.len()).partition(|&row| fold_of[row] == fold);
        Fold { train, test }
    };
    Ok((0..count).map(split).collect())
}

/// Predicts each row with a pipeline that was fitted without its group. Rows keep their order.
pub fn cross_validate<D: Batch>(
    pipeline: &PipelineBuilder,
    data: &Training<D>,
    count: usize,
) -> Result<Predictions> {
    let folds = folds(data, count, pipeline.context().seed_for("folds", 0))?;
    let mut parts = Vec::new();
    for fold in &folds {
        let fitted = pipeline.fit(&data.select(&fold.train))?;
        parts.push(fitted.predict(&data.rows().select(&fold.test))?);
    }
    // The predictions come fold by fold, so find where each row is among them.
    let mut places = vec![0; data.len()];
    for (place, &row) in folds.iter().flat_map(|fold| &fold.test).enumerate() {
        places[row] = place;
    }
    Ok(Predictions::stack(&parts)?.select(&places))
}
