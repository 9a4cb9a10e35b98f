//! A sentence as the measures see it. It is not tagged, since answers are often not grammatical.

use super::{Meanings, WordMeaning};
use crate::{Entry, Language, normalize};

const SENSES: usize = 4;
const NEGATIONS: [&str; 12] = [
    "not", "no", "never", "nobody", "nothing", "none", "neither", "nor", "nowhere", "without",
    "hardly", "scarcely",
];
const PERSONS: [&str; 16] = [
    "i", "me", "my", "you", "your", "he", "him", "his", "she", "her", "we", "us", "our", "they",
    "them", "their",
];
const NUMBERS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
/// What a learner who types no apostrophes puts before `nt`.
const AUXILIARIES: [&str; 15] = [
    "do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "could", "would",
    "should", "ca", "wo",
];

pub struct Word<'m> {
    pub written: String,
    pub lemma: String,
    pub meaning: WordMeaning<'m>,
    /// How much it says: near 0 for `the`, and 1 for a word that is not in the lexicon.
    pub weight: f64,
    pub is_name: bool,
    /// Whether the lexicon has it as it is spelled.
    pub is_listed: bool,
}

impl Word<'_> {
    pub fn is_content(&self) -> bool {
        self.weight > 0.3 && !self.is_negation()
    }

    /// Whether another word in its place would change the meaning, as `he` for `she` does.
    pub fn bears_meaning(&self) -> bool {
        self.is_content() || PERSONS.contains(&&*self.written)
    }

    /// Whether it is inflected, and how it ends: enough to tell the forms of one lemma apart.
    pub fn form(&self) -> (bool, Option<char>) {
        (self.written != self.lemma, self.written.chars().next_back())
    }

    pub fn is_negation(&self) -> bool {
        NEGATIONS.contains(&&*self.written)
    }

    pub fn is_number(&self) -> bool {
        self.lemma.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// The words of a contraction. A possessive `'s` cannot be told from `is`, and both are dropped.
fn expand(word: &str) -> Vec<&str> {
    let bare = word.strip_suffix("nt").filter(|stem| AUXILIARIES.contains(stem));
    match word.strip_suffix("n't").or(bare).or((word == "cannot").then_some("can")) {
        Some("ca") => vec!["can", "not"],
        Some("wo") => vec!["will", "not"],
        Some(stem) => vec![stem, "not"],
        None => {
            let full = |(at, part)| match (at, part) {
                (1.., "ll") => "will",
                (1.., "re") => "are",
                (1.., "ve") => "have",
                (1.., "m") => "am",
                (1.., "d") => "would",
                (1.., "t") => "not",
                (1.., "s") => "",
                _ => part,
            };
            word.split('\'').enumerate().map(full).collect()
        }
    }
}

pub fn words<'m>(language: &Language, meanings: &'m Meanings, text: &str) -> Vec<Word<'m>> {
    let is_break = |c: char| {
        !(c.is_alphanumeric() || crate::word::is_apostrophe(c) || crate::word::is_invisible(c))
    };
    let mut words = Vec::new();
    for (at, typed) in text.split(is_break).filter(|typed| !typed.is_empty()).enumerate() {
        for written in expand(&normalize(typed)).into_iter().filter(|part| !part.is_empty()) {
            // Out of context, `rose` is more often a form of `rise` than a flower.
            let frequency =
                |entry: &Entry| language.statistic(entry.id, "frequency.in_pos").unwrap_or(0.0);
            let entry = language
                .readings(written)
                .into_iter()
                .rev()
                .max_by(|a, b| frequency(a).total_cmp(&frequency(b)));
            let lemma = entry.map_or_else(|| written.to_owned(), |entry| normalize(entry.lemma));
            let zipf = [written, &lemma].map(|word| language.vocabulary.form(word).zipf());
            let number = NUMBERS.iter().position(|&number| number == written);
            let is_number = number.is_some_and(|n| n != 1) || written.starts_with(char::is_numeric);
            words.push(Word {
                meaning: meanings.of(&lemma, SENSES),
                weight: if is_number {
                    0.7
                } else {
                    ((7.4 - zipf[0].max(zipf[1])) / 4.4).clamp(0.03, 1.0)
                },
                is_name: !is_number
                    && typed.starts_with(char::is_uppercase)
                    && (at > 0 && typed.len() > 1 || entry.is_none()),
                is_listed: language.vocabulary.form(written).is_word(),
                lemma: number.map_or(lemma, |number| number.to_string()),
                written: written.to_owned(),
            });
        }
    }
    words
}
