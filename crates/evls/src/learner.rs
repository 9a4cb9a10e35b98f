//! What one reader knows.

use std::collections::BTreeSet;
use std::path::Path;

use evls_core::persist::{Reader, Writer};
use evls_core::{Result, persist_with_serde};
use evls_nlp::{SenseId, SenseKey, Tag, normalize, stems};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{Cefr, Grade, Grader, Word};

/// What a reader knows: everything up to a level, and a list of senses.
///
/// ```
/// use evls::{Cefr, Grader, Learner};
///
/// let grader = Grader::english();
/// let mut learner = Learner::new(&grader).at(Cefr::B1).knowing(["to dwindle"]);
/// let words = grader.grade("Our meagre savings dwindled.");
/// assert!(learner.is_new(&words[1]) && !learner.is_new(&words[3]));
///
/// learner.learn("meager");
/// learner.forget("dwindle");
/// assert!(!learner.is_new(&words[1]) && learner.is_new(&words[3]));
/// ```
#[derive(Debug, Clone)]
pub struct Learner {
    grader: Grader,
    record: LearnerRecord,
    /// The known senses in all their spellings, for a quick look-up.
    senses: FxHashSet<SenseId>,
}

/// All that there is to store of a [`Learner`]. It means the same to every grader and release.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LearnerRecord {
    /// Every word at or below this level is known.
    pub level: Option<Cefr>,
    /// These are known too.
    pub known: BTreeSet<SenseKey>,
}

persist_with_serde!(LearnerRecord, "learner");

/// Someone who knows some words: a [`Learner`], or a [`Cefr`] level for anyone at it.
pub trait Knows {
    /// Whether they know a word that has this grade. One outside the lexicon has only its `lemma`.
    fn knows(&self, sense: Option<SenseId>, lemma: &str, grade: Grade) -> bool;
}

impl Knows for Cefr {
    fn knows(&self, _: Option<SenseId>, _: &str, grade: Grade) -> bool {
        grade.cefr() <= *self
    }
}

impl Knows for &Learner {
    fn knows(&self, sense: Option<SenseId>, lemma: &str, grade: Grade) -> bool {
        self.cefr().is_some_and(|level| grade.cefr() <= level) || self.lists(sense, lemma)
    }
}

impl Learner {
    /// A learner to whom every word is new. It keeps a clone of the grader, and judges that grader's words.
    pub fn new(grader: &Grader) -> Self {
        Self::from_record(grader, LearnerRecord::default())
    }

    /// The learner whose [record](Learner::record) this is.
    pub fn from_record(grader: &Grader, record: LearnerRecord) -> Self {
        let mut learner = Self { grader: grader.clone(), record, senses: FxHashSet::default() };
        learner.senses =
            learner.record.known.iter().flat_map(|key| learner.spellings(key)).collect();
        learner
    }

    /// Also knows every word at or below `level`.
    pub fn at(mut self, level: Cefr) -> Self {
        self.record.level = Some(level);
        self
    }

    /// Also knows these words, each as [`Learner::learn`] takes it.
    pub fn knowing(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for word in words {
            self.learn(word.as_ref());
        }
        self
    }

    /// Adds a word or a sense key to the list, as [the senses that it stands for](Grader::senses_of).
    /// Numbering, articles and notes are passed over, and several words may have commas between them.
    pub fn learn(&mut self, word: &str) {
        for key in self.keys_of(word) {
            self.senses.extend(self.spellings(&key));
            self.record.known.insert(key);
        }
    }

    /// Takes off the list what [`Learner::learn`] would add. A word at the learner's level stays known.
    pub fn forget(&mut self, word: &str) {
        let keys = self.keys_of(word);
        let senses: Vec<SenseId> = keys.iter().flat_map(|key| self.spellings(key)).collect();
        // A stored key may be a retired one, or lack its label, and still name the same sense.
        let language = self.grader.language();
        let is_meant =
            |key: &SenseKey| language.find_sense(key).is_some_and(|sense| senses.contains(&sense));
        self.record.known.retain(|key| !keys.contains(key) && !is_meant(key));
        self.senses.retain(|sense| !senses.contains(sense));
    }

    fn spellings(&self, key: &SenseKey) -> Vec<SenseId> {
        let language = self.grader.language();
        language.find_sense(key).map(|sense| language.spellings(sense)).unwrap_or_default()
    }

    fn keys_of(&self, item: &str) -> Vec<SenseKey> {
        let language = self.grader.language();
        if let Ok(key) = item.parse::<SenseKey>() {
            return match language.find_sense(&key) {
                Some(sense) => vec![language.sense_key(sense)],
                None => vec![key],
            };
        }
        let mut keys = Vec::new();
        for word in item.split(['/', ',', ';']).map(|word| language.headword(word)) {
            let mut senses = self.grader.senses_of(word, None);
            if let Some(&usual) = senses.first() {
                senses.extend(self.easier_bases(word, usual));
                keys.extend(senses.into_iter().map(|sense| language.sense_key(sense)));
            } else if !word.is_empty() {
                keys.push(SenseKey::unlisted(word));
            }
        }
        keys
    }

    /// What a headword is also a regular form of, if that is no harder: whoever knows `abandoned`
    /// knows the verb. An irregular form, such as `saw`, is only a namesake.
    fn easier_bases(&self, word: &str, usual: SenseId) -> Vec<SenseId> {
        let language = self.grader.language();
        let spelling = normalize(word);
        let bases: Vec<String> =
            Tag::ALL.into_iter().flat_map(|tag| stems(&spelling, tag)).collect();
        let mut entries = language.readings(word);
        entries.retain(|entry| bases.iter().any(|base| base == entry.lemma));
        let senses = entries.into_iter().map(|entry| language.usual_sense(entry.id));
        senses.filter(|&sense| self.grader.is_no_harder(sense, usual)).collect()
    }

    /// The grader that the levels come from.
    pub fn grader(&self) -> &Grader {
        &self.grader
    }

    /// The level, if one was set.
    pub fn cefr(&self) -> Option<Cefr> {
        self.record.level
    }

    /// The level and the list, to store with serde.
    pub fn record(&self) -> &LearnerRecord {
        &self.record
    }

    /// Writes the learner to a small file, or leaves what was at `path` as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut out = Writer::default();
        out.part(&self.record)?;
        out.save(path.as_ref())
    }

    /// Reads what [`Learner::save`] wrote.
    pub fn load(grader: &Grader, path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::from_record(grader, Reader::load(path.as_ref(), "learner", Reader::part)?))
    }

    pub(crate) fn lists(&self, sense: Option<SenseId>, lemma: &str) -> bool {
        if self.record.known.is_empty() {
            return false;
        }
        match sense {
            Some(sense) => self.senses.contains(&sense),
            None => self.record.known.contains(&SenseKey::unlisted(lemma)),
        }
    }

    /// Whether the learner's list has this word in the sense that it has here.
    pub fn has_listed(&self, word: &Word) -> bool {
        // The lemma of a word outside the lexicon is a guess, so its spelling counts too.
        self.lists(word.sense, &word.lemma) || (word.sense.is_none() && self.lists(None, word.text))
    }

    /// Whether the word has a grade, is above the learner's level, and is not on their list.
    pub fn is_new(&self, word: &Word) -> bool {
        // `None` is below every level, both for a word and for a learner.
        word.cefr() > self.cefr() && !self.has_listed(word)
    }
}
