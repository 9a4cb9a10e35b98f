//! Counts the n-grams of a document.

use serde::{Deserialize, Serialize};

use super::terms::{Term, each_word};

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
    lengths: (usize, usize),
    counts: Vec<u32>,
    seen: Vec<u32>,
}

/// The `(term, count)` cells of a document, and how many n-grams it has, unnumbered ones too.
pub struct Counted {
    pub cells: Vec<(u32, u32)>,
    pub size: usize,
}

impl NgramCounter {
    pub fn new(unit: Unit, lengths: (usize, usize)) -> Self {
        Self { unit, lengths, counts: Vec::new(), seen: Vec::new() }
    }

    #[inline]
    pub fn count(&mut self, text: &str, mut number: impl FnMut(Term) -> Option<u32>) -> Counted {
        let (counts, seen, mut size) = (&mut self.counts, &mut self.seen, 0);
        seen.clear();
        each_ngram(text, self.unit, self.lengths, |term| {
            size += 1;
            seen.extend(number(term));
        });
        let needed = seen.iter().max().map_or(0, |&last| last as usize + 1);
        counts.resize(needed.max(counts.len()), 0);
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
fn each_ngram(text: &str, unit: Unit, (least, most): (usize, usize), mut take: impl FnMut(Term)) {
    match unit {
        Unit::Words if most == 1 => each_word(text, take),
        Unit::Words => {
            let (mut line, mut starts) = (String::new(), Vec::new());
            each_word(text, |word| {
                line.push(' ');
                starts.push(line.len());
                line += word.text();
                let ending_here = starts.iter().rev().take(most).skip(least - 1);
                ending_here.for_each(|&start| take(line[start..].into()));
            });
        }
        Unit::Letters => {
            for word in text.to_lowercase().split_whitespace() {
                let word = format!(" {word} ");
                let edges: Vec<usize> =
                    word.char_indices().map(|c| c.0).chain([word.len()]).collect();
                let letters = edges.len() - 1;
                for length in least.min(letters)..=most.min(letters) {
                    edges.windows(length + 1).for_each(|at| take(word[at[0]..at[length]].into()));
                }
            }
        }
    }
}
