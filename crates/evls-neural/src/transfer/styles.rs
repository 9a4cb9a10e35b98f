//! The names of the two styles, which the models know as style 0 and style 1.

use std::collections::BTreeSet;

use evls_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::vocabulary::Vocabulary;

/// The names of the two styles, in lower case and in alphabetical order.
#[derive(Clone, Serialize, Deserialize)]
pub struct Styles([String; 2]);

impl Styles {
    pub fn of(labelled: &[(&str, &str)]) -> Result<Self> {
        let distinct: BTreeSet<String> =
            labelled.iter().map(|(name, _)| name.to_lowercase()).collect();
        let problem = format!(
            "it has {} styles; label each sentence with one of exactly two",
            distinct.len()
        );
        Vec::from_iter(distinct).try_into().map(Self).map_err(|_| Error::data("corpus", problem))
    }

    pub fn name(&self, style: usize) -> &str {
        &self.0[style]
    }

    pub fn number(&self, name: &str) -> Result<usize> {
        let Self([first, second]) = self;
        match name.to_lowercase() {
            lower if lower == *first => Ok(0),
            lower if lower == *second => Ok(1),
            _ => Err(Error::data(
                "style",
                format!("`{name}` is neither `{first}` nor `{second}`; use one of them"),
            )),
        }
    }

    /// The sentences of each style, as ids.
    pub fn corpora(
        &self,
        vocabulary: &Vocabulary,
        labelled: &[(&str, &str)],
    ) -> Result<[Vec<Vec<u32>>; 2]> {
        let mut texts = [Vec::new(), Vec::new()];
        for &(name, text) in labelled {
            texts[self.number(name)?].push(text);
        }
        let [first, second] = texts;
        Ok([vocabulary.corpus(first)?, vocabulary.corpus(second)?])
    }
}
