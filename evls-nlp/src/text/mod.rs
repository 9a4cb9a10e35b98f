//! From text to pieces: blocks, words and marks, sentences, names and foreign runs.

mod address;
mod blocks;
mod characters;
mod compound;
pub mod foreign;
mod names;
mod piece;
mod scan;
pub mod sentences;

pub use blocks::{Block, Blocks};
pub use names::Names;
pub use piece::{Piece, Shape, pieces_of};
pub use scan::scan;
