//! One pack of the English model of evls, as bytes. The `training` feature of the `evls` crate links it.
//!
//! It is under CC BY-SA 4.0. `NOTICE.md` credits its sources.

#![no_std]

/// The pack of word pairs and usage series, which stages for sentences and signals read.
pub static TRAINING: &[u8] = include_bytes!("../training.evls");
