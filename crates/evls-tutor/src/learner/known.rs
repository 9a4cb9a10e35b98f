//! The senses that a learner says they know.

use evls::{Learner, SenseKey};

use super::LearnerHandle;
use crate::knowledge::{Outcome, Record};
use crate::names::plain_word;
use crate::{Error, Result, WordEntry};

/// "I knew it" counts as this much of an answer, since nothing checks it.
const OWN_WORD: f64 = 0.2;

impl LearnerHandle<'_> {
    /// Notes that they know these words or sense keys, each as [`Learner::learn`] takes it, and
    /// shelves their cards. A list of known words has no misses, so it leaves the ability as it is.
    pub fn mark_known(&self, words: &[impl AsRef<str>]) -> Result<()> {
        let store = self.store();
        let senses = self.senses_listed(words)?;
        store.write(|| {
            let evidence = store.evidence(self.id)?;
            let mut records = Vec::new();
            for key in &senses {
                let sense = store.add_sense(key)?;
                store.shelve_card(self.id, sense)?;
                if !evidence.get(sense).is_some_and(Record::is_claimed) {
                    records.push(Record::listed(sense));
                }
            }
            store.set_evidence(self.id, &evidence.with(records))?;
            self.replan()
        })
    }

    fn senses_listed(&self, words: &[impl AsRef<str>]) -> Result<Vec<SenseKey>> {
        let grader = self.class.dictionaries.uncorrected.grader();
        let mut listed = Learner::new(grader);
        for (at, item) in words.iter().map(AsRef::as_ref).enumerate() {
            for word in item.split(['/', ',', ';']).filter(|word| !word.trim().is_empty()) {
                plain_word(grader.language().headword(word))
                    .map_err(|error| Error::refused(format!("word {}: {error}", at + 1)))?;
            }
            grader.check_key(item)?;
            listed.learn(item);
        }
        Ok(listed.record().known.iter().cloned().collect())
    }

    /// Whether they have said that they know a sense.
    pub fn is_marked_known(&self, entry: &WordEntry) -> Result<bool> {
        let Some(sense) = self.store().sense_number(&entry.sense)? else { return Ok(false) };
        Ok(self.store().evidence(self.id)?.get(sense).is_some_and(Record::is_claimed))
    }

    /// Undoes [`LearnerHandle::mark_known`] for one sense. If it had a card, that comes back with its history.
    pub fn unmark_known(&self, entry: &WordEntry) -> Result<()> {
        let store = self.store();
        store.write(|| {
            let Some(sense) = store.sense_number(&entry.sense)? else { return Ok(()) };
            let evidence = store.evidence(self.id)?;
            if evidence.get(sense).is_some_and(Record::is_claimed) {
                store.set_evidence(self.id, &evidence.without(sense))?;
            }
            store.restore_card(self.id, sense)
        })
    }

    /// Notes that they already knew a sense that was offered to them as new.
    ///
    /// They are expected to know about half of those. So their ability rises only while they have
    /// claimed more words than they have denied or taken cards for.
    pub(super) fn claim(&self, key: &SenseKey) -> Result<()> {
        let store = self.store();
        let ability = self.profile()?.ability;
        let evidence = store.evidence(self.id)?;
        let item = self.class.sense_item(key)?.item;
        let all_cards = self.today()?.cards;
        let count = |outcome| evidence.records().filter(|one| one.outcome == Some(outcome)).count();
        if count(Outcome::Known) > count(Outcome::Unknown) + all_cards {
            store.set_ability(
                self.id,
                ability.toward(ability.updated(item, Outcome::Known), OWN_WORD),
            )?;
        }
        let record = Record::new(store.add_sense(key)?, Outcome::Known, ability.chance(item));
        store.set_evidence(self.id, &evidence.with([record]))
    }
}
