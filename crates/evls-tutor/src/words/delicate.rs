//! Meanings that are for a teacher or the learner to choose, and never for the tutor.

use evls::nlp::Caution;

/// The lexicon has cautions for sex, insults and drugs. These words catch other hard subjects, and the same
/// ones in a definition from WordNet, which has none.
const SIGNS: [&str; 28] = [
    "breasts",
    "derogatory",
    "disparaging",
    "erotic",
    "genital",
    "genitals",
    "homosexual",
    "intercourse",
    "lovers",
    "naked",
    "nude",
    "obscene",
    "opiate",
    "opioid",
    "penis",
    "prostitute",
    "rape",
    "semen",
    "sex",
    "sexual",
    "sexually",
    "slang",
    "slur",
    "suicide",
    "torture",
    "vagina",
    "vulgar",
    "whore",
];

const PHRASES: [&str; 4] = ["offensive term", "person's bottom", "rude word", "without clothes"];

/// Whether a word or a gloss is too delicate to be shown unasked.
pub fn is_delicate(text: &str) -> bool {
    let is_about_suicide = |word: &str| word.starts_with("kill") && text.contains("sel");
    let mut words = text.split(|c: char| !c.is_ascii_alphabetic());
    Caution::of(text).is_some()
        || PHRASES.iter().any(|phrase| text.contains(phrase))
        || words.any(|word| SIGNS.contains(&word) || is_about_suicide(word))
}
