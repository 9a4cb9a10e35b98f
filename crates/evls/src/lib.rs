//! Tells which English words a learner will find easy, intermediate or difficult.
//!
//! ```
//! let grader = evls::Grader::english();
//! for word in grader.grade("She could not put up with his querulous tone.") {
//!     println!("{:12} {:?}", word.text, word.level());
//! }
//! ```
//!
//! | To do this | Start at |
//! |---|---|
//! | Grade text in context | [`Grader::grade`] |
//! | Learn what a word means, and why it is hard | [`Grader::explain`] |
//! | Find a text's level, and the words to learn first | [`Grader::profile`] |
//! | Use your own levels | [`Grader::with_levels`], [`Grader::fit`] |
//! | Measure a pipeline | [`Evaluation`] |
//! | Write a stage | [`core`] |
//!
//! The `toml` feature adds pipeline files and the named pipelines, `linfa` adds baselines,
//! `signal` adds the signal stages, and `corpus` adds the stages for documents, and corpora.

#[cfg(feature = "linfa")]
pub mod baselines;
mod evaluation;
mod explain;
mod grader;
mod learner;
mod lemma_groups;
mod level;
pub mod pipelines;
mod profile;
mod scale;
mod scorer;
mod storage;
mod syllabus;
mod text_scale;
mod word;

pub use evaluation::{Evaluation, LevelEvaluation};
pub use evls_core::{
    self as core, Error, Pipeline, Pos, Result, Targets, Training, WordRow, Words,
};
pub use evls_data::NOTICE;
pub use evls_gan as gan;
pub use evls_metaheur as metaheur;
pub use evls_nlp::{self as nlp, Kind};
#[cfg(feature = "signal")]
pub use evls_signal as signal;
pub use explain::{Explanation, Reason};
pub use grader::Grader;
pub use learner::Learner;
pub use lemma_groups::grouped_by_lemma;
pub use level::{Cefr, Grade, Level};
pub use profile::{Order, Profile, WordToLearn};
pub use scorer::Prediction;
pub use storage::english;
pub use text_scale::TextScale;
pub use word::Word;
