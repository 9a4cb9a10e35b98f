//! A vocabulary tutor: it places a learner, recommends words, sets exercises, schedules reviews and
//! marks answers. All that it knows of learners is in one SQLite file.
//!
//! ```
//! use evls_tutor::{Reply, Step, Tutor};
//!
//! # let folder = tempfile::tempdir()?;
//! let tutor = Tutor::open(folder.path().join("class.db"))?;
//! let ada = tutor.as_learner(tutor.enrol("Ada")?)?;
//! ada.start_placement()?;
//! while let Some(question) = ada.placement_question()? {
//!     ada.answer(question.id, &Reply::DontKnow)?;
//! }
//! assert_eq!(ada.standing()?.cefr.value, evls::Cefr::A1);
//! let Step::Introduce(word) = ada.next_step()? else { unreachable!() };
//! println!("{}: {} ({})", word.entry.word, word.entry.gloss, word.reason);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To do this | Start at |
//! |---|---|
//! | Study, read and take tests as one learner | [`LearnerHandle`] |
//! | Correct words, set tests and see the class | [`TeacherHandle`] |
//! | Sign people in | [`Accounts`] |
//! | Look up a word | [`Dictionary`] |
//! | Learn from answers, and predict others | [`Tutor::import`], [`Tutor::predict`] |
//! | Use the model of ability alone | [`knowledge`] |
//! | Mark translations, forecast grades, rank a class | [`assess`] |

mod accounts;
pub mod class;
mod classroom;
mod error;
mod exercises;
mod ids;
pub mod knowledge;
mod learner;
mod motive;
mod names;
mod secrets;
mod store;
mod style;
mod teacher;
mod tutor;
mod words;

pub use accounts::Accounts;
pub use classroom::LearnerProfile;
pub use error::{Error, Result};
pub use evls_assess as assess;
pub use exercises::{Exercise, ExerciseKind, Reply};
pub use ids::{LearnerId, QuestionId, TextId};
pub use learner::{
    Estimate, Feedback, LearnerHandle, Question, Recommendation, Standing, Step, Today,
};
pub use motive::Motive;
pub use store::{Clock, Text};
pub use style::Style;
pub use teacher::{Correction, TeacherHandle};
pub use tutor::{Observation, Tutor};
pub use words::{Dictionary, WordEntry};
