//! One pack of the English model of evls, as bytes. The `meanings` feature of the `evls` crate links it.
//!
//! It is under CC BY-SA 4.0. `NOTICE.md` credits its sources.

#![no_std]

/// The pack of glosses, examples, synonyms, pronunciations and sense labels.
pub static MEANINGS: &[u8] = include_bytes!("../meanings.evls");
