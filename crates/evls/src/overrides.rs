//! What comes before the pipeline's grades: the shipped model's blend, a syllabus, a teacher's corrections.

use std::sync::Arc;

use evls_core::{Pos, WordRow};
use evls_nlp::{SenseId, SenseKey};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Grade;
use crate::additions::Additions;

/// Your own level or gloss for a word. [`Grader::with_overrides`](crate::Grader::with_overrides) has an example.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    /// A word, a phrase or a [`SenseKey`]. Spellings may be joined by `/`.
    pub word: String,
    /// The part of speech, if the word is meant in one alone.
    pub pos: Option<Pos>,
    /// Its grade, unless that is to stay.
    pub grade: Option<Grade>,
    /// What it means, unless that is to stay.
    pub gloss: Option<String>,
}

impl Override {
    /// One that names a word and changes nothing yet.
    pub fn of_word(word: impl Into<WordRow>) -> Self {
        let WordRow { word, pos, .. } = word.into();
        Self { word, pos, grade: None, gloss: None }
    }

    /// One that names a sense and changes nothing yet.
    pub fn of_sense(key: &SenseKey) -> Self {
        Self::of_word(WordRow::new(key.to_string()))
    }

    /// Sets the grade.
    pub fn with_grade(self, grade: impl Into<Grade>) -> Self {
        Self { grade: Some(grade.into()), ..self }
    }

    /// Sets the gloss.
    pub fn with_gloss(self, gloss: impl Into<String>) -> Self {
        Self { gloss: Some(gloss.into()), ..self }
    }
}

/// The stack of overrides. What is higher in it wins.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    /// The bottom: a grade for every sense, as the shipped model has.
    pub complete: Option<Arc<[Grade]>>,
    /// What lies on it, from low to high, as it was given.
    pub listed: Vec<Override>,
    /// The rest is what `listed` comes to in this lexicon.
    pub grades: FxHashMap<SenseId, Grade>,
    pub glosses: FxHashMap<SenseId, String>,
    pub additions: Additions,
}

impl Overrides {
    #[inline]
    pub fn grade(&self, sense: SenseId) -> Option<Grade> {
        if !self.grades.is_empty()
            && let Some(&listed) = self.grades.get(&sense)
        {
            return Some(listed);
        }
        self.complete.as_ref()?.get(sense.index()).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.complete.is_none() && self.listed.is_empty()
    }
}
