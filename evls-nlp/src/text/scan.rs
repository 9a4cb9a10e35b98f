//! Cuts text into pieces. Plain words take a short path, since nearly all words are plain.

use super::characters::{is_letter, letters_end, plain_mark};
use super::piece::{Piece, Shape};
use super::{address, compound};
use crate::lexicon::Vocabulary;
use crate::word::is_invisible;

/// Symbols that belong to the number before them.
const UNITS: [&str; 18] = [
    "mm", "cm", "m", "km", "ft", "yd", "mi", "sq", "mg", "g", "kg", "oz", "lb", "lbs", "ml", "mph",
    "kph", "bn",
];

/// The most letters in a word that takes the short path.
const LONGEST_PLAIN_WORD: usize = 32;

/// Each of its methods takes what starts at a byte of the text, and returns where to go on.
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
    /// Takes what starts with an ASCII letter. A plain word is listed, has no capital after its
    /// first letter, and has nothing joined to its end.
    #[inline]
    fn word(&mut self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let end =
            start + 1 + bytes[start + 1..].iter().take_while(|b| b.is_ascii_lowercase()).count();
        let is_plain = match bytes[end..] {
            [] | [..=b' ' | b',' | b';' | b'!' | b'?' | b'"' | b')', ..] => true,
            // One letter and a full stop may be an initial.
            [b'.' | b':', ..=b' ' | b'"', ..] => end - start > 1,
            _ => false,
        };
        let mut buffer = [0; LONGEST_PLAIN_WORD];
        if is_plain && let Some(lower) = buffer.get_mut(..end - start) {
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
                // Skipping the space here saves a turn of the loop for most words.
                return end + usize::from(bytes.get(end) == Some(&b' '));
            }
        }
        self.address(start)
            .unwrap_or_else(|| compound::scan(self.vocabulary, self.text, start, &mut self.pieces))
    }

    /// Takes what starts with anything else: a mark, a number, or a letter outside ASCII.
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
        if is_letter(c) {
            return compound::scan(self.vocabulary, self.text, start, &mut self.pieces);
        }
        let mark = plain_mark(c);
        if c.is_numeric()
            || (mark == b'$' && self.text[after..].starts_with(|c: char| c.is_ascii_digit()))
        {
            return self.number(start, after);
        }
        // A repeated mark, such as `...`, is one piece.
        let end = self.text.len() - self.text[after..].trim_start_matches(c).len();
        let mut buffer = [0; 4];
        let spelling = char::from(mark).encode_utf8(&mut buffer);
        let piece = Piece::new(self.vocabulary, start..end, spelling, Shape::Mark);
        self.pieces.push(Piece { mark, ..piece });
        end
    }

    /// Takes `12,480`, `3rd`, `10:30`, `£4.50` or `5 km`.
    fn number(&mut self, start: usize, mut end: usize) -> usize {
        // A footnote mark such as `²` is not the start of the next word.
        let is_footnote = self.text[start..].starts_with(|c: char| c.is_numeric() && !c.is_ascii());
        if !is_footnote {
            end = digits_end(self.text, end);
        }
        end = unit_end(self.text, end).unwrap_or(end);
        let spelling = &self.text[start..end];
        self.pieces.push(Piece::new(self.vocabulary, start..end, spelling, Shape::Number));
        end
    }

    /// Takes an address, if one starts here.
    fn address(&mut self, start: usize) -> Option<usize> {
        if start < self.no_address_until {
            return None;
        }
        match address::length(&self.text[start..]) {
            Ok(length) => {
                let end = start + length;
                self.pieces.push(Piece::new(self.vocabulary, start..end, "", Shape::Address));
                Some(end)
            }
            Err(searched) => {
                self.no_address_until = start + searched;
                None
            }
        }
    }
}

/// The end of the digits at `at`, with any letters and separators among them.
fn digits_end(text: &str, mut at: usize) -> usize {
    loop {
        match text.as_bytes()[at..] {
            [b'.' | b',' | b':' | b'/', b'0'..=b'9', ..] | [b'\'', b's', ..] => at += 2,
            [byte, ..] if byte.is_ascii_alphanumeric() => at += 1,
            _ => return at,
        }
    }
}

/// The end of a space and one of the [`UNITS`], if that is what comes at `at`.
fn unit_end(text: &str, at: usize) -> Option<usize> {
    let rest = text[at..].strip_prefix([' ', '\u{a0}'])?;
    let start = text.len() - rest.len();
    let end = start + rest.bytes().take(4).take_while(u8::is_ascii_alphabetic).count();
    (UNITS.contains(&&text[start..end]) && letters_end(text, start) == end).then_some(end)
}
