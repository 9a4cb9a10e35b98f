//! Teaching: what to learn, how it is asked, and when it comes back.

mod cards;
mod exercise;
mod fields;
mod options;
mod placement;
mod questions;
mod recommend;
mod study;
mod texts;

pub use exercise::{Exercise, ExerciseKind};
pub use questions::{Feedback, Question, QuestionId, Reply};
pub use recommend::{Motive, Recommendation};
pub use study::{Step, Today};
pub use texts::{Text, TextId, sentence_parts};
