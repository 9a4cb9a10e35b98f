//! Cuts text into pieces. Plain words take a short path, since nearly all words are plain.

use unicode_normalization::char::is_combining_mark;

use super::piece::{Piece, Shape};
use super::{address, compound};
use crate::lexicon::Vocabulary;
use crate::word::{is_apostrophe, is_invisible};

/// Symbols that belong to the number before them.
const UNITS: [&str; 18] = [
    "mm", "cm", "m", "km", "ft", "yd", "mi", "sq", "mg", "g", "kg", "oz", "lb", "lbs", "ml", "mph",
    "kph", "bn",
];

/// The one character that stands for all marks of the same use.
pub fn plain_mark(mark: char) -> u8 {
    match mark {
        '\u{201c}' | '\u{201d}' | '\u{201e}' | '«' | '»' => b'"',
        '\u{2010}'..='\u{2015}' => b'-',
        '…' | '。' => b'.',
        '£' | '€' | '¥' | '₹' => b'$',
        '[' | '{' => b'(',
        ']' | '}' => b')',
        _ if is_apostrophe(mark) => b'\'',
        _ if mark.is_ascii() => mark as u8,
        _ => b'*',
    }
}

/// The end of the run of letters and digits at `start`. Footnote marks such as `²` are not in it.
pub fn letters_end(text: &str, start: usize) -> usize {
    let mut end = start;
    for (at, c) in text[start..].char_indices() {
        if c.is_alphabetic() && !is_apostrophe(c)
            || c.is_ascii_digit()
            || at > 0 && is_combining_mark(c)
        {
            end = start + at + c.len_utf8();
        } else if !is_invisible(c) || c == compound::ZERO_WIDTH_SPACE {
            break;
        }
    }
    end
}

struct Scanner<'a> {
    vocabulary: &'a Vocabulary,
    text: &'a str,
    pieces: Vec<Piece>,
    /// No address starts before here, so no stretch of text is searched twice.
    no_address_until: usize,
}

/// The pieces of `text`, which is shorter than 4 GiB.
pub fn scan(vocabulary: &Vocabulary, text: &str) -> Vec<Piece> {
    let pieces = Vec::with_capacity(text.len() / 4 + 1);
    let mut scanner = Scanner { vocabulary, text, pieces, no_address_until: 0 };
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        at = match byte {
            // Underscores mark italics, and would only mislead the tagger.
            ..=b' ' | b'_' => at + 1,
            b'a'..=b'z' | b'A'..=b'Z' => scanner.word(at),
            _ => scanner.other(at),
        };
    }
    scanner.pieces
}

impl Scanner<'_> {
    #[inline]
    fn word(&mut self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let end =
            start + 1 + bytes[start + 1..].iter().take_while(|b| b.is_ascii_lowercase()).count();
        let is_plain = match bytes[end..] {
            [] | [..=b' ' | b',' | b';' | b'!' | b'?' | b'"' | b')', ..] => true,
            [b'.' | b':', ..=b' ' | b'"', ..] => end - start > 1,
            _ => false,
        };
        let mut lower = [0; 32];
        if let Some(lower) = lower.get_mut(..end - start).filter(|_| is_plain) {
            let (spelling, shape) = if bytes[start].is_ascii_lowercase() {
                (&self.text[start..end], Shape::Lower)
            } else {
                lower.copy_from_slice(&bytes[start..end]);
                lower[0].make_ascii_lowercase();
                (str::from_utf8(lower).unwrap_or_default(), Shape::Title)
            };
            let piece = Piece::new(self.vocabulary, start..end, spelling, shape);
            if piece.form.is_known() {
                self.pieces.push(piece);
                return end + usize::from(bytes.get(end) == Some(&b' '));
            }
        }
        self.address(start)
            .unwrap_or_else(|| compound::scan(self.vocabulary, self.text, start, &mut self.pieces))
    }

    fn other(&mut self, start: usize) -> usize {
        let c = self.text[start..].chars().next().unwrap_or(' ');
        let after = start + c.len_utf8();
        if c.is_whitespace() || is_invisible(c) {
            return after;
        }
        if (c.is_ascii_digit() || matches!(c, '@' | '#' | '/' | '~'))
            && let Some(end) = self.address(start)
        {
            return end;
        }
        if c.is_alphabetic() && !is_apostrophe(c) {
            return compound::scan(self.vocabulary, self.text, start, &mut self.pieces);
        }
        let mark = plain_mark(c);
        if c.is_numeric()
            || mark == b'$' && self.text[after..].starts_with(|c: char| c.is_ascii_digit())
        {
            return self.number(start, after);
        }
        let end = self.text.len() - self.text[after..].trim_start_matches(c).len();
        let mut buffer = [0; 4];
        let spelling = char::from(mark).encode_utf8(&mut buffer);
        self.pieces
            .push(Piece { mark, ..Piece::new(self.vocabulary, start..end, spelling, Shape::Mark) });
        end
    }

    /// Takes `12,480`, `3rd`, `10:30`, `£4.50` or `5 km`.
    fn number(&mut self, start: usize, mut end: usize) -> usize {
        // A footnote mark such as `²` is not the start of the next word.
        let is_footnote = self.text[start..].starts_with(|c: char| c.is_numeric() && !c.is_ascii());
        loop {
            end += match self.text.as_bytes()[end..] {
                _ if is_footnote => break,
                [b'.' | b',' | b':' | b'/', b'0'..=b'9', ..] | [b'\'', b's', ..] => 2,
                [byte, ..] if byte.is_ascii_alphanumeric() => 1,
                _ => break,
            };
        }
        if let Some(rest) = self.text[end..].strip_prefix([' ', '\u{a0}']) {
            let at = self.text.len() - rest.len();
            let symbol = &rest[..rest.bytes().take(4).take_while(u8::is_ascii_alphabetic).count()];
            if UNITS.contains(&symbol) && letters_end(self.text, at) == at + symbol.len() {
                end = at + symbol.len();
            }
        }
        self.pieces.push(Piece::new(
            self.vocabulary,
            start..end,
            &self.text[start..end],
            Shape::Number,
        ));
        end
    }

    fn address(&mut self, start: usize) -> Option<usize> {
        if start < self.no_address_until {
            return None;
        }
        let found = address::length(&self.text[start..]);
        let end = start + found.inspect_err(|plain| self.no_address_until = start + plain).ok()?;
        self.pieces.push(Piece::new(self.vocabulary, start..end, "", Shape::Address));
        Some(end)
    }
}
