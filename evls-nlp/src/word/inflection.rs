//! Regular inflection, undone.

use crate::tag::Tag;

fn is_vowel(byte: u8) -> bool {
    b"aeiou".contains(&byte)
}

/// The lemmas that `spelling` could be a regular inflection of under `tag`, the likeliest first.
///
/// ```
/// use evls_nlp::{Tag, stems};
///
/// assert_eq!(stems("hoping", Tag::VerbIng)[0], "hope");
/// assert_eq!(stems("hopping", Tag::VerbIng)[0], "hop");
/// ```
pub fn stems(spelling: &str, tag: Tag) -> Vec<String> {
    let endings: &[&str] = match tag {
        Tag::Nouns | Tag::VerbS => return without_s(spelling),
        Tag::VerbPast | Tag::VerbParticiple => &["ed"],
        Tag::VerbIng => &["ing"],
        Tag::AdjGraded | Tag::AdvGraded => &["er", "est"],
        _ => &[],
    };
    match endings.iter().find_map(|ending| spelling.strip_suffix(ending)) {
        Some(stem) => before_vowel(stem),
        None => Vec::new(),
    }
}

/// Undoes the ending of a plural, or of a verb after `he` or `she`.
fn without_s(spelling: &str) -> Vec<String> {
    if let Some(stem) = spelling.strip_suffix("men") {
        return vec![format!("{stem}man")];
    }
    let Some(stem) = spelling.strip_suffix('s') else { return Vec::new() };
    if stem.len() <= 1 || stem.ends_with('s') {
        return Vec::new();
    }
    let Some(without_es) = stem.strip_suffix('e') else { return vec![stem.to_owned()] };
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| without_es.ends_with(ending));
    let stem = stem.to_owned();
    if let Some(root) = without_es.strip_suffix('i')
        && root.len() > 1
    {
        vec![format!("{root}y"), stem]
    } else if ends_in(&["ss", "x", "ch", "sh", "zz"]) {
        vec![without_es.to_owned(), stem]
    } else if ends_in(&["s", "z", "o"]) {
        vec![stem, without_es.to_owned()]
    } else {
        vec![stem]
    }
}

/// Undoes the changes that an ending with a vowel makes: a lost `e`, a doubled letter, `y` to `i`.
fn before_vowel(stem: &str) -> Vec<String> {
    let plain = stem.to_owned();
    let with_e = format!("{stem}e");
    let cut = || stem[..stem.len() - 1].to_owned();
    match *stem.as_bytes() {
        [] | [_] => Vec::new(),
        // `Died` is from `die`, and `tried` from `try`.
        [_, b'i'] => vec![with_e, plain],
        [.., b'i'] => vec![cut() + "y", with_e, plain],
        // `Call` has its double letter already, and `stop` has not.
        [.., a, b] if a == b && b"lsfz".contains(&b) => vec![plain, cut(), with_e],
        [_, _, .., a, b] if a == b && b.is_ascii() && !is_vowel(b) => vec![cut(), plain, with_e],
        [.., b'c' | b'v' | b'z' | b'u'] => vec![with_e, plain],
        // One vowel and one consonant would have been doubled, had there been no `e`.
        [.., a, b, c] if !is_vowel(a) && is_vowel(b) && !is_vowel(c) && !b"wxy".contains(&c) => {
            vec![with_e, plain]
        }
        [a, b] if is_vowel(a) && !is_vowel(b) => vec![with_e, plain],
        _ => vec![plain, with_e],
    }
}
