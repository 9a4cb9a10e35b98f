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
mod morphology;
mod phrases;
pub mod similarity;
mod table;
mod tag;
mod tagger;
mod text;
mod word;

pub use features::{
    Lexical, LexicalColumns, RatingColumns, Ratings, Recordings, SoundSignal, Sounds, UsageSeries,
    UsageSignal,
};
pub use language::{Kind, Language, Pack, Token};
pub use lexicon::{Caution, Entry, EntryId, Meaning, Rating, SenseId, SenseKey};
pub use tag::Tag;
pub use text::{Block, Blocks};
pub use word::{normalize, stems, without_accents};

/// The parts from which a [`Language`] is made. Only a program that builds one needs them.
pub mod build {
    pub use crate::lexicon::{
        Column, CorpusCounts, FormSource, Glossary, LetterCounts, NameUse, PairCounts, RatingTable,
        Statistics, Variants, Vocabulary,
    };
    pub use crate::morphology::{Morphology, Reading, WordFacts};
    pub use crate::phrases::{Phrase, PhraseKind, Phrases};
    pub use crate::tagger::{TaggedSentence, Tagger};
    pub use crate::word::is_fused;
}
