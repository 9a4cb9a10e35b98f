//! Readable text that remembers where in the markup it came from.

use std::ops::Range;

/// For each run of text: where it starts, and the source that it stands for.
#[derive(Debug, Clone, Default)]
pub struct SourceMap(Vec<(usize, Range<usize>)>);

impl SourceMap {
    /// The source of a range of the text. With no runs, the text is its own source.
    #[inline]
    pub fn source(&self, range: Range<usize>) -> Range<usize> {
        let run = |at: usize| self.0.get(self.0.partition_point(|run| run.0 <= at).wrapping_sub(1));
        let place = |(start, source): &(usize, Range<usize>), at: usize| {
            (source.start + at - start).min(source.end)
        };
        let (Some(first), Some(last)) = (run(range.start), run(range.end.saturating_sub(1))) else {
            return range;
        };
        // An entity is longer than its letter, so the end of a run is the end of its source.
        let ends_run = run(range.end).is_none_or(|next| next.0 != last.0);
        place(first, range.start)..if ends_run { last.1.end } else { place(last, range.end) }
    }
}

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
    pub fn gap(&mut self, gap: &'static str) {
        if gap.len() > self.gap.len() || gap == LINE && self.gap == SPACE {
            self.gap = gap;
        }
    }

    pub fn push(&mut self, text: &str, source: Range<usize>) {
        if text.is_empty() {
            return;
        }
        let gap = std::mem::take(&mut self.gap);
        if !gap.is_empty() && !self.text.is_empty() {
            self.map.0.push((self.text.len(), source.start..source.start));
            self.text += gap;
        }
        self.map.0.push((self.text.len(), source));
        self.text += text;
    }

    /// Adds the text of markup that starts at `offset`: entities are read, and white space collapses.
    pub fn push_markup(&mut self, mut raw: &str, mut offset: usize) {
        while !raw.is_empty() {
            let bytes = raw.as_bytes();
            let is_plain = |&at: &usize| match bytes[at] {
                b' ' => at > 0 && bytes.get(at + 1).is_some_and(|&next| next > b' '),
                byte => byte > b' ' && byte != b'&',
            };
            let mut length = (0..bytes.len()).take_while(is_plain).count();
            if length > 0 {
                self.push(&raw[..length], offset..offset + length);
            } else if bytes[0] == b'&' {
                let name = bytes[1..]
                    .iter()
                    .take(32)
                    .take_while(|b| b.is_ascii_alphanumeric() || **b == b'#')
                    .count();
                length = 1 + name + usize::from(bytes.get(1 + name) == Some(&b';'));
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
            (raw, offset) = (&raw[length..], offset + length);
        }
    }

    /// Ends the text with a line break, so that its last word ends where its source does.
    pub fn finish(mut self) -> Self {
        let end = self.map.0.last().map_or(0, |run| run.1.end);
        if !self.text.is_empty() {
            self.gap = "";
            self.push(LINE, end..end);
        }
        self
    }
}
