//! Words: what the grader, the answers and the teacher say of each.

mod catalogue;
mod counted;
mod delicate;
mod wordnet;

use evls::nlp::normalize;
use evls::{Cefr, Grade, Pos, Words};

pub use catalogue::{Catalogue, Teachable};
pub use delicate::is_delicate;

use crate::error::limited;
use crate::knowledge::Item;
use crate::{Result, Tutor};

const LONGEST_WORD: usize = 100;

/// A word as a learner is shown it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WordEntry {
    /// Its dictionary form, in lower case.
    pub word: String,
    /// Its part of speech, if the lexicon has the word.
    pub pos: Option<Pos>,
    /// Its grade: the teacher's, or else the grader's.
    pub grade: Grade,
    /// What it means: by the teacher, our model-written gloss or an installed WordNet. It may be empty.
    pub gloss: String,
    /// A model-written sentence that uses it.
    pub example: Option<String>,
}

/// What a teacher has said of a word. What is `None` stays as the grader has it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Correction {
    /// Its level.
    pub cefr: Option<Cefr>,
    /// What it means.
    pub gloss: Option<String>,
}

/// What the database holds of a word. It is the default for one that nobody has met.
#[derive(Debug, Clone, Default)]
pub struct Stored {
    pub id: Option<u32>,
    pub shift: f64,
    pub slope: Option<f64>,
    pub grade: Option<Grade>,
    pub gloss: Option<String>,
}

impl Stored {
    /// The word in the model, given the grader's `usual` grade of it.
    pub fn item(&self, usual: Grade) -> Item {
        Item {
            difficulty: Item::from(self.grade.unwrap_or(usual)).difficulty + self.shift,
            slope: self.slope.unwrap_or(1.0),
        }
    }
}

/// A word as it is stored: in lower case, with single spaces, and without a full stop unless it is
/// like `e.g.`.
pub fn key(word: &str) -> Result<String> {
    let word = word.trim();
    let word = word.strip_suffix('.').filter(|bare| !bare.contains('.')).unwrap_or(word);
    Ok(normalize(limited("word", word, LONGEST_WORD)?)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" "))
}

impl Tutor {
    pub(crate) fn stored(&self, word: &str) -> Result<Stored> {
        let row =
            self.one("SELECT id, shift, slope, grade, gloss FROM words WHERE word = ?", [word])?;
        Ok(row.map_or_else(
            Stored::default,
            |(id, shift, slope, grade, gloss): (_, _, _, Option<u16>, _)| Stored {
                id,
                shift,
                slope,
                grade: grade.map(Grade::from_thousandths),
                gloss,
            },
        ))
    }

    /// The number of a word, which is added if it is new.
    pub(crate) fn word_id(&self, word: &str) -> Result<u32> {
        match self.value("SELECT id FROM words WHERE word = ?", [word])? {
            Some(id) => Ok(id),
            None => Ok(self.insert("INSERT INTO words (word) VALUES (?)", [word])? as u32),
        }
    }

    /// The grader's grades. A code, such as `Q17`, is taken to be of middling difficulty.
    pub(crate) fn usual_grades(&self, words: &[&str]) -> Result<Vec<Grade>> {
        let predicted = self.grader().predict(&words.iter().copied().collect::<Words>())?;
        let grade = |(word, one): (&&str, evls::Prediction)| {
            if word.contains(char::is_numeric) { Grade::new(0.5) } else { one.grade }
        };
        Ok(words.iter().zip(predicted).map(grade).collect())
    }

    /// The dictionary form of a word as people type it.
    pub(crate) fn lemma(&self, typed: &str) -> Result<String> {
        let word = key(self.grader().language().headword(typed))?;
        let is_lemma = self.catalogue.entry(&word, None).is_some();
        Ok(self
            .grader()
            .language()
            .look_up(&word, None)
            .filter(|_| !is_lemma)
            .map_or(word.clone(), |entry| normalize(entry.lemma)))
    }

