//! The English model of evls, as bytes. Most programs reach it through `evls::Grader::english`.
//!
//! The model is under CC BY-SA 4.0. A program that ships it should show [`NOTICE`].

#![no_std]

/// The pack that grading needs. It is a model file: the language, then the grader.
pub static ENGLISH: &[u8] = include_bytes!("../english.evls");

/// The licence of the model, and the sources that it was made from.
pub static NOTICE: &str = include_str!("../NOTICE.md");
