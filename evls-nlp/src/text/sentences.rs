//! Finds where sentences start, in prose that may be hard-wrapped, and in verse, lists and headings.

use super::characters::opens;
use super::piece::{Piece, Shape};
use crate::lexicon::Form;
use crate::tag::Tag;

/// A line of hard-wrapped prose has about this many bytes. Any other line was ended on purpose.
const WRAPPED_LINE: std::ops::Range<usize> = 50..110;

fn is_any(word: &str, listed: &[&str]) -> bool {
    listed.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Whether a name follows this word.
pub fn is_title(word: &str) -> bool {
    const TITLES: [&str; 13] =
        ["mr", "mrs", "ms", "dr", "prof", "st", "mt", "rev", "capt", "col", "gen", "sgt", "lt"];
    word.len() <= 4 && is_any(word, &TITLES)
}

fn is_abbreviation(word: &str) -> bool {
    is_any(word, &["etc", "vs", "cf", "approx", "fig", "vol", "pp", "inc", "ltd", "co", "jr", "sr"])
}

/// Sets `starts_sentence` and `initial`, and drops the full stops of titles and initials.
pub fn mark(text: &str, pieces: &mut Vec<Piece>) {
    let mut splitter = Splitter {
        text,
        last: LastPiece::of(&Piece::EDGE),
        ended: false,
        may_go_on: false,
        initial: true,
        line_start: 0,
        line_is_prose: false,
    };
    pieces.retain_mut(|piece| splitter.take(piece));
}

/// What is kept of the piece before. A copy of the whole would wait for the flags that were just set.
struct LastPiece {
    start: u32,
    end: u32,
    shape: Shape,
    form: Form,
}

impl LastPiece {
    #[inline]
    fn of(piece: &Piece) -> Self {
        Self { start: piece.start, end: piece.end, shape: piece.shape, form: piece.form }
    }

    fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// What the pieces so far say about the next one.
struct Splitter<'t> {
    text: &'t str,
    last: LastPiece,
    /// Whether a mark that can end a sentence has come since the last word.
    ended: bool,
    /// Whether a word in lower case would go on with the sentence even so, as in `"Oh!" said Alice`.
    may_go_on: bool,
    /// Whether any word would have a capital next.
    initial: bool,
    line_start: usize,
    /// Whether the line has a long word in lower case, which a heading would not.
    line_is_prose: bool,
}

impl Splitter<'_> {
    /// Marks the next piece, and tells whether to keep it.
    #[inline]
    fn take(&mut self, piece: &mut Piece) -> bool {
        let gap =
            self.text.as_bytes().get(self.last.end as usize..piece.start as usize).unwrap_or(&[]);
        let mut must_start = self.last.end == 0;
        if gap != b" " && !gap.is_empty() {
            must_start |= self.take_gap(gap, piece);
        }
        if piece.mark == b'.' && gap.is_empty() && self.last.shape.is_word() {
            let word = &self.text[self.last.range()];
            let is_name_initial = word.len() == 1 && word != "I";
            if self.last.shape.is_capital() && (is_title(word) || is_name_initial) {
                self.last.end = piece.end;
                return false;
            }
            self.may_go_on = is_abbreviation(word);
        }
        let is_attached_mark = piece.shape == Shape::Mark && gap.is_empty();
        let goes_on =
            is_attached_mark || (self.may_go_on && piece.shape == Shape::Lower) || piece.clitic;
        piece.starts_sentence = must_start || (self.ended && !goes_on);
        piece.initial = self.initial || piece.starts_sentence;
        if piece.shape == Shape::Mark {
            self.take_mark(piece, is_attached_mark);
        } else {
            self.take_word(piece);
        }
        self.last = LastPiece::of(piece);
        true
    }

    /// Notes any line break in the `gap` before `piece`, and tells whether the gap ends a sentence.
    #[inline]
    fn take_gap(&mut self, gap: &[u8], piece: &Piece) -> bool {
        let count = |end| gap.iter().filter(|&&byte| byte == end).count();
        let line_ends = count(b'\n').max(count(b'\r'));
        let wrapped = self.line_is_prose
            && WRAPPED_LINE.contains(&(self.last.end as usize - self.line_start));
        let goes_on = piece.shape == Shape::Lower || wrapped || leads_on(self.text, &self.last);
        if line_ends > 0 {
            self.line_start = piece.start as usize;
            self.line_is_prose = false;
        }
        line_ends > 1 || (line_ends == 1 && !goes_on) || gap.contains(&b'\t')
    }

    /// An attached mark has no space before it.
    #[inline]
    fn take_mark(&mut self, piece: &Piece, is_attached: bool) {
        let closes_quote = is_attached && matches!(piece.mark, b'"' | b'\'' | b')');
        self.may_go_on |= closes_quote || piece.range().len() > 1;
        let stops = matches!(piece.mark, b'.' | b'!' | b'?');
        self.ended = stops || (self.ended && is_attached && !matches!(piece.mark, b',' | b';'));
        let is_hyphen = piece.mark == b'-' && is_attached && piece.range().len() == 1;
        self.initial = piece.initial || (opens(piece.mark) && !is_hyphen);
    }

    #[inline]
    fn take_word(&mut self, piece: &Piece) {
        self.ended = false;
        self.may_go_on = false;
        self.initial = piece.initial && piece.shape == Shape::Number;
        self.line_is_prose |= piece.shape == Shape::Lower && piece.range().len() > 4;
    }
}

/// Whether no line would be ended on purpose after this piece.
fn leads_on(text: &str, last: &LastPiece) -> bool {
    let is_link =
        matches!(last.form.usual(), Some(Tag::Det | Tag::Preposition | Tag::To | Tag::Cconj));
    (last.shape == Shape::Lower && is_link) || is_title(text[last.range()].trim_end_matches('.'))
}