    /// Looks up a word in any of its forms, in a part of speech or else in its commonest.
    pub fn word(&self, word: &str, pos: Option<Pos>) -> Result<WordEntry> {
        let word = self.lemma(word)?;
        let (stored, entry) = (self.stored(&word)?, self.catalogue.entry(&word, pos));
        let meaning =
            entry.map(|entry| self.grader().language().meaning(entry.id)).unwrap_or_default();
        let grade = match stored.grade.or_else(|| self.grader().grade_entry(entry?.id)) {
            Some(grade) => grade,
            None => self.usual_grades(&[&word])?[0],
        };
        let pos = entry.map(|entry| entry.pos);
        let ours = meaning.glosses.first().map(ToString::to_string);
        let gloss =
            stored.gloss.or(ours).or_else(|| wordnet::definition(&word, pos)).unwrap_or_default();
        Ok(WordEntry { word, pos, grade, gloss, example: meaning.example.map(String::from) })
    }

    /// The lexicon's other meanings of a word that was looked up, in the same part of speech.
    pub fn other_meanings(&self, word: &WordEntry) -> Vec<&str> {
        let Some(entry) = self.catalogue.entry(&word.word, word.pos) else { return Vec::new() };
        self.grader().language().glosses(entry.id).filter(|gloss| *gloss != word.gloss).collect()
    }

    /// What a teacher has said of a word.
    pub fn correction(&self, word: &str) -> Result<Correction> {
        let stored = self.stored(&self.lemma(word)?)?;
        Ok(Correction { cefr: stored.grade.map(Grade::cefr), gloss: stored.gloss })
    }

    /// Sets a teacher's level and gloss for a word, in all its parts of speech.
    pub fn correct_word(&self, word: &str, correction: &Correction) -> Result<()> {
        let gloss =
            correction.gloss.as_deref().map(|gloss| limited("meaning", gloss, 200)).transpose()?;
        let (word, grade) =
            (self.lemma(word)?, correction.cefr.map(|level| Grade::from(level).thousandths()));
        // What the answers added was measured from the old grade.
        let sql = "UPDATE words SET shift = iif(grade IS ?1, shift, 0), grade = ?1, gloss = ?2 WHERE id = ?3";
        self.write(|| {
            let id = self.word_id(&word)?;
            self.run(sql, (grade, gloss, id))?;
            let in_use = "SELECT 1 FROM words WHERE id = ?1 AND (recommended OR EXISTS (SELECT 1 FROM cards WHERE word = ?1))";
            if self.value::<bool>(in_use, [id])?.is_some() && self.word(&word, None)?.gloss.is_empty() {
                return Err(crate::Error::refused("learners are studying this word, and it has no other meaning; give one"));
            }
            Ok(())
        })
    }

    /// Recommends words to every learner who does not know them, or stops doing so.
    pub fn recommend_to_class(
        &self,
        words: &[impl AsRef<str>],
        are_recommended: bool,
    ) -> Result<()> {
        let lemma = |word: &str| {
            if are_recommended {
                self.word_to_study(word, None).map(|entry| entry.word)
            } else {
                self.lemma(word)
            }
        };
        let words: Vec<String> =
            words.iter().map(|word| lemma(word.as_ref())).collect::<Result<_>>()?;
        self.write(|| {
            for word in &words {
                self.run(
                    "UPDATE words SET recommended = ? WHERE id = ?",
                    (are_recommended.then(|| self.now()), self.word_id(word)?),
                )?;
            }
            self.run("DELETE FROM plans", []).map(drop)
        })
    }

    /// The words that are recommended to the class, the earliest first.
    pub fn class_words(&self) -> Result<Vec<String>> {
        self.column(
            "SELECT word FROM words WHERE recommended IS NOT NULL ORDER BY recommended, id",
            [],
        )
    }

    /// As [`Tutor::word`], but one without a meaning is an error.
    pub fn word_to_study(&self, word: &str, pos: Option<Pos>) -> Result<WordEntry> {
        let entry = self.word(word, pos)?;
        let problem = || {
            format!(
                "there is no meaning for “{}” to study; check its spelling, or have a teacher give one in the web app",
                entry.word
            )
        };
        if entry.gloss.is_empty() { Err(crate::Error::refused(problem())) } else { Ok(entry) }
    }
}
