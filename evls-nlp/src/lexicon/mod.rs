//! What is stored about each word.

mod caution;
mod counts;
mod entry;
mod form;
mod glossary;
mod lasting;
mod letters;
mod parts;
mod ratings;
mod sense;
mod statistics;
mod variants;
mod vocabulary;

pub use caution::Caution;
pub use counts::{CorpusCounts, PairCounts};
pub use entry::{Entry, EntryId};
pub use form::{Form, FormSource, NameUse};
pub use glossary::{Glossary, Meaning};
pub use letters::LetterCounts;
pub use parts::{is_prefix, parts};
pub use ratings::{Rating, RatingTable};
pub use sense::{SenseId, SenseKey};
pub use statistics::{Column, Statistics};
pub use variants::Variants;
pub use vocabulary::Vocabulary;
