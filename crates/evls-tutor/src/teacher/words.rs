//! A teacher's say about words: corrections, and recommendations to the class.

use evls::{Cefr, Grade};

use super::TeacherHandle;
use crate::error::limited;
use crate::{Error, Result, WordEntry};

const LONGEST_GLOSS: usize = 200;

/// What a teacher has said of a sense. What is `None` stays as the grader has it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Correction {
    /// Its level.
    pub cefr: Option<Cefr>,
    /// What it means.
    pub gloss: Option<String>,
}

impl TeacherHandle<'_> {
    /// What the class's teachers have said of a sense.
    pub fn correction(&self, entry: &WordEntry) -> Result<Correction> {
        Ok(match self.store().correction(self.class.id, &entry.sense)? {
            Some(row) => Correction { cefr: row.grade.map(Grade::cefr), gloss: row.gloss },
            None => Correction::default(),
        })
    }

    /// Sets the level and the gloss of one sense for the class. The word's other senses keep theirs.
    pub fn correct_word(&self, entry: &WordEntry, correction: &Correction) -> Result<()> {
        let gloss = correction
            .gloss
            .as_deref()
            .map(|gloss| limited("meaning", gloss, LONGEST_GLOSS))
            .transpose()?;
        let built_in = self.class.dictionaries.uncorrected.entry(&entry.headword())?;
        let store = self.store();
        store.write(|| {
            if gloss.is_none()
                && built_in.gloss.is_empty()
                && store.is_studied(self.class.id, &entry.sense)?
            {
                return Err(Error::refused(
                    "learners are studying this word, and it has no other meaning; give one",
                ));
            }
            if self.correction(entry)?.cefr != correction.cefr {
                // What the answers added was measured from the old grade.
                store.clear_shift(&entry.sense)?;
            }
            store.set_correction(
                self.class.id,
                &entry.headword(),
                correction.cefr.map(Grade::from),
                gloss,
            )
        })
    }

    /// Recommends senses to every learner who does not know them, or stops doing so.
    pub fn recommend_to_class(&self, entries: &[WordEntry], are_recommended: bool) -> Result<()> {
        self.store().write(|| {
            for entry in entries {
                if are_recommended {
                    entry.require_gloss()?;
                }
                self.store().set_recommended(self.class.id, &entry.headword(), are_recommended)?;
            }
            self.store().delete_all_plans()
        })
    }

    /// The senses that are recommended to the class, the earliest first.
    pub fn class_words(&self) -> Result<Vec<WordEntry>> {
        let dictionary = self.dictionary()?;
        self.store()
            .recommended(self.class.id)?
            .iter()
            .map(|headword| dictionary.entry(headword))
            .collect()
    }
}
