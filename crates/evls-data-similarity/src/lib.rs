//! The data that compares meanings, as bytes. Most programs reach it through `evls-assess`, and a
//! program that only grades does not need it.
//!
//! It is under CC BY-SA 4.0. A program that ships it should show [`NOTICE`].

#![no_std]

/// An evls model file: WordNet's links, and word vectors.
pub static SIMILARITY: &[u8] = include_bytes!("../similarity.evls");

/// An evls model file: the pipeline that marks translations.
pub static MARKER: &[u8] = include_bytes!("../marker.evls");

/// The licence of the data, and the sources that it was made from.
pub static NOTICE: &str = include_str!("../NOTICE.md");
