//! Finds the lemma of a corpus that a typed word stands for.

use evls_core::{Error, Result};

use super::Corpus;
use crate::{Language, normalize};

/// A word is taken as a form of another lemma if that one is this many times as common.
const FAR_COMMONER: u64 = 20;
const MOST_SUGGESTIONS: usize = 5;

impl Corpus {
    /// The lemma under which a word is counted: the commonest of those that it can be a form of,
    /// unless the word is a well-used lemma itself.
    pub fn lemma(&self, language: &Language, word: &str) -> Option<&str> {
        let word = normalize(word.trim());
        let own = self.terms.get(&*word);
        let entries = language.readings(&word);
        // The commonest lemma has the lowest number.
        let base =
            entries.iter().filter_map(|entry| self.terms.get(&*normalize(entry.lemma))).min();
        let count = |id: u32| self.records[id as usize].total_usage().count;
        let id = match (own, base) {
            (Some(own), Some(base)) if count(own) < count(base) / FAR_COMMONER => base,
            (Some(own), _) => own,
            (None, base) => base?,
        };
        Some(&self.terms.words[id as usize])
    }

    /// As [`Corpus::lemma`], but an unknown word is an error that suggests others.
    pub fn find(&self, language: &Language, word: &str) -> Result<&str> {
        if let Some(lemma) = self.lemma(language, word) {
            return Ok(lemma);
        }
        let suggestions = self.suggestions(word).join(", ");
        let remedy = if !suggestions.is_empty() {
            format!("did you mean: {suggestions}")
        } else if word.trim().contains(' ') {
            "only the lexicon's phrases are counted, so ask about each word".to_owned()
        } else {
            "add texts that use it".to_owned()
        };
        Err(Error::data("corpus", format!("`{word}` is not in it; {remedy}")))
    }

    /// Up to five lemmas that are spelled most like `word`, the commoner first.
    pub fn suggestions(&self, word: &str) -> Vec<&str> {
        let word = normalize(word.trim());
        let most_edits = (1 + word.len() / 4).min(3);
        let mut near: Vec<(usize, &str)> = self
            .lemmas()
            .iter()
            .filter(|lemma| lemma.len().abs_diff(word.len()) <= most_edits)
            .map(|lemma| (strsim::osa_distance(lemma, &word), lemma.as_str()))
            .filter(|&(edits, _)| edits <= most_edits)
            .collect();
        near.sort_by_key(|&(edits, _)| edits);
        near.into_iter().take(MOST_SUGGESTIONS).map(|(_, lemma)| lemma).collect()
    }
}
