//! What single characters do in a text.

use unicode_normalization::char::is_combining_mark;

use crate::word::{is_apostrophe, is_invisible};

pub const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Whether any word may have a capital after this mark.
pub fn opens(mark: u8) -> bool {
    matches!(mark, b'"' | b'\'' | b'(' | b':' | b'-' | b'.' | b'!' | b'?' | b'*' | b'|' | b'>')
}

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

/// Whether it is a letter. Unicode counts one of the apostrophes as a letter, and this does not.
#[inline]
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() && !is_apostrophe(c)
}

/// The end of the run of letters and digits at `start`. Footnote marks such as `²` are not in it.
pub fn letters_end(text: &str, start: usize) -> usize {
    let mut end = start;
    for (at, c) in text[start..].char_indices() {
        if is_letter(c) || c.is_ascii_digit() || (at > 0 && is_combining_mark(c)) {
            end = start + at + c.len_utf8();
        } else if !is_invisible(c) || c == ZERO_WIDTH_SPACE {
            break;
        }
    }
    end
}
