//! The senses of entries, and their keys. The lexicon has one sense for each entry so far.

use evls_core::Pos;

use super::Language;
use crate::lexicon::{Entry, EntryId, SenseId, SenseKey};

impl Language {
    /// The number of senses. Their ids count up to it.
    pub fn sense_count(&self) -> usize {
        self.entries().len()
    }

    /// The sense that an entry has unless its context says otherwise.
    #[inline]
    pub fn usual_sense(&self, entry: EntryId) -> SenseId {
        SenseId(entry.0)
    }

    /// The entry that a sense belongs to.
    #[inline]
    pub fn entry_of_sense(&self, sense: SenseId) -> Entry {
        self.entry(EntryId(sense.0))
    }

    /// The lasting name of a sense. Spelling variants have the same one. It has no label if the
    /// lexicon has no gloss for the sense, or if [`Pack::Meanings`](super::Pack) is left out.
    ///
    /// ```
    /// use evls_core::persist::Reader;
    ///
    /// let english: evls_nlp::Language = Reader::embedded(evls_data::ENGLISH)?.part()?;
    /// let english = english.with_pack(Reader::embedded(evls_data_meanings::MEANINGS)?)?;
    /// let key = |word| english.look_up(word, None).map(|entry| english.sense_key(english.usual_sense(entry.id)));
    /// assert_eq!(key("harbours"), key("harbor"));
    /// # Ok::<(), evls_core::Error>(())
    /// ```
    pub fn sense_key(&self, sense: SenseId) -> SenseKey {
        let main = self.entry(self.variants.main(self.entry_of_sense(sense).id));
        SenseKey::new(main.lemma, main.pos, self.label(main.id))
    }

    /// The sense that a key names, in the key's own spelling. A retired key gives its successor.
    pub fn find_sense(&self, key: &SenseKey) -> Option<SenseId> {
        let key = self.glossary.as_ref().and_then(|all| all.successor(key)).unwrap_or(key);
        let entry = self.find_entry(key.lemma(), key.pos())?;
        match (key.label(), self.label(self.variants.main(entry))) {
            (Some(wanted), Some(own)) if wanted != own => None,
            _ => Some(self.usual_sense(entry)),
        }
    }

    /// The same sense in each of its spellings, that of its key first.
    pub fn spellings(&self, sense: SenseId) -> Vec<SenseId> {
        let entries = self.variants.all(self.entry_of_sense(sense).id);
        entries.into_iter().map(|entry| self.usual_sense(entry)).collect()
    }

    /// The entry with exactly this lemma, or else with it in another letter case.
    fn find_entry(&self, lemma: &str, pos: Pos) -> Option<EntryId> {
        let in_any_case = || self.vocabulary.homographs(lemma).find(|entry| entry.pos == pos);
        self.vocabulary.find(lemma, pos).or_else(|| in_any_case().map(|entry| entry.id))
    }

    fn label(&self, entry: EntryId) -> Option<&str> {
        self.glossary.as_ref()?.label(entry)
    }
}
