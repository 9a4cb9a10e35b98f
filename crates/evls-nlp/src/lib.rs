//! English text to words: sentences, tags, lemmas, phrases and names, and the features of a word.
//!
//! A [`Language`] holds all the data, and reads it in place. The English one is the first part of
//! the model in `evls-data`.
//!
//! ```
//! use evls_core::persist::Reader;
//! use evls_nlp::Language;
//!
//! let english: Language = Reader::embedded(evls_data::ENGLISH)?.part()?;
//! let tokens = english.analyze("The mice gave up.");
//! let lemmas: Vec<&str> = tokens.iter().map(|token| &*token.lemma).collect();
//! assert_eq!(lemmas, ["the", "mouse", "give up"]);
//! # Ok::<(), evls_core::Error>(())
//! ```

#[cfg(feature = "corpus")]
pub mod corpus;
#[cfg(feature = "corpus")]
pub mod documents;
mod features;
mod language;
mod lexicon;
pub mod similarity;
mod table;
mod tagger;
mod text;
mod word;

pub use features::{
    Lexical, LexicalColumns, RatingColumns, Ratings, Recordings, SoundSignal, Sounds, UsageSeries,
    UsageSignal,
};
pub use language::Language;
pub use lexicon::{Caution, Entry, EntryId, Meaning, Rating};
pub use text::{Block, Blocks, Kind, Token};
pub use word::normalize;

/// The parts from which a [`Language`] is made. Only a program that builds one needs them.
pub mod build {
    pub use crate::lexicon::{
        Column, FormSource, Glossary, NameUse, NgramCounts, Statistics, Vocabulary,
    };
    pub use crate::tagger::{Tag, TaggedSentence, Tagger};
    pub use crate::text::{Phrase, PhraseKind, Phrases};
    pub use crate::word::{is_fused, stems, without_accents};
}
