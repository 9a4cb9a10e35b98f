//! Documents and tables in; graded text, pages, glossed files and decks out.
//!
//! [`Input`] reads documents. The features `epub`, `docx`, `pdf`, `xlsx` and `anki`, or `all`, add those formats,
//! and `corpus` adds the files of corpora.
//!
//! ```
//! use evls_io::{Format, GradeWriter, TextReader};
//!
//! let mut out = Vec::new();
//! let grader = evls::Grader::english();
//! let text = TextReader::new("note", &b"A caf\xe9"[..]);
//! GradeWriter::new(&grader, Format::JsonLines, &mut out).write(text)?;
//! assert!(String::from_utf8_lossy(&out).contains(r#"{"text":"café","start":2,"end":7,"#));
//! # Ok::<(), evls::Error>(())
//! ```

#[cfg(feature = "corpus")]
pub mod corpus;
mod escape;
mod graded;
pub mod header;
mod known;
mod profile_report;
mod read;
pub mod recognize;
mod rows;
mod sheet;
mod table;
mod text;
mod wrapping;
mod write;

pub use escape::for_terminal;
pub use graded::{Format, GradeWriter};
pub use known::read_known;
pub use profile_report::ProfileReport;
pub use read::{Input, files_in, is_guarded, passed_over};
pub use rows::json_array;
pub use sheet::{Row, Sheet, write_csv};
pub use table::Table;
pub use text::TextReader;
pub use wrapping::is_wrapped;
pub use write::{Card, Deck, Page, gloss, sentence_around};
