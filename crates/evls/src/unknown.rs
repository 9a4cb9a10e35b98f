//! Words outside the lexicon, for which the pipeline has to run.

use std::sync::{PoisonError, RwLock};

use evls_core::{Pos, Result, WordRow};
use rustc_hash::FxHashMap;

use crate::scorer::Scorer;
use crate::{Grade, Word};

/// The grades of this many are remembered.
const REMEMBERED: usize = 50_000;

type Grades = FxHashMap<(String, Pos), Grade>;

/// The grades that the pipeline has given so far, by lemma and part of speech.
#[derive(Default)]
pub struct UnknownWords(RwLock<Grades>);

fn key(word: &Word) -> (String, Pos) {
    (word.lemma.to_string(), word.pos)
}

/// Grades those of the words at `places` that `grades` has, and leaves the places of the others.
fn fill_in(grades: &Grades, words: &mut [Word], places: &mut Vec<usize>) {
    places.retain(|&at| {
        words[at].grade = grades.get(&key(&words[at])).copied();
        words[at].grade.is_none()
    });
}

impl UnknownWords {
    /// Grades the words at `places`, with one run of the pipeline for all that are new.
    pub fn grade(&self, scorer: &Scorer, words: &mut [Word], mut places: Vec<usize>) -> Result<()> {
        if !places.is_empty() {
            fill_in(&self.0.read().unwrap_or_else(PoisonError::into_inner), words, &mut places);
        }
        if places.is_empty() {
            return Ok(());
        }
        let mut keys: Vec<_> = places.iter().map(|&at| key(&words[at])).collect();
        keys.sort_unstable();
        keys.dedup();
        let rows = keys.iter().map(|(lemma, pos)| WordRow::new(lemma).with_pos(*pos));
        let predictions = scorer.predict(&rows.collect())?;
        let new: Grades = keys.into_iter().zip(predictions.iter().map(|one| one.grade)).collect();
        fill_in(&new, words, &mut places);

        let mut remembered = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if remembered.len() > REMEMBERED {
            remembered.clear();
        }
        remembered.extend(new);
        Ok(())
    }
}
