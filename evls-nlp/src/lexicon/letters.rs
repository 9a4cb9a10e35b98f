//! How surprising each letter of a word is, after the two before it.

use rustc_hash::FxHashMap;

use crate::table::Table;

/// The edge of the word, anything that is no letter, and A to Z, numbered in that order.
const LETTERS: usize = 28;
const EDGE: usize = 0;
const NO_LETTER: usize = 1;
const LETTER_A: usize = 2;
/// How many runs of three letters there are.
pub const TRIPLES: usize = LETTERS.pow(3);
const STEPS_PER_BIT: f64 = 8.0;
/// Added to every count, so that a run that was never seen has a finite surprise.
const SMOOTHING: f64 = 0.1;

/// How often each three letters follow one another, while a corpus is being counted.
#[derive(Debug, Default)]
pub struct LetterCounts(FxHashMap<usize, u32>);

impl LetterCounts {
    /// Counts the letters of one word.
    pub fn add(&mut self, word: &str) {
        for triple in triples(word) {
            *self.0.entry(triple).or_default() += 1;
        }
    }

    /// The surprise of each letter after the two before it, by the number of the three.
    pub(super) fn surprises(&self) -> Table<u8> {
        let count = |triple| f64::from(self.0.get(&triple).copied().unwrap_or(0)) + SMOOTHING;
        let surprise = |triple: usize| {
            // The triples that start with the same two letters lie side by side.
            let first = triple / LETTERS * LETTERS;
            let total: f64 = (first..first + LETTERS).map(count).sum();
            ((total / count(triple)).log2() * STEPS_PER_BIT) as u8
        };
        Table::new(&(0..TRIPLES).map(surprise).collect::<Vec<_>>())
    }
}

/// The surprise of each letter of `word`, and of its end, in bits.
pub fn surprises_of(surprises: &Table<u8>, word: &str) -> impl Iterator<Item = f64> {
    triples(word).map(|triple| match surprises.get(triple) {
        Some(&steps) => f64::from(steps) / STEPS_PER_BIT,
        None => 0.0,
    })
}

/// Each letter of `word`, and its end, with the two before it: three digits in base [`LETTERS`].
fn triples(word: &str) -> impl Iterator<Item = usize> {
    let number = |byte: u8| {
        if byte.is_ascii_lowercase() { LETTER_A + usize::from(byte - b'a') } else { NO_LETTER }
    };
    word.bytes().map(number).chain([EDGE]).scan(EDGE, |triple, letter| {
        *triple = (*triple * LETTERS + letter) % TRIPLES;
        Some(*triple)
    })
}
