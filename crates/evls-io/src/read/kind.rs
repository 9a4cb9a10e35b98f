//! Tells the kind of a file from its name or its first bytes.

use std::path::Path;

use super::subtitles::is_timing;

/// A kind of file that has text to grade.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Markdown,
    Html,
    /// SRT or WebVTT subtitles.
    Cues,
    /// ASS or SSA subtitles.
    Ass,
    JsonLines,
    Pdf,
    /// EPUB, DOCX or XLSX. What is in it tells which.
    Zip,
}

impl Kind {
    /// By the name's ending, in any letter case, and before any `.gz`.
    pub fn of_name(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        Some(match name.trim_end_matches(".gz").rsplit_once('.')?.1 {
            "txt" | "text" => Self::Plain,
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "srt" | "vtt" => Self::Cues,
            "ass" | "ssa" => Self::Ass,
            "jsonl" | "ndjson" => Self::JsonLines,
            "pdf" => Self::Pdf,
            "epub" | "docx" => Self::Zip,
            _ => return None,
        })
    }

    /// By the first bytes, where they leave no doubt.
    pub fn of_start(start: &[u8]) -> Option<Self> {
        if start.starts_with(b"%PDF-") {
            return Some(Self::Pdf);
        }
        if start.starts_with(b"PK\x03\x04") {
            return Some(Self::Zip);
        }
        let text = ascii_only(start).trim_start().to_lowercase();
        if text.starts_with("webvtt") || text.lines().take(2).any(is_precise_timing) {
            Some(Self::Cues)
        } else if text.starts_with("[script info]") {
            Some(Self::Ass)
        } else if text.starts_with("<!doctype html") || text.starts_with("<html") {
            Some(Self::Html)
        } else {
            None
        }
    }
}

/// The ASCII characters among some bytes, without zeros. They are the same in every encoding.
pub fn ascii_only(bytes: &[u8]) -> String {
    bytes.iter().filter(|byte| (1..128).contains(*byte)).map(|&byte| char::from(byte)).collect()
}

/// Whether a line is a timing with fractions of a second. A timetable's `10:30 --> 11:00` has none.
fn is_precise_timing(line: &str) -> bool {
    is_timing(line) && line.split("-->").next().is_some_and(|start| start.contains([',', '.']))
}
