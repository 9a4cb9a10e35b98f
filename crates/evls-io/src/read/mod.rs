//! From a file of any supported kind to its readable text.

#[cfg(any(feature = "anki", feature = "epub", feature = "docx", feature = "xlsx"))]
pub mod archive;
#[cfg(feature = "docx")]
mod docx;
#[cfg(feature = "epub")]
pub mod epub;
mod extract;
mod folder;
mod guard;
mod html;
mod input;
mod kind;
mod markdown;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pdf")]
mod pdf_size;
mod record;
mod subtitles;
mod tags;
#[cfg(feature = "xlsx")]
pub mod xlsx;

pub use extract::{Extract, SourceMap};
pub use folder::{files_in, passed_over};
pub use guard::is_guarded;
pub use html::html;
pub use input::{Input, markup};
pub use kind::Kind;
pub use record::Record;

/// The most text, and the largest file, that is held in memory. Plain text streams, and has no limit.
pub const LARGEST: usize = 256 << 20;
