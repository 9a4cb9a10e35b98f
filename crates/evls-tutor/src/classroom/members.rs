//! Joining a class, being in it, and leaving it.

use evls::nlp::normalize;

use super::Classroom;
use crate::knowledge::Ability;
use crate::names::learner_name;
use crate::store::{DAY, LearnerRow, OfferState};
use crate::{Error, LearnerId, Result, Style};

/// A learner's profile.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LearnerProfile {
    /// Their number.
    pub id: LearnerId,
    /// Their name. No other has it, in any letter case.
    pub name: String,
    /// Their field in lower case, such as `biology`, or nothing.
    pub field: String,
    /// How they study.
    pub style: Style,
    /// Their ability as of now, which predicts the words that they have not met. Their level, in
    /// their [`Standing`](crate::Standing), also counts those that they have learned.
    pub ability: Ability,
    /// Whether their level has been set: by a placement test, by their own word, or by imported answers.
    pub has_level: bool,
    /// Whether they are a teacher of the class.
    pub is_teacher: bool,
}

impl Classroom<'_> {
    /// The learner who has this name in any letter case. Names are unique across classes.
    pub fn find_learner(&self, name: &str) -> Result<Option<LearnerId>> {
        self.store.find_learner(&normalize(&learner_name(name)?))
    }

    /// The learner who has this name. A new one is added to this class.
    pub fn enrol(&self, name: &str) -> Result<LearnerId> {
        let name = learner_name(name)?;
        self.store.write(|| match self.find_learner(&name)? {
            Some(id) => Ok(id),
            None => self.store.add_learner(self.id, &name, &normalize(&name)),
        })
    }

    fn profile_of(&self, row: LearnerRow) -> LearnerProfile {
        let idle_days = (self.store.now() - row.updated) / DAY;
        LearnerProfile {
            id: row.id,
            name: row.name,
            field: row.field,
            style: Style::ALL.get(row.style).copied().unwrap_or_default(),
            ability: Ability { mean: row.ability, deviation: row.deviation }
                .after_days(idle_days as f64),
            has_level: row.has_level,
            is_teacher: row.is_teacher,
        }
    }

    pub fn member(&self, id: LearnerId) -> Result<LearnerProfile> {
        let row = self.store.member(self.id, id)?.ok_or_else(|| Error::missing("such learner"))?;
        Ok(self.profile_of(row))
    }

    pub fn members(&self) -> Result<Vec<LearnerProfile>> {
        Ok(self.store.members(self.id)?.into_iter().map(|row| self.profile_of(row)).collect())
    }

    /// Deletes a member and all their data, in one transaction with what must be done `first`.
    pub fn delete_member(&self, id: LearnerId, first: impl FnOnce() -> Result<()>) -> Result<()> {
        let store = self.store;
        let had_shared =
            store.texts(id)?.iter().any(|text| text.offer == Some(OfferState::Approved));
        store.write(|| {
            let is_last_teacher = self.member(id)?.is_teacher && store.teacher_count(self.id)? == 1;
            if is_last_teacher && store.has_other_accounts(self.id, id)? {
                return Err(Error::refused(
                    "the class needs a teacher; make someone else one first",
                ));
            }
            first()?;
            store.delete_learner(id)?;
            // A learner may have typed anything as a word.
            store.delete_unused_senses()
        })?;
        if had_shared {
            self.refresh_corpus()?;
        }
        store.scrub()
    }
}
