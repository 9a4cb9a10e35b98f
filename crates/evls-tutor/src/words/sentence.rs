//! A stored sentence, in which one word is marked.

use evls::Word;

const BEFORE: char = '\u{2}';
const AFTER: char = '\u{3}';

/// The sentence of `text` that has this word.
pub fn marked_sentence(text: &str, word: &Word) -> String {
    let [before, own, after] = evls_io::sentence_around(text, word);
    format!("{before}{BEFORE}{own}{AFTER}{after}")
}

/// What comes before the marked word, the word, and what comes after it.
pub fn sentence_parts(sentence: &str) -> [String; 3] {
    let mut parts = sentence.split([BEFORE, AFTER]);
    std::array::from_fn(|_| parts.next().unwrap_or("").to_owned())
}
