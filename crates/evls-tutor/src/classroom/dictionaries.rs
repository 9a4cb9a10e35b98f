//! The dictionary of each class, kept until its corrections change.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use evls::{Grader, Override};
use rustc_hash::FxHashMap;

use crate::ids::ClassId;
use crate::store::Store;
use crate::words::CountedWords;
use crate::{Dictionary, Result};

struct Corrected {
    revision: i64,
    dictionary: Arc<Dictionary>,
}

/// All of a tutor's connections share one.
pub struct Dictionaries {
    pub uncorrected: Arc<Dictionary>,
    by_class: Mutex<FxHashMap<ClassId, Corrected>>,
    counted: OnceLock<CountedWords>,
}

impl Dictionaries {
    pub fn new(grader: Grader) -> Self {
        Self {
            uncorrected: Arc::new(Dictionary::new(grader)),
            by_class: Mutex::default(),
            counted: OnceLock::new(),
        }
    }

    /// They have the grader's own grades, so that a correction moves nobody's vocabulary size.
    pub fn counted_words(&self) -> &CountedWords {
        self.counted.get_or_init(|| CountedWords::new(self.uncorrected.grader()))
    }

    pub fn of_class(&self, store: &Store, class: ClassId) -> Result<Arc<Dictionary>> {
        let revision = store.revision(class)?;
        let mut by_class = self.by_class.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kept) = by_class.get(&class)
            && kept.revision == revision
        {
            return Ok(Arc::clone(&kept.dictionary));
        }
        let mut overrides = Vec::new();
        for row in store.corrections(class)? {
            overrides.push(Override {
                grade: row.grade,
                gloss: row.gloss,
                ..Override::of_sense(&row.sense)
            });
        }
        let dictionary = if overrides.is_empty() {
            Arc::clone(&self.uncorrected)
        } else {
            Arc::new(self.uncorrected.corrected(overrides))
        };
        by_class.insert(class, Corrected { revision, dictionary: Arc::clone(&dictionary) });
        Ok(dictionary)
    }
}
