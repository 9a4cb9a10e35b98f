//! Readable text that remembers where in the markup it came from.

use std::ops::Range;

/// A stretch of the text that came from one stretch of the source. It lasts until the next run.
#[derive(Debug, Clone)]
struct Run {
    /// Its offset in the text.
    start: usize,
    source: Range<usize>,
}

impl Run {
    /// The offset in the source of an offset in the text.
    #[inline]
    fn source_offset(&self, at: usize) -> usize {
        (self.source.start + at - self.start).min(self.source.end)
    }
}

/// Leads from offsets in the readable text back to offsets in its source.
#[derive(Debug, Clone, Default)]
pub struct SourceMap {
    runs: Vec<Run>,
}

impl SourceMap {
    /// The run that holds an offset of the text.
    #[inline]
    fn run_at(&self, at: usize) -> Option<&Run> {
        let started = self.runs.partition_point(|run| run.start <= at);
        self.runs[..started].last()
    }

    /// The source of a range of the text. With no runs, the text is its own source.
    #[inline]
    pub fn source(&self, range: Range<usize>) -> Range<usize> {
        let Some(first) = self.run_at(range.start) else { return range };
        let Some(last) = self.run_at(range.end.saturating_sub(1)) else { return range };
        // An entity is longer than its letter, so the end of a run is the end of its source.
        let ends_run = self.run_at(range.end).is_none_or(|next| next.start != last.start);
        let end = if ends_run { last.source.end } else { last.source_offset(range.end) };
        first.source_offset(range.start)..end
    }
}

/// Readable text that is being built from markup.
#[derive(Debug, Default)]
pub struct Extract {
    pub text: String,
    pub map: SourceMap,
    /// What goes before the next text: the widest gap that was asked for.
    gap: &'static str,
}

pub const SPACE: &str = " ";
pub const LINE: &str = "\n";
pub const PARAGRAPH: &str = "\n\n";

impl Extract {
    /// Asks for a gap before the next text. A paragraph beats a line, and a line beats a space.
    pub fn gap(&mut self, gap: &'static str) {
        if gap.len() > self.gap.len() || (gap == LINE && self.gap == SPACE) {
            self.gap = gap;
        }
    }

    /// Adds text that stands for the range `source` of the markup.
    pub fn push(&mut self, text: &str, source: Range<usize>) {
        if text.is_empty() {
            return;
        }
        let gap = std::mem::take(&mut self.gap);
        if !gap.is_empty() && !self.text.is_empty() {
            self.map.runs.push(Run { start: self.text.len(), source: source.start..source.start });
            self.text += gap;
        }
        self.map.runs.push(Run { start: self.text.len(), source });
        self.text += text;
    }

    /// Adds the text of markup that starts at `offset`: entities are read, and white space collapses.
    pub fn push_markup(&mut self, mut raw: &str, mut offset: usize) {
        while !raw.is_empty() {
            let bytes = raw.as_bytes();
            let mut length = plain_length(bytes);
            if length > 0 {
                self.push(&raw[..length], offset..offset + length);
            } else if bytes[0] == b'&' {
                length = entity_length(bytes);
                let text = htmlize::unescape(&raw[..length]);
                if text.contains(char::is_control) {
                    self.gap(SPACE)
                } else {
                    self.push(&text, offset..offset + length)
                }
            } else {
                self.gap(SPACE);
                length = 1;
            }
            raw = &raw[length..];
            offset += length;
        }
    }

    /// Ends the text with a line break, so that its last word ends where its source does.
    pub fn finish(mut self) -> Self {
        let end = self.map.runs.last().map_or(0, |run| run.source.end);
        if !self.text.is_empty() {
            self.gap = "";
            self.push(LINE, end..end);
        }
        self
    }
}

/// How many leading bytes can be copied as they are: words with single spaces between them.
fn plain_length(bytes: &[u8]) -> usize {
    let is_plain = |&at: &usize| match bytes[at] {
        b' ' => at > 0 && bytes.get(at + 1).is_some_and(|&next| next > b' '),
        byte => byte > b' ' && byte != b'&',
    };
    (0..bytes.len()).take_while(is_plain).count()
}

/// The length of the entity that starts `bytes`, such as `&amp;`. Its semicolon may be missing.
fn entity_length(bytes: &[u8]) -> usize {
    const LONGEST_NAME: usize = 32;
    let name_length = bytes[1..]
        .iter()
        .take(LONGEST_NAME)
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'#')
        .count();
    let end = 1 + name_length;
    if bytes.get(end) == Some(&b';') { end + 1 } else { end }
}
