//! Words as the tutor shows and chooses them. Nothing here needs the database.

mod counted;
mod delicate;
mod dictionary;
mod entry;
mod sentence;
mod similar;
mod teachable;
mod wordnet;

pub use counted::CountedWords;
pub use delicate::is_delicate;
pub use dictionary::Dictionary;
pub use entry::{Headword, WordEntry};
pub use sentence::{marked_sentence, sentence_parts};
pub use teachable::Teachable;
