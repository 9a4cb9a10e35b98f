//! A sentence as the measures see it. It is not tagged, since answers are often not grammatical.

use super::{Meanings, WordMeaning};
use crate::{Entry, Language, normalize};

/// A word is compared by this many of its commonest senses.
const SENSES: usize = 4;
/// A word that weighs more than this is a content word, and not one like `the` or `of`.
const CONTENT_WEIGHT: f64 = 0.3;
const NUMBER_WEIGHT: f64 = 0.7;
const NEGATIONS: [&str; 12] = [
    "not", "no", "never", "nobody", "nothing", "none", "neither", "nor", "nowhere", "without",
    "hardly", "scarcely",
];
const PERSONAL_PRONOUNS: [&str; 16] = [
    "i", "me", "my", "you", "your", "he", "him", "his", "she", "her", "we", "us", "our", "they",
    "them", "their",
];
/// Each is at the place of its value.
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

/// One word of a sentence, in lower case.
pub struct SentenceWord<'m> {
    pub written: String,
    pub lemma: String,
    pub meaning: WordMeaning<'m>,
    /// How much it says: near 0 for `the`, and 1 for a word that is not in the lexicon.
    pub weight: f64,
    pub is_name: bool,
    /// Whether the lexicon has it as it is spelled.
    pub is_listed: bool,
}

impl SentenceWord<'_> {
    pub fn is_content(&self) -> bool {
        self.weight > CONTENT_WEIGHT && !self.is_negation()
    }

    /// Whether another word in its place would change the meaning, as `he` for `she` does.
    pub fn bears_meaning(&self) -> bool {
        self.is_content() || PERSONAL_PRONOUNS.contains(&&*self.written)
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

/// The verb of a word like `didn't`, `didnt` or `cannot`.
fn negated_verb(word: &str) -> Option<&str> {
    if word == "cannot" {
        return Some("can");
    }
    let stem = match word.strip_suffix("n't") {
        Some(stem) => stem,
        None => word.strip_suffix("nt").filter(|stem| AUXILIARIES.contains(stem))?,
    };
    Some(match stem {
        "ca" => "can",
        "wo" => "will",
        _ => stem,
    })
}

/// The word that the letters after an apostrophe stand for. A possessive `'s` cannot be told from
/// `is`, and both are dropped.
fn spell_out(ending: &str) -> &str {
    match ending {
        "ll" => "will",
        "re" => "are",
        "ve" => "have",
        "m" => "am",
        "d" => "would",
        "t" => "not",
        "s" => "",
        _ => ending,
    }
}

/// The words of a contraction, of which some may be empty. Any other word stays as it is.
fn expand(word: &str) -> Vec<&str> {
    if let Some(verb) = negated_verb(word) {
        return vec![verb, "not"];
    }
    let parts = word.split('\'').enumerate();
    parts.map(|(at, part)| if at == 0 { part } else { spell_out(part) }).collect()
}

/// The commonest entry that `written` can be a form of, and the first of equals. Out of context,
/// `rose` is more often a form of `rise` than a flower.
fn commonest_entry(language: &Language, written: &str) -> Option<Entry> {
    let frequency = |entry: &Entry| language.statistic(entry.id, "frequency.in_pos").unwrap_or(0.0);
    let entries = language.readings(written).into_iter().rev();
    entries.max_by(|a, b| frequency(a).total_cmp(&frequency(b)))
}

/// A weight that falls from 1 to nearly 0 as the word's Zipf frequency (the base-10 log of its uses
/// in a billion words) rises from 3 to that of `the`.
fn weight_by_rarity(language: &Language, written: &str, lemma: &str) -> f64 {
    let zipf = |word| language.vocabulary.form(word).zipf();
    ((7.4 - zipf(written).max(zipf(lemma))) / 4.4).clamp(0.03, 1.0)
}

fn is_between_words(c: char) -> bool {
    !(c.is_alphanumeric() || crate::word::is_apostrophe(c) || crate::word::is_invisible(c))
}

/// The words of a text, with its contractions spelled out.
pub fn words<'m>(language: &Language, meanings: &'m Meanings, text: &str) -> Vec<SentenceWord<'m>> {
    let mut words = Vec::new();
    for (at, typed) in text.split(is_between_words).filter(|typed| !typed.is_empty()).enumerate() {
        let has_capital = typed.starts_with(char::is_uppercase);
        // The first word has a capital anyway, and so has `I`.
        let capital_tells = at > 0 && typed.len() > 1;
        for written in expand(&normalize(typed)).into_iter().filter(|part| !part.is_empty()) {
            let entry = commonest_entry(language, written);
            let lemma = entry.map_or_else(|| written.to_owned(), |entry| normalize(entry.lemma));
            let number = NUMBERS.iter().position(|&number| number == written);
            // `one` is too often a pronoun to weigh as a number.
            let is_number = number.is_some_and(|n| n != 1) || written.starts_with(char::is_numeric);
            let weight =
                if is_number { NUMBER_WEIGHT } else { weight_by_rarity(language, written, &lemma) };
            words.push(SentenceWord {
                meaning: meanings.of(&lemma, SENSES),
                weight,
                is_name: !is_number && has_capital && (capital_tells || entry.is_none()),
                is_listed: language.vocabulary.form(written).is_word(),
                lemma: number.map_or(lemma, |number| number.to_string()),
                written: written.to_owned(),
            });
        }
    }
    words
}
