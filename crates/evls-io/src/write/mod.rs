//! What a learner takes away: a page, a glossed file, a deck.

#[cfg(feature = "anki")]
pub mod anki;
mod deck;
mod gloss;
mod page;

pub use deck::{Card, Deck, sentence_around};
pub use gloss::gloss;
pub use page::Page;
