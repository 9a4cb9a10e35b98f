//! One sense of a word: what names it, and what a learner is shown of it.

use evls::nlp::EntryId;
use evls::{Grade, Pos, SenseKey};

/// A sense, in the spelling in which it was met. `colour` and `color` have one key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Headword {
    pub sense: SenseKey,
    /// The lemma, in lower case.
    pub word: String,
}

impl Headword {
    /// A word that the lexicon lacks.
    pub fn unlisted(word: &str) -> Self {
        let sense = SenseKey::unlisted(word);
        Self { word: sense.lemma().to_owned(), sense }
    }
}

/// One sense of a word, as a learner is shown it. A [`Dictionary`](crate::Dictionary) gives it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WordEntry {
    /// Its dictionary form, in lower case.
    pub word: String,
    /// The key under which its cards, corrections and questions are stored.
    pub sense: SenseKey,
    /// Its part of speech, if the lexicon has the word.
    pub pos: Option<Pos>,
    /// Its grade: the teacher's, or else the grader's.
    pub grade: Grade,
    /// What it means: by the teacher, our model-written gloss or an installed WordNet. It may be empty.
    pub gloss: String,
    /// A model-written sentence that uses it.
    pub example: Option<String>,
    pub(crate) in_lexicon: Option<EntryId>,
}

impl WordEntry {
    pub(crate) fn headword(&self) -> Headword {
        Headword { sense: self.sense.clone(), word: self.word.clone() }
    }

    /// An error if there is no meaning to ask about.
    pub(crate) fn require_gloss(&self) -> crate::Result<()> {
        if !self.gloss.is_empty() {
            return Ok(());
        }
        Err(crate::Error::refused(format!(
            "there is no meaning for “{}” to study; check its spelling, or have a teacher give one in the web app",
            self.word
        )))
    }
}
