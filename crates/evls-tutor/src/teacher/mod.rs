//! What a teacher may do.

mod class_tests;
mod corpus;
mod marking;
mod members;
mod overview;
mod test_plan;
mod words;

use std::sync::Arc;

pub use members::Departure;
pub use overview::{HardWord, Member};
pub use test_plan::TestPlan;
pub use words::Correction;

use crate::classroom::Classroom;
use crate::store::Store;
use crate::{Dictionary, Result};

/// A teacher's way into the tutor. It reaches one class, and no learner's private texts.
/// [`Tutor::as_teacher`](crate::Tutor::as_teacher) and [`Tutor::as_owner`](crate::Tutor::as_owner) give it.
///
/// ```
/// use evls::{Cefr, Pos};
/// use evls_tutor::{Correction, Tutor};
///
/// # let folder = tempfile::tempdir()?;
/// let tutor = Tutor::open(folder.path().join("class.db"))?;
/// let teacher = tutor.as_owner();
/// let level = |pos| teacher.dictionary()?.word("husband", Some(pos)).map(|entry| entry.grade.cefr());
/// let verb = teacher.dictionary()?.word("husband", Some(Pos::Verb))?;
/// teacher.correct_word(&verb, &Correction { cefr: Some(Cefr::B2), gloss: None })?;
/// assert_eq!((level(Pos::Verb)?, level(Pos::Noun)?), (Cefr::B2, Cefr::A1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct TeacherHandle<'t> {
    class: Classroom<'t>,
    /// The owner of the file has a say over teachers, as no teacher has.
    is_owner: bool,
}

impl<'t> TeacherHandle<'t> {
    pub(crate) fn of_teacher(class: Classroom<'t>) -> Self {
        Self { class, is_owner: false }
    }

    pub(crate) fn of_owner(class: Classroom<'t>) -> Self {
        Self { class, is_owner: true }
    }

    fn store(&self) -> &'t Store {
        self.class.store
    }

    /// The words, with the corrections that the class has now.
    pub fn dictionary(&self) -> Result<Arc<Dictionary>> {
        self.class.dictionary()
    }
}
