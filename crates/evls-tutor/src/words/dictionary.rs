//! Looking up words, with a class's corrections.

use std::sync::OnceLock;

use evls::nlp::{Entry, normalize};
use evls::{Grade, Grader, Override, Pos, SenseKey, Word, Words};
use rustc_hash::FxHashSet;

use super::similar::SimilarWords;
use super::{Headword, Teachable, WordEntry, wordnet};
use crate::names::plain_word;
use crate::{Error, Result};

/// The grade of a code, such as `Q17`, whose letters say nothing.
const MIDDLING: f64 = 0.5;

/// The words as one class sees them: the grader's, with the teachers' corrections on top.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let dictionary = evls_tutor::Tutor::open(folder.path().join("class.db"))?.as_owner().dictionary()?;
/// let noun = dictionary.word("husbands", None)?;
/// let verb = dictionary.word("husband", Some(evls::Pos::Verb))?;
/// assert!(noun.word == verb.word && noun.sense != verb.sense && noun.grade < verb.grade);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Dictionary {
    grader: Grader,
    /// The senses to which a teacher has given a level.
    regraded: FxHashSet<SenseKey>,
    pub(super) teachable: OnceLock<Vec<Teachable>>,
    pub(super) similar: SimilarWords,
}

impl Dictionary {
    pub(crate) fn new(grader: Grader) -> Self {
        Self {
            grader,
            regraded: FxHashSet::default(),
            teachable: OnceLock::new(),
            similar: SimilarWords::default(),
        }
    }

    /// Another one, with these corrections. Each names a sense by its key.
    pub(crate) fn corrected(&self, corrections: Vec<Override>) -> Self {
        let regraded = corrections.iter().filter(|one| one.grade.is_some());
        let regraded = regraded.filter_map(|one| one.word.parse().ok()).collect();
        Self { regraded, ..Self::new(self.grader.clone().with_overrides(corrections)) }
    }

    /// The grader, with the corrections as its top overrides.
    pub fn grader(&self) -> &Grader {
        &self.grader
    }

    /// Looks up a word in any of its forms, or a sense key. A word gives its usual sense, in `pos`
    /// if it has one there.
    pub fn word(&self, word: &str, pos: Option<Pos>) -> Result<WordEntry> {
        if let Ok(key) = word.parse::<SenseKey>() {
            return self.sense(&key, key.lemma());
        }
        let word = plain_word(self.grader.language().headword(word))?;
        match self.grader.senses_of(&word, pos).first() {
            Some(&sense) => {
                self.entry(&self.headword_of(self.grader.language().entry_of_sense(sense)))
            }
            None => self.entry(&Headword::unlisted(&word)),
        }
    }

    /// Looks up one sense, in this spelling if it has several.
    pub fn sense(&self, key: &SenseKey, spelling: &str) -> Result<WordEntry> {
        match self.find(&Headword { sense: key.clone(), word: normalize(spelling) }) {
            Some(entry) => self.entry(&self.headword_of(entry)),
            None if key.pos() == Pos::X => {
                self.entry(&Headword::unlisted(&plain_word(key.lemma())?))
            }
            None => Err(Error::missing(format!("sense `{key}`"))),
        }
    }

    /// As [`Dictionary::word`], but one without a meaning is an error.
    pub fn word_to_study(&self, word: &str, pos: Option<Pos>) -> Result<WordEntry> {
        let entry = self.word(word, pos)?;
        entry.require_gloss()?;
        Ok(entry)
    }

    /// The lexicon's other glosses for a word, in the same part of speech.
    pub fn other_meanings(&self, word: &WordEntry) -> Vec<&str> {
        let Some(entry) = word.in_lexicon else { return Vec::new() };
        self.grader.language().glosses(entry).filter(|gloss| *gloss != word.gloss).collect()
    }

    /// The word in its other parts of speech, where they have a meaning.
    pub fn other_senses(&self, word: &WordEntry) -> Result<Vec<WordEntry>> {
        let mut others = Vec::new();
        for homograph in self.homographs(&word.word) {
            let other = self.entry(&self.headword_of(homograph))?;
            if other.sense != word.sense && !other.gloss.is_empty() {
                others.push(other);
            }
        }
        Ok(others)
    }

    /// The entries whose lemma is `word`, the commonest first.
    pub(crate) fn homographs(&self, word: &str) -> Vec<Entry> {
        let mut entries = self.grader.language().readings(word);
        entries.retain(|entry| normalize(entry.lemma) == word);
        entries
    }

    pub(crate) fn headword_of(&self, entry: Entry) -> Headword {
        let language = self.grader.language();
        Headword {
            sense: language.sense_key(language.usual_sense(entry.id)),
            word: normalize(entry.lemma),
        }
    }

    /// The sense of a word in a text, if it has a grade.
    pub(crate) fn headword_in_text(&self, word: &Word) -> Option<Headword> {
        Some(Headword { sense: self.grader.sense_key(word)?, word: normalize(&word.lemma) })
    }

    /// The sense of a lemma: in `pos` if it has one, or else the commonest with a gloss. Anything that
    /// is no lemma stands for itself, so `dog` and `dogs` can be two items of an imported test.
    pub(crate) fn headword_as_written(&self, word: &str, pos: Option<Pos>) -> Headword {
        let lacks_gloss = |entry: &Entry| self.grader.language().glosses(entry.id).next().is_none();
        let homographs = self.homographs(word).into_iter();
        match homographs.min_by_key(|entry| (Some(entry.pos) != pos, lacks_gloss(entry))) {
            Some(entry) => self.headword_of(entry),
            None => Headword::unlisted(word),
        }
    }

    fn find(&self, headword: &Headword) -> Option<Entry> {
        let language = self.grader.language();
        let sense = language.find_sense(&headword.sense)?;
        let mut spellings =
            language.spellings(sense).into_iter().map(|one| language.entry_of_sense(one));
        let as_met = spellings.find(|entry| normalize(entry.lemma) == headword.word);
        Some(as_met.unwrap_or_else(|| language.entry_of_sense(sense)))
    }

    pub(crate) fn grade(&self, key: &SenseKey) -> Result<Grade> {
        let listed = self.grader.language().find_sense(key);
        if let Some(grade) = listed.and_then(|sense| self.grader.grade_sense(sense)) {
            return Ok(grade);
        }
        if key.lemma().contains(char::is_numeric) && !self.regraded.contains(key) {
            return Ok(Grade::new(MIDDLING));
        }
        let predicted = self.grader.predict(&Words::from_iter([key.lemma()]))?;
        Ok(predicted.first().map_or(Grade::new(MIDDLING), |one| one.grade))
    }

    pub(crate) fn entry(&self, headword: &Headword) -> Result<WordEntry> {
        let language = self.grader.language();
        let Headword { sense, word } = headword.clone();
        let found = self.find(headword);
        let pos = found.map(|entry| entry.pos);
        let meaning = found.map(|entry| language.meaning(entry.id)).unwrap_or_default();
        let teachers =
            self.grader.own_gloss(found.map(|entry| language.usual_sense(entry.id)), &word);
        let gloss = match teachers.or(meaning.glosses.first().copied()) {
            Some(gloss) => gloss.to_owned(),
            None => wordnet::definition(&word, pos).unwrap_or_default(),
        };
        Ok(WordEntry {
            grade: self.grade(&sense)?,
            example: meaning.example.map(String::from),
            in_lexicon: found.map(|entry| entry.id),
            word,
            sense,
            pos,
            gloss,
        })
    }
}

impl std::fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dictionary").finish_non_exhaustive()
    }
}
