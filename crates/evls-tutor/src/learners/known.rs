//! The words that a learner says they know.

use crate::knowledge::{Outcome, Record};
use crate::{Error, LearnerId, Result, Tutor};

/// "I knew it" counts as this much of an answer, since nothing checks it.
const OWN_WORD: f64 = 0.2;

impl Tutor {
    /// Notes that a learner knows these words, in all their forms, and shelves their cards. A list
    /// of known words has no misses, so it leaves the ability as it is.
    pub fn mark_known(&self, id: LearnerId, words: &[impl AsRef<str>]) -> Result<()> {
        self.write(|| {
            let evidence = self.evidence(self.learner(id)?.id)?;
            let mut records = Vec::new();
            for (at, listed) in words.iter().enumerate() {
                let alternatives = listed.as_ref().split(['/', ',', ';']);
                for word in alternatives.filter(|word| !word.trim().is_empty()) {
                    let lemma = self
                        .lemma(word)
                        .map_err(|error| Error::refused(format!("word {}: {error}", at + 1)))?;
                    let number = self.word_id(&lemma)?;
                    let sql = "REPLACE INTO shelved_cards SELECT * FROM cards WHERE learner = ? AND word = ?";
                    self.run(sql, (id, number))?;
                    self.run("DELETE FROM cards WHERE learner = ? AND word = ?", (id, number))?;
                    if !evidence.get(number).is_some_and(Record::is_claimed) {
                        records.push(Record::new(number, None, 1.0));
                    }
                }
            }
            self.set_evidence(id, &evidence.with(records))?;
            self.replan(id)
        })
    }

    /// Whether a learner has said that they know a word.
    pub fn is_marked_known(&self, id: LearnerId, word: &str) -> Result<bool> {
        let Some(number) = self.stored(&self.lemma(word)?)?.id else { return Ok(false) };
        Ok(self.evidence(id)?.get(number).is_some_and(Record::is_claimed))
    }

    /// Undoes [`Tutor::mark_known`] for one word. If it had a card, that comes back with its history.
    pub fn unmark_known(&self, id: LearnerId, word: &str) -> Result<()> {
        self.write(|| {
            let Some(number) = self.stored(&self.lemma(word)?)?.id else { return Ok(()) };
            let evidence = self.evidence(id)?;
            if evidence.get(number).is_some_and(Record::is_claimed) {
                self.set_evidence(id, &evidence.without(number))?;
            }
            let sql = "INSERT OR IGNORE INTO cards SELECT * FROM shelved_cards WHERE learner = ? AND word = ?";
            self.run(sql, (id, number))?;
            self.run("DELETE FROM shelved_cards WHERE learner = ? AND word = ?", (id, number))?;
            Ok(())
        })
    }

    /// Notes that a learner already knew a word that was offered to them as new.
    ///
    /// They are expected to know about half of those. So their ability rises only while they have
    /// claimed more words than they have denied or taken cards for.
    pub(crate) fn claim(&self, id: LearnerId, word: &str) -> Result<()> {
        let ability = self.learner(id)?.ability;
        let evidence = self.evidence(id)?;
        let item = self.item(word)?;
        let count = |outcome| evidence.records().filter(|one| one.outcome == Some(outcome)).count();
        if count(Outcome::Known) > count(Outcome::Unknown) + self.today(id)?.cards {
            self.set_ability(id, ability.toward(ability.updated(item, Outcome::Known), OWN_WORD))?;
        }
        let record = Record::new(self.word_id(word)?, Some(Outcome::Known), ability.chance(item));
        self.set_evidence(id, &evidence.with([record]))
    }
}
