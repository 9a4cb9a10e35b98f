//! What is stored about each word.

mod caution;
mod form;
mod glossary;
mod statistics;
mod vocabulary;

pub use caution::Caution;
pub use form::{Form, FormSource, NameUse};
pub use glossary::{Glossary, Meaning, Rating};
pub use statistics::{Column, NgramCounts, Statistics};
pub use vocabulary::{Entry, EntryId, Vocabulary};
