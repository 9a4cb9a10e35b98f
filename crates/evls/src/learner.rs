use evls_nlp::{Kind, normalize};
use rustc_hash::FxHashSet;

use crate::{Cefr, Grader, Word};

/// What a reader knows: everything up to a level, and a list of words.
///
/// ```
/// use evls::{Cefr, Grader, Learner};
///
/// let grader = Grader::english();
/// let learner = Learner::new(&grader).at(Cefr::B1).knowing(["to dwindle"]);
/// let words = grader.grade("Our meagre savings dwindled.");
/// assert_eq!(words.iter().filter(|word| learner.is_new(word)).map(|word| word.text).collect::<Vec<_>>(), ["meagre"]);
/// ```
#[derive(Debug, Clone)]
pub struct Learner<'g> {
    grader: &'g Grader,
    level: Option<Cefr>,
    lemmas: FxHashSet<String>,
}

impl<'g> Learner<'g> {
    /// A learner to whom every word is new.
    pub fn new(grader: &'g Grader) -> Self {
        Self { grader, level: None, lemmas: FxHashSet::default() }
    }

    /// Also knows every word at or below `level`.
    pub fn at(self, level: Cefr) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Also knows these words, in all their forms. Numbering, articles and notes are passed over.
    pub fn knowing(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for listed in words {
            let language = self.grader.language();
            for word in listed.as_ref().split(['/', ',', ';']).map(|item| language.headword(item)) {
                self.lemmas
                    .extend(language.look_up(word, None).map(|entry| normalize(entry.lemma)));
                self.lemmas.insert(normalize(word));
            }
        }
        self
    }

    /// The grader that the levels come from.
    pub fn grader(&self) -> &'g Grader {
        self.grader
    }

    /// The level, if one was set.
    pub fn cefr(&self) -> Option<Cefr> {
        self.level
    }

    /// Whether the learner's list has this lemma.
    pub fn has_lemma(&self, lemma: &str) -> bool {
        !self.lemmas.is_empty() && self.lemmas.contains(&normalize(lemma))
    }

    /// Whether the learner's list has this word, as a lemma or as it is written.
    pub fn has_listed(&self, word: &Word) -> bool {
        self.has_lemma(&word.lemma) || self.has_lemma(word.text)
    }

    /// Whether the word has a grade, is above the learner's level, and is not on their list.
    pub fn is_new(&self, word: &Word) -> bool {
        word.cefr() > self.level && !self.has_listed(word)
    }
}

impl Grader {
    /// The model-written gloss of a word's commonest meaning. Rare words have none. Nor has a word
    /// whose commonest meaning is sexual or insulting, if it may mean something else.
    pub fn gloss(&self, word: &Word) -> Option<&str> {
        let Kind::Entry(id) = word.kind else { return None };
        self.language.gloss_as_written(id, word.text)
    }
}
