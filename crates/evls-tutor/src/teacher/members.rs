//! Who is in the class, who may join it, and who has left.

use super::TeacherHandle;
use crate::accounts::make_link;
use crate::learner::Progress;
use crate::secrets::new_token;
use crate::store::{DAY, Json};
use crate::{Error, LearnerHandle, LearnerId, LearnerProfile, Result, Standing};

/// Short enough to copy from a board, and too long to guess.
const INVITATION_LENGTH: usize = 12;

/// That someone left the class. Their name is deleted with the rest of their data.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    /// Its number. Later ones have higher numbers.
    pub number: i64,
    /// How many whole days ago it was.
    pub days_ago: i64,
    /// The titles of the tests whose papers went with them.
    pub tests: Vec<String>,
}

impl TeacherHandle<'_> {
    /// Everyone in the class, by name.
    pub fn learners(&self) -> Result<Vec<LearnerProfile>> {
        self.class.members()
    }

    /// One of the class. One teacher has no say over another, and does not find them here.
    pub fn learner(&self, id: LearnerId) -> Result<LearnerProfile> {
        let profile = self.class.member(id)?;
        if profile.is_teacher && !self.is_owner {
            return Err(Error::missing("such learner"));
        }
        Ok(profile)
    }

    /// A learner's level and vocabulary size.
    pub fn standing_of(&self, id: LearnerId) -> Result<Standing> {
        LearnerHandle::new(self.class, self.learner(id)?.id).standing()
    }

    /// How a learner has been getting on.
    pub fn progress_of(&self, id: LearnerId) -> Result<Progress> {
        LearnerHandle::new(self.class, self.learner(id)?.id).progress()
    }

    /// Cancels a learner's password and sessions, and gives the token of a link that sets a new one.
    pub fn reset_password(&self, id: LearnerId) -> Result<String> {
        self.store().write(|| {
            self.store().set_password(self.learner(id)?.id, None)?;
            make_link(self.store(), Some(id))
        })
    }

    /// Makes a learner a teacher.
    pub fn make_teacher(&self, id: LearnerId) -> Result<()> {
        let store = self.store();
        store.write(|| {
            if store.password(self.class.member(id)?.id)?.is_none() {
                return Err(Error::refused(
                    "they have no password yet; give them a reset link first",
                ));
            }
            store.make_teacher(self.class.id, id)?;
            // The link that would make the first teacher is no longer needed.
            store.delete_links(None)
        })
    }

    /// Deletes a learner and all their data, and overwrites it in the file. What their answers added
    /// to the difficulty of others' words stays.
    pub fn delete_learner(&self, id: LearnerId) -> Result<()> {
        self.class.delete_member(id, || self.learner(id).map(drop))
    }

    /// Opens or closes registration. Closing it cancels the invitation for good.
    pub fn set_registration_open(&self, is_open: bool) -> Result<()> {
        self.store().set_open(self.class.id, is_open)
    }

    /// The code that learners need to [join](crate::Accounts::join). It is made when it is first
    /// asked for. There is none while registration is closed.
    pub fn invitation(&self) -> Result<Option<String>> {
        self.store().add_invitation(self.class.id, &new_token()?[..INVITATION_LENGTH])?;
        let own = self.store().invitations()?.into_iter().find(|one| one.class == self.class.id);
        Ok(own.map(|invitation| invitation.code))
    }

    /// The departures that no teacher has dismissed, the earliest first.
    pub fn departures(&self) -> Result<Vec<Departure>> {
        let mut departures = Vec::new();
        for row in self.store().departures(self.class.id)? {
            let Json(tests) = row.tests;
            departures.push(Departure {
                number: row.id,
                days_ago: (self.store().now() - row.time).max(0) / DAY,
                tests,
            });
        }
        Ok(departures)
    }

    /// Forgets the departures up to this number, which a teacher has seen.
    pub fn dismiss_departures(&self, last: i64) -> Result<()> {
        self.store().delete_departures(self.class.id, last)
    }
}
