//! Regular inflection, undone.

use crate::tagger::Tag;

fn is_vowel(byte: u8) -> bool {
    b"aeiou".contains(&byte)
}

/// The lemmas that `spelling` could be a regular inflection of under `tag`, the likeliest first.
///
/// ```
/// use evls_nlp::build::{Tag, stems};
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
    let stem = endings.iter().find_map(|ending| spelling.strip_suffix(ending));
    stem.map_or_else(Vec::new, before_vowel)
}

fn without_s(spelling: &str) -> Vec<String> {
    if let Some(stem) = spelling.strip_suffix("men") {
        return vec![format!("{stem}man")];
    }
    let Some(stem) = spelling.strip_suffix('s').filter(|s| s.len() > 1 && !s.ends_with('s')) else {
        return Vec::new();
    };
    let Some(short) = stem.strip_suffix('e') else { return vec![stem.to_owned()] };
    let (stem, ends) =
        (stem.to_owned(), |endings: &[&str]| endings.iter().any(|e| short.ends_with(e)));
    match short.strip_suffix('i') {
        Some(root) if root.len() > 1 => vec![format!("{root}y"), stem],
        _ if ends(&["ss", "x", "ch", "sh", "zz"]) => vec![short.to_owned(), stem],
        _ if ends(&["s", "z", "o"]) => vec![stem, short.to_owned()],
        _ => vec![stem],
    }
}

/// Undoes the changes that an ending with a vowel makes: a lost `e`, a doubled letter, `y` to `i`.
fn before_vowel(stem: &str) -> Vec<String> {
    let (plain, with_e) = (stem.to_owned(), format!("{stem}e"));
    let cut = || stem[..stem.len() - 1].to_owned();
    match *stem.as_bytes() {
        [] | [_] => Vec::new(),
        [_, b'i'] => vec![with_e, plain],
        [.., b'i'] => vec![cut() + "y", with_e, plain],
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
