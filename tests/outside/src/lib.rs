//! Stages from outside the project: sparse features, a linfa classifier, and one that reads letters.

use std::collections::BTreeMap;
use std::sync::Arc;

use evls_core::ndarray::{Array1, Array2};
use evls_core::*;
use linfa::traits::Fit;
use linfa_logistic::{MultiFittedLogisticRegression, MultiLogisticRegression};
use serde::{Deserialize, Serialize};

/// Names a stage, and lets its fitted form be saved.
macro_rules! stage {
    ($settings:ty, $fitted:ty, $name:literal) => {
        impl Config for $settings {
            fn name(&self) -> &'static str {
                $name
            }
        }

        persist_with_serde!($fitted, $name);
    };
}

/// Counts each letter from a to z, as sparse features.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Letters;

stage!(Letters, Letters, "letters");

impl FeatureExtractor for Letters {
    type In = Words;
    type Out = Features;
    type Fitted = Self;

    fn fit(&self, data: &Training<Words>, _: &Context) -> Result<Self> {
        data.require_rows(self.name())?;
        Ok(Self)
    }
}

impl Apply<Words, Features> for Letters {
    fn apply(&self, words: &Words) -> Result<Features> {
        let mut counts = SparseMatrix::new(26);
        for row in words.iter() {
            let letters = row.word.bytes().filter(u8::is_ascii_lowercase);
            counts.push_row(letters.map(|letter| (usize::from(letter - b'a'), 1.0)))?;
        }
        Features::sparse(('a'..='z').map(String::from).collect::<Vec<_>>(), counts)
    }
}

/// linfa's logistic regression. Every class must occur.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Linear {
    /// Added to the weight of the penalty.
    pub alpha: f64,
}

/// A fitted [`Linear`].
#[derive(Debug, Serialize, Deserialize)]
pub struct LinearModel {
    class_names: Arc<[String]>,
    regression: MultiFittedLogisticRegression<f64, usize>,
}

stage!(Linear, LinearModel, "linear");

impl Classifier for Linear {
    type In = Features;
    type Fitted = LinearModel;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<LinearModel> {
        let targets = data.require_targets(self.name())?;
        data.rows().require_finite(self.name())?;
        let (Some(names), Some(labels)) = (targets.class_names(), targets.labels()) else {
            return Err(Error::data(self.name(), "it needs classes"));
        };
        let set = linfa::Dataset::new(data.rows().to_dense().into_owned(), Array1::from(labels));
        let fitted = MultiLogisticRegression::new().alpha(0.1 + self.alpha).fit(&set);
        let regression = fitted.map_err(|cause| Error::data(self.name(), cause.to_string()))?;
        Ok(LinearModel { class_names: Arc::clone(names), regression })
    }
}

impl Apply<Features, Predictions> for LinearModel {
    fn apply(&self, x: &Features) -> Result<Predictions> {
        x.require_width(Self::NAME, self.regression.params().nrows())?;
        x.require_finite(Self::NAME)?;
        let probabilities = if x.is_empty() {
            Array2::zeros((0, self.class_names.len()))
        } else {
            self.regression.predict_probabilities(&x.to_dense())
        };
        Predictions::from_probabilities(Arc::clone(&self.class_names), probabilities)
    }
}

/// Scores a word by the mean target of the training words that end in the same letter.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LastLetter {
    /// For each letter, the sum of the targets and their count.
    #[serde(default)]
    sums: BTreeMap<char, (f64, f64)>,
}

stage!(LastLetter, LastLetter, "last-letter");

fn last(row: &WordRow) -> char {
    row.word.chars().last().unwrap_or(' ')
}

impl Classifier for LastLetter {
    type In = Words;
    type Fitted = Self;

    fn fit(&self, data: &Training<Words>, _: &Context) -> Result<Self> {
        let mut fitted = Self::default();
        for (row, target) in data.rows().iter().zip(data.require_targets(self.name())?.values()) {
            let (sum, count) = fitted.sums.entry(last(row)).or_default();
            *sum += target;
            *count += 1.0;
        }
        Ok(fitted)
    }
}

impl Apply<Words, Predictions> for LastLetter {
    fn apply(&self, words: &Words) -> Result<Predictions> {
        let mean = |row| self.sums.get(&last(row)).map_or(0.5, |(sum, count)| sum / count);
        Predictions::from_scores(words.iter().map(mean).collect())
    }
}
