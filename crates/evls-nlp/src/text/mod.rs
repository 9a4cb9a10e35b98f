//! From text to tokens: blocks, pieces, sentences, names, foreign runs, tags and phrases.

mod address;
mod analyze;
mod blocks;
mod compound;
mod foreign;
mod grammar;
mod names;
mod phrases;
mod piece;
mod scan;
mod sentences;
mod tokenized;

pub use analyze::{Kind, Token};
pub use blocks::{Block, Blocks};
pub use phrases::{Phrase, PhraseKind, Phrases};
pub use piece::{Piece, pieces_of};
