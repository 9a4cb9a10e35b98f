use std::path::Path;

use super::subtitles::is_timing;

/// A kind of file that has text to grade.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Markdown,
    Html,
    Cues,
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
        if start.starts_with(b"%PDF-") || start.starts_with(b"PK\x03\x04") {
            return Some(if start[0] == b'%' { Self::Pdf } else { Self::Zip });
        }
        // Only ASCII matters here, so dropping the rest reads every encoding alike.
        let ascii: String = start
            .iter()
            .filter(|byte| (1..128).contains(*byte))
            .map(|&byte| char::from(byte))
            .collect();
        let text = ascii.trim_start().to_lowercase();
        // A timetable has `10:30 --> 11:00` too, but no fractions of a second.
        let is_cue = |line: &str| {
            is_timing(line)
                && line.split("-->").next().is_some_and(|start| start.contains([',', '.']))
        };
        match () {
            _ if text.starts_with("webvtt") || text.lines().take(2).any(is_cue) => Some(Self::Cues),
            _ if text.starts_with("[script info]") => Some(Self::Ass),
            _ if text.starts_with("<!doctype html") || text.starts_with("<html") => {
                Some(Self::Html)
            }
            _ => None,
        }
    }
}
