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
//! | Track what one reader knows | [`Learner`] |
//! | Get owned results, or offsets for another language | [`Grader::records`] |
//! | Use your own levels | [`Grader::with_levels`], [`Grader::fit`] |
//! | Measure a pipeline | [`Evaluation`] |
//! | Write a stage | [`core`] |
//!
//! The default features, `meanings` and `training`, link the [packs](nlp::Pack) of those names.
//! The `toml` feature adds pipeline files and the named pipelines, `linfa` adds baselines,
//! `signal` adds the signal stages, and `corpus` adds the stages for documents, and corpora.

mod additions;
#[cfg(feature = "linfa")]
pub mod baselines;
mod evaluation;
mod explain;
mod grader;
mod learner;
mod lemma_groups;
mod level;
mod lists;
mod offsets;
mod overrides;
pub mod parallel;
pub mod pipelines;
mod profile;
#[cfg(feature = "signal")]
mod recordings;
mod records;
mod scale;
mod scorer;
mod storage;
mod text_scale;
mod unknown;
mod word;

pub use evaluation::{Evaluation, LevelEvaluation};
pub use evls_core::{
    self as core, Error, Pipeline, Pos, Result, Targets, Training, WordRow, Words, ndarray, rand,
};
pub use evls_data::NOTICE;
pub use evls_gan as gan;
pub use evls_metaheur as metaheur;
pub use evls_nlp::{self as nlp, Kind, SenseKey};
#[cfg(feature = "signal")]
pub use evls_signal as signal;
pub use explain::{Explanation, Reason};
pub use grader::Grader;
pub use learner::{Knows, Learner, LearnerRecord};
pub use lemma_groups::grouped_by_lemma;
pub use level::{Cefr, Grade, Level};
pub use offsets::{Offsets, Unit};
pub use overrides::Override;
pub use profile::{Order, Profile, WordToLearn};
#[cfg(feature = "signal")]
pub use recordings::read_recordings;
pub use records::{ExplanationRecord, ProfileRecord, SenseRecord, WordRecord, WordToLearnRecord};
pub use scorer::Prediction;
pub use storage::english;
pub use text_scale::TextScale;
pub use word::Word;
