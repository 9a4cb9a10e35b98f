//! What one learner may do.

mod beliefs;
mod cards;
mod class_tests;
mod comments;
mod export;
mod known;
mod password;
mod placement;
mod progress;
mod questions;
mod reading;
mod recommend;
mod sources;
mod standing;
mod study;
mod texts;

use std::sync::Arc;

use evls::Cefr;

pub use beliefs::{Beliefs, PeerEvidence};
pub use progress::Progress;
pub use questions::{Feedback, Question};
pub use reading::{Familiarity, ReadingPage, Stretch};
pub use recommend::Recommendation;
pub use standing::{Estimate, Standing};
pub use study::{Step, Today};

use crate::classroom::Classroom;
use crate::knowledge::Ability;
use crate::names::field_name;
use crate::store::Store;
use crate::{Dictionary, LearnerId, LearnerProfile, Result};

/// One learner's way into the tutor. It reaches their own data, and what their class shares.
/// [`Tutor::as_learner`](crate::Tutor::as_learner) gives it.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let tutor = evls_tutor::Tutor::open(folder.path().join("class.db"))?;
/// let ada = tutor.as_learner(tutor.enrol("Ada")?)?;
/// ada.set_level(evls::Cefr::B1)?;
/// ada.learn(&ada.dictionary()?.word("dwindled", None)?)?;
/// assert_eq!(ada.today()?.cards, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct LearnerHandle<'t> {
    class: Classroom<'t>,
    id: LearnerId,
}

impl<'t> LearnerHandle<'t> {
    pub(crate) fn new(class: Classroom<'t>, id: LearnerId) -> Self {
        Self { class, id }
    }

    fn store(&self) -> &'t Store {
        self.class.store
    }

    /// Their number.
    pub fn id(&self) -> LearnerId {
        self.id
    }

    /// Their profile.
    pub fn profile(&self) -> Result<LearnerProfile> {
        self.class.member(self.id)
    }

    /// The words, with the corrections that their class has now.
    pub fn dictionary(&self) -> Result<Arc<Dictionary>> {
        self.class.dictionary()
    }

    /// The fields that their class's corpus has words for.
    pub fn fields(&self) -> Result<Vec<String>> {
        self.store().fields(self.class.id)
    }

    /// Sets their field, such as `business`. An empty one is none.
    pub fn set_field(&self, field: &str) -> Result<()> {
        let field = field_name(field)?;
        self.store().write(|| {
            self.store().set_field(self.id, &field)?;
            self.replan()
        })
    }

    /// Sets their level by their own word. Later answers move it.
    pub fn set_level(&self, level: Cefr) -> Result<()> {
        self.store().write(|| self.place_at(level.into()))
    }

    /// Deletes them and all their data, and overwrites it in the file. The teachers are told that
    /// someone left. What their answers added to the difficulty of others' words stays.
    pub fn leave(self) -> Result<()> {
        self.class.delete_member(self.id, || self.store().add_departure(self.class.id, self.id))
    }

    /// Replaces the ability, and ends any placement test.
    fn place_at(&self, ability: Ability) -> Result<()> {
        self.store().set_ability(self.id, ability)?;
        self.store().end_placement(self.id)?;
        self.replan()
    }

    /// Drops the words that were planned, and any question about a card that is gone.
    fn replan(&self) -> Result<()> {
        self.store().delete_plans(self.id)?;
        self.store().delete_cardless_question(self.id)
    }
}
