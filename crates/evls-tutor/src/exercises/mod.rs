//! The ways to ask about a word, and to judge a reply. Nothing here needs the database.

mod compose;
mod exercise;
mod options;
mod reply;

pub use compose::Solved;
pub use exercise::{Exercise, ExerciseKind, Task, TestQuestion};
pub use reply::Reply;
