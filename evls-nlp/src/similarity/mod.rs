//! How near two words, or two sentences, are in meaning.
//!
//! ```
//! use evls_core::persist::Reader;
//! use evls_nlp::similarity::{Comparer, Measure};
//!
//! let language: evls_nlp::Language = Reader::embedded(evls_data::ENGLISH)?.part()?;
//! let language = language.with_pack(Reader::embedded(evls_data_training::TRAINING)?)?;
//! let meanings = Reader::embedded(evls_data_similarity::SIMILARITY)?.part()?;
//! let comparer = Comparer::new(&language, &meanings);
//! let near = comparer.compare("A boy bought a car.", "A lad purchased an automobile.")?;
//! let far = comparer.compare("A boy bought a car.", "A storm closed the harbour.")?;
//! assert!(near[Measure::WordNet] > far[Measure::WordNet]);
//! # Ok::<(), evls_core::Error>(())
//! ```

mod alignment;
mod comparer;
mod joint_words;
mod meanings;
mod measures;
mod overlap;
mod sentence;

pub use comparer::Comparer;
pub use meanings::{MeaningSource, Meanings, WordMeaning};
pub use measures::{Measure, Measures};
