//! The classes or scores that a classifier learns.

use std::sync::Arc;

use super::pick;
use crate::{Error, Result};

/// What a classifier is to learn for each row: one of some ordered classes, or a score.
///
/// ```
/// let targets = evls_core::Targets::classes(["easy", "difficult"], [0, 1, 0])?;
/// assert_eq!(targets.values(), [0.0, 1.0, 0.0]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Targets {
    class_names: Option<Arc<[String]>>,
    values: Vec<f64>,
}

impl Targets {
    /// Classes, named from lowest to highest, and each row's place among them.
    pub fn classes(
        names: impl IntoIterator<Item = impl Into<String>>,
        labels: impl IntoIterator<Item = usize>,
    ) -> Result<Self> {
        let names: Arc<[String]> = names.into_iter().map(Into::into).collect();
        let values: Vec<f64> = labels.into_iter().map(|label| label as f64).collect();
        if let Some(label) = values.iter().find(|&&label| label >= names.len() as f64) {
            let problem = format!("class {label} has no name; only {} are named", names.len());
            return Err(Error::data("targets", problem));
        }
        Ok(Self { class_names: Some(names), values })
    }

    /// Scores on any scale.
    pub fn scores(scores: impl IntoIterator<Item = f64>) -> Result<Self> {
        let values: Vec<f64> = scores.into_iter().collect();
        if let Some(row) = values.iter().position(|score| !score.is_finite()) {
            let problem = format!("row {} has {}; give a finite score", row + 1, values[row]);
            return Err(Error::data("targets", problem));
        }
        Ok(Self { class_names: None, values })
    }

    /// The names of the classes, or `None` for scores.
    pub fn class_names(&self) -> Option<&Arc<[String]>> {
        self.class_names.as_ref()
    }

    /// Each row's class, or `None` for scores.
    pub fn labels(&self) -> Option<Vec<usize>> {
        let has_classes = self.class_names.is_some();
        has_classes.then(|| self.values.iter().map(|&label| label as usize).collect())
    }

    /// Each row's score, or the number of its class.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub(super) fn select(&self, rows: &[usize]) -> Self {
        Self { class_names: self.class_names.clone(), values: pick(&self.values, rows) }
    }
}
