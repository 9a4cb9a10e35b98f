//! Counts the n-grams of a document.

use serde::{Deserialize, Serialize};

use super::split::each_word;
use super::terms::Term;

/// What n-grams are made of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Words.
    #[default]
    Words,
    /// The letters of each word, with a space at both ends: scikit-learn's `char_wb`.
    Letters,
}

/// Counts one document after another.
pub struct NgramCounter {
    unit: Unit,
    /// The shortest and the longest n-grams.
    lengths: (usize, usize),
    /// The count of each term. All are zero between documents.
    counts: Vec<u32>,
    /// The terms of the current document.
    seen: Vec<u32>,
}

/// The n-grams of one document.
pub struct Counted {
    /// Each `(term, count)`, in the order in which the terms first came.
    pub cells: Vec<(u32, u32)>,
    /// How many n-grams it has, with those that got no number.
    pub size: usize,
}

impl NgramCounter {
    pub fn new(unit: Unit, lengths: (usize, usize)) -> Self {
        Self { unit, lengths, counts: Vec::new(), seen: Vec::new() }
    }

    /// Counts the n-grams to which `number` gives a number.
    #[inline]
    pub fn count(&mut self, text: &str, mut number: impl FnMut(Term) -> Option<u32>) -> Counted {
        let counts = &mut self.counts;
        let seen = &mut self.seen;
        let mut size = 0;
        seen.clear();
        each_ngram(text, self.unit, self.lengths, |term| {
            size += 1;
            if let Some(id) = number(term) {
                seen.push(id);
            }
        });
        let needed = seen.iter().max().map_or(0, |&last| last as usize + 1);
        counts.resize(needed.max(counts.len()), 0);
        // Moves the first use of each term to the front of `seen`, without a branch.
        let mut distinct = 0;
        for at in 0..seen.len() {
            let id = seen[at];
            seen[distinct] = id;
            distinct += usize::from(counts[id as usize] == 0);
            counts[id as usize] += 1;
        }
        let cells =
            seen[..distinct].iter().map(|&id| (id, std::mem::take(&mut counts[id as usize])));
        Counted { cells: cells.collect(), size }
    }
}

#[inline]
fn each_ngram(text: &str, unit: Unit, (least, most): (usize, usize), take: impl FnMut(Term)) {
    match unit {
        Unit::Words if most == 1 => each_word(text, take),
        Unit::Words => each_word_ngram(text, least, most, take),
        Unit::Letters => each_letter_ngram(text, least, most, take),
    }
}

#[inline]
fn each_word_ngram(text: &str, least: usize, most: usize, mut take: impl FnMut(Term)) {
    // The words so far, with spaces between. An n-gram that ends at the latest word is a tail of it.
    let mut line = String::new();
    let mut starts = Vec::new();
    each_word(text, |word| {
        line.push(' ');
        starts.push(line.len());
        line += word.text();
        for &start in starts.iter().rev().take(most).skip(least - 1) {
            take(line[start..].into());
        }
    });
}

#[inline]
fn each_letter_ngram(text: &str, least: usize, most: usize, mut take: impl FnMut(Term)) {
    for word in text.to_lowercase().split_whitespace() {
        let word = format!(" {word} ");
        let edges: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let letters = edges.len() - 1;
        for length in least.min(letters)..=most.min(letters) {
            for span in edges.windows(length + 1) {
                take(word[span[0]..span[length]].into());
            }
        }
    }
}
