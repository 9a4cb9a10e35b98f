//! A vocabulary tutor: it places a learner, recommends words, sets exercises, schedules reviews and
//! marks answers. All that it knows of learners is in one SQLite file.
//!
//! ```
//! use evls_tutor::{Step, Tutor};
//!
//! # let folder = tempfile::tempdir()?;
//! let tutor = Tutor::open(folder.path().join("class.db"))?;
//! let ada = tutor.enrol("Ada")?;
//! tutor.start_placement(ada)?;
//! while let Some(question) = tutor.placement_question(ada)? {
//!     tutor.answer(ada, question.id, &evls_tutor::Reply::DontKnow)?;
//! }
//! assert_eq!(tutor.standing(ada)?.cefr.value, evls::Cefr::A1);
//! let Step::Introduce(word) = tutor.next_step(ada)? else { unreachable!() };
//! println!("{}: {} ({})", word.entry.word, word.entry.gloss, word.reason);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To do this | Start at |
//! |---|---|
//! | Run a day's study | [`Tutor::next_step`] |
//! | Find words for a learner | [`Tutor::recommend`] |
//! | Learn from answers, and predict others | [`Tutor::import`], [`Tutor::predict`] |
//! | Run a class: accounts, shared texts, tests | [`class`] |
//! | Use the model of ability alone | [`knowledge`] |
//! | Mark translations, forecast grades, rank a class | [`assess`] |

pub mod assess;
pub mod class;
mod error;
pub mod knowledge;
mod learners;
mod store;
mod teach;
mod words;

pub use error::{Error, Result};
pub use learners::{Estimate, LearnerId, LearnerProfile, Observation, Standing, Style};
pub use store::{Clock, Tutor};
pub use teach::{
    Exercise, ExerciseKind, Feedback, Motive, Question, QuestionId, Recommendation, Reply, Step,
    Text, TextId, Today,
};
pub use words::{Correction, WordEntry};
