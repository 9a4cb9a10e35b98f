//! From a word as it is typed to its plain spelling.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '\u{2019}' | '\u{2018}' | '\u{2bc}' | '\u{b4}' | '`' | '\u{2032}')
}

pub fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{2011}')
}

/// Soft hyphens, joiners, direction marks and byte-order marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// A word in lower case, with ligatures opened, apostrophes and hyphens plain, and nothing invisible.
///
/// ```
/// assert_eq!(evls_nlp::normalize("O\u{fb03}\u{ad}ce\u{2019}s"), "office's");
/// ```
pub fn normalize(word: &str) -> String {
    if word.is_ascii() && !word.contains('`') {
        return word.to_ascii_lowercase();
    }
    let plain = |c| {
        if is_apostrophe(c) {
            '\''
        } else if is_hyphen(c) {
            '-'
        } else {
            c
        }
    };
    word.chars()
        .filter(|&c| !is_invisible(c))
        .map(plain)
        .nfkc()
        .flat_map(char::to_lowercase)
        .collect()
}

/// A lower-case word without its accents, and with `æ` and `œ` as two letters.
pub fn without_accents(word: &str) -> String {
    let bare: String = word.nfd().filter(|&c| !is_combining_mark(c)).collect();
    bare.replace('æ', "ae").replace('œ', "oe")
}
