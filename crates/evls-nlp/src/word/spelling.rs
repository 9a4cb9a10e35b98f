//! From a word as it is typed to the spelling that the vocabulary lists.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::lexicon::Vocabulary;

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
    let plain = |c| match c {
        _ if is_apostrophe(c) => '\'',
        _ if is_hyphen(c) => '-',
        _ => c,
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

/// The listed spelling of an unlisted word that has an accent, a dropped g or stretched letters.
pub fn respell(vocabulary: &Vocabulary, spelling: &str) -> Option<String> {
    let listed = |candidate: &String| vocabulary.form(candidate).is_word();
    if !spelling.is_ascii() {
        return Some(without_accents(spelling)).filter(listed);
    }
    let bare = spelling.trim_end_matches('\'');
    let with_g = (bare.len() > 3 && bare.ends_with("in")).then(|| format!("{bare}g"));
    let elided = bare.strip_suffix("'d").map(|stem| format!("{stem}ed"));
    with_g.into_iter().chain(elided).find(listed).or_else(|| {
        // A double letter wins unless it makes a far rarer word: `goood` is `good`, `sooo` is `so`.
        let merit =
            |candidate: &String| vocabulary.form(candidate).zipf() + 2.0 * candidate.len() as f64;
        unstretched(spelling)
            .into_iter()
            .filter(listed)
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))
    })
}

/// Every way to write each stretched letter once or twice.
fn unstretched(spelling: &str) -> Vec<String> {
    const MOST_CANDIDATES: usize = 16;
    let runs: Vec<&[u8]> = spelling.as_bytes().chunk_by(|a, b| a == b).collect();
    let is_stretched = |at: usize| runs[at].len() > if at + 1 == runs.len() { 1 } else { 2 };
    if runs.len() < 2 || !(0..runs.len()).any(is_stretched) {
        return Vec::new();
    }
    let mut candidates = vec![String::new()];
    for run in &runs {
        let letter = char::from(run[0]);
        candidates.iter_mut().for_each(|candidate| candidate.push(letter));
        if run.len() > 1 && candidates.len() < MOST_CANDIDATES {
            let doubled: Vec<_> = candidates.iter().map(|once| format!("{once}{letter}")).collect();
            candidates.extend(doubled);
        }
    }
    candidates
}
