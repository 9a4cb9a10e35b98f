//! What entries mean, and which of it may be shown unasked.

use super::Language;
use crate::lexicon::{Caution, EntryId, Meaning, NameUse};

impl Language {
    /// The entry's glosses, example and synonyms, for someone who looks it up.
    pub fn meaning(&self, id: EntryId) -> Meaning<'_> {
        self.glossary.as_ref().map(|glossary| glossary.meaning(id)).unwrap_or_default()
    }

    /// The gloss of an entry's commonest meaning, to show beside a text.
    ///
    /// A meaning with a [`Caution`] is given only if the word can mean nothing else. Otherwise there
    /// is no gloss, since a rarer meaning would mostly be the wrong one.
    pub fn gloss(&self, id: EntryId) -> Option<&str> {
        self.gloss_as_written(id, self.entry(id).lemma)
    }

    /// As [`Language::gloss`], for one use of the entry. How it is `written` may give it other
    /// meanings: a capital makes a name, and an inflection may be a word of its own.
    pub fn gloss_as_written(&self, id: EntryId, written: &str) -> Option<&str> {
        let gloss = self.glosses(id).next()?;
        if Caution::of(gloss).is_none() {
            return Some(gloss);
        }
        let may_be_innocent =
            self.has_innocent_meaning(written) || self.has_innocent_meaning(self.entry(id).lemma);
        if may_be_innocent { None } else { Some(gloss) }
    }

    fn has_innocent_meaning(&self, spelling: &str) -> bool {
        let may_be_name = spelling.starts_with(char::is_uppercase)
            || self.vocabulary.form(spelling).name_use() > NameUse::Rare;
        // The words of a phrase can always be meant one by one.
        let is_phrase = spelling.contains(char::is_whitespace);
        let readings = self.readings(spelling);
        let mut glosses = readings.iter().flat_map(|entry| self.glosses(entry.id));
        may_be_name || is_phrase || glosses.any(|gloss| Caution::of(gloss).is_none())
    }

    /// The glosses of all its meanings, without the cost of a whole [`Meaning`].
    pub fn glosses(&self, id: EntryId) -> impl Iterator<Item = &str> {
        self.glossary.iter().flat_map(move |glossary| glossary.glosses(id))
    }

    /// Whether any meaning of the entry has a [`Caution`]. Such a word is never offered as a synonym
    /// or as a wrong option.
    pub fn is_delicate(&self, id: EntryId) -> bool {
        self.glosses(id).any(|gloss| Caution::of(gloss).is_some())
    }
}
