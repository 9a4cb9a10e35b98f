//! Texts and tables in; graded text, predictions and reports out.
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

mod audio;
pub mod chart;
mod escape;
mod graded;
mod header;
pub mod report;
mod rows;
mod stream;
mod table;
mod text;

pub use audio::{read_recordings, read_wav};
pub use escape::for_terminal;
pub use graded::{Format, GradeWriter};
pub use stream::profile;
pub use table::Table;
pub use text::TextReader;

/// What errors call the stream that results are written to.
const OUTPUT: &str = "output";
