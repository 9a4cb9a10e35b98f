//! The data set that a stage is fitted on.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::Arc;

use super::{Batch, Targets, Words, number_key, pick};
use crate::{Error, Result, seeded};

/// A data set: a batch, with optional targets, weights and groups.
///
/// ```
/// use evls_core::{Targets, Training, Words};
///
/// let words = Words::from_iter(["cat", "cat", "wan"]);
/// let data = Training::labelled(words, Targets::scores([0.1, 0.1, 0.9])?)?;
/// assert_eq!(data.without_duplicates().len(), 2);
/// assert_eq!(data.subsample(1, 7).len(), 1);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Training<D> {
    pub(crate) rows: Arc<D>,
    targets: Option<Targets>,
    weights: Option<Vec<f64>>,
    groups: Option<Vec<usize>>,
}

impl<D> Training<D> {
    /// The rows.
    pub fn rows(&self) -> &D {
        &self.rows
    }

    /// The targets, if there are any.
    pub fn targets(&self) -> Option<&Targets> {
        self.targets.as_ref()
    }

    /// The weight of a row: 1 unless weights were given.
    pub fn weight(&self, row: usize) -> f64 {
        self.weights.as_ref().and_then(|weights| weights.get(row)).copied().unwrap_or(1.0)
    }

    /// The group of a row: one of its own unless groups were given.
    pub fn group(&self, row: usize) -> usize {
        self.groups.as_ref().and_then(|groups| groups.get(row)).copied().unwrap_or(row)
    }

    /// The same targets, weights and groups beside other rows, which must be as many.
    pub(crate) fn with_rows<E>(&self, rows: Arc<E>) -> Training<E> {
        let Self { targets, weights, groups, .. } = self;
        Training {
            rows,
            targets: targets.clone(),
            weights: weights.clone(),
            groups: groups.clone(),
        }
    }
}

impl<D: Batch> Training<D> {
    /// Rows without targets.
    pub fn new(rows: D) -> Self {
        Self { rows: Arc::new(rows), targets: None, weights: None, groups: None }
    }

    /// Rows with a target for each.
    pub fn labelled(rows: D, targets: Targets) -> Result<Self> {
        let data = Self::new(rows);
        data.require_one_each("targets", targets.values().len())?;
        Ok(Self { targets: Some(targets), ..data })
    }

    /// Sets how much each row counts for a classifier.
    pub fn with_weights(self, weights: Vec<f64>) -> Result<Self> {
        self.require_one_each("weights", weights.len())?;
        for &weight in &weights {
            if !weight.is_finite() || weight <= 0.0 {
                let problem = format!("{weight} is not a positive, finite number");
                return Err(Error::data("weights", problem));
            }
        }
        Ok(Self { weights: Some(weights), ..self })
    }

    /// Puts rows with equal keys in one group, which no split will part.
    pub fn with_groups<K: Hash + Eq>(self, keys: impl IntoIterator<Item = K>) -> Result<Self> {
        let groups = group_numbers(keys);
        self.require_one_each("groups", groups.len())?;
        Ok(Self { groups: Some(groups), ..self })
    }

    fn require_one_each(&self, what: &str, count: usize) -> Result<()> {
        if count == self.len() {
            return Ok(());
        }
        Err(Error::data(what, format!("{count} for {} rows; give one for each row", self.len())))
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A copy of the given rows, with their targets, weights and groups.
    ///
    /// # Panics
    /// If a row is out of range, as indexing does.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            rows: Arc::new(self.rows.select(rows)),
            targets: self.targets.as_ref().map(|targets| targets.select(rows)),
            weights: self.weights.as_ref().map(|weights| pick(weights, rows)),
            groups: self.groups.as_ref().map(|groups| pick(groups, rows)),
        }
    }

    /// Keeps the first of any rows that are equal and have the same target.
    pub fn without_duplicates(&self) -> Self {
        let mut seen = HashSet::new();
        let target = |row: usize| self.targets().map(|targets| number_key(targets.values()[row]));
        let kept: Vec<usize> = (0..self.len())
            .filter(|&row| seen.insert((self.rows.row_key(row), target(row))))
            .collect();
        self.select(&kept)
    }

    /// At most `count` rows, drawn without replacement and kept in their order.
    pub fn subsample(&self, count: usize, seed: u64) -> Self {
        let drawn = rand::seq::index::sample(&mut seeded(seed), self.len(), count.min(self.len()));
        let mut rows = drawn.into_vec();
        rows.sort_unstable();
        self.select(&rows)
    }

    /// An error from `stage` if there is nothing to fit on.
    pub fn require_rows(&self, stage: &str) -> Result<()> {
        if self.is_empty() {
            return Err(Error::data(stage, "there are no rows to fit on; give at least one"));
        }
        Ok(())
    }

    /// The targets, or an error from `stage` if there are none or they are all the same.
    pub fn require_targets(&self, stage: &str) -> Result<&Targets> {
        self.require_rows(stage)?;
        let targets = self.targets.as_ref().ok_or_else(|| {
            Error::data(stage, "the rows have no targets; give each a class or a score")
        })?;
        let first = targets.values()[0];
        if targets.values().iter().any(|&value| value != first) {
            return Ok(targets);
        }
        let only = match targets.class_names() {
            Some(names) => format!("one class, `{}`", names[first as usize]),
            None => format!("one score, {first}"),
        };
        Err(Error::data(stage, format!("the rows have only {only}; add rows with another")))
    }
}

impl Training<Words> {
    /// Groups the rows by word, in any letter case, so that no word is both fitted and tested on.
    pub fn grouped_by_word(self) -> Self {
        let groups = group_numbers(self.rows.iter().map(|row| row.word.to_lowercase()));
        Self { groups: Some(groups), ..self }
    }
}

/// Numbers the keys in order of first appearance.
fn group_numbers<K: Hash + Eq>(keys: impl IntoIterator<Item = K>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    keys.into_iter()
        .map(|key| {
            let next = numbers.len();
            *numbers.entry(key).or_insert(next)
        })
        .collect()
}
