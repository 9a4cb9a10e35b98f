//! Finds the words that go with a word.

use evls_core::Result;
use rayon::prelude::*;

use super::Corpus;
use crate::documents::pairs::{Pair, Pairs, pmi};

/// A word that goes with another.
#[derive(Debug, Clone, PartialEq)]
pub struct Partner<'c> {
    /// Its lemma.
    pub lemma: &'c str,
    /// How often the two are a pair.
    pub count: u64,
    /// Their pointwise mutual information, in nats.
    pub pmi: f64,
}

impl Partner<'_> {
    /// What partners are ranked by. A pair that was seen once says little, however rare its words.
    fn merit(&self) -> f64 {
        (self.count as f64 - 0.9).sqrt() * self.pmi
    }
}

/// A pair that one of the lists asked for. The order of the fields is the order of sorting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    list: usize,
    word: usize,
    partner: usize,
}

/// What a pass over the pairs gathers.
struct Gathered {
    /// How many pairs each word is in.
    totals: Vec<f64>,
    /// Each with its count. One comes again for each category that has it.
    candidates: Vec<(Candidate, u64)>,
}

impl Gathered {
    fn new(words: usize) -> Self {
        Self { totals: vec![0.0; words], candidates: Vec::new() }
    }

    fn add(&mut self, pairs: &Pairs, list_for: impl Fn(u32, u32, u64) -> Option<usize>) {
        for Pair { low, high, count } in pairs.among(self.totals.len()) {
            for (word, partner) in [(low, high), (high, low)] {
                self.totals[word as usize] += count as f64;
                if let Some(list) = list_for(word, partner, count) {
                    let candidate =
                        Candidate { list, word: word as usize, partner: partner as usize };
                    self.candidates.push((candidate, count));
                }
            }
        }
    }

    fn merge(mut self, other: Self) -> Self {
        for (total, more) in self.totals.iter_mut().zip(other.totals) {
            *total += more;
        }
        self.candidates.extend(other.candidates);
        self
    }
}

impl Corpus {
    /// The words that come near `lemma` more often than by chance, in a category or in the whole
    /// corpus. They are ranked by about `√count × PMI`, which favours neither rare words nor common ones.
    pub fn partners(&self, lemma: &str, category: Option<&str>) -> Result<Vec<Partner<'_>>> {
        let pairs = match category.map(|name| self.category(name)).transpose()? {
            Some(at) => &self.pairs[at..=at],
            None => &self.pairs[..],
        };
        let own = self.terms.get(lemma);
        Ok(self.partner_lists(pairs, 1, |word, _, _| (Some(word) == own).then_some(0)).concat())
    }

    /// For each of `lemmas`, those of them that are its partners more than once, in one pass.
    pub fn partners_among(&self, lemmas: &[&str]) -> Vec<Vec<Partner<'_>>> {
        let mut places = vec![None; self.terms.len()];
        for (place, &lemma) in lemmas.iter().enumerate() {
            if let Some(id) = self.terms.get(lemma) {
                places[id as usize] = Some(place);
            }
        }
        let list_for = |word: u32, partner: u32, count: u64| {
            if count > 1 && places[partner as usize].is_some() {
                places[word as usize]
            } else {
                None
            }
        };
        self.partner_lists(&[Pairs::sum(&self.pairs)], lemmas.len(), list_for)
    }

    /// Sorts pairs into lists of partners, the best first. Given two words and their count,
    /// `list_for` says which list, if any, gets the second word as a partner.
    fn partner_lists(
        &self,
        parts: &[Pairs],
        list_count: usize,
        list_for: impl Fn(u32, u32, u64) -> Option<usize> + Sync,
    ) -> Vec<Vec<Partner<'_>>> {
        let empty = || Gathered::new(self.terms.len());
        let Gathered { totals, mut candidates } = parts
            .par_iter()
            .fold(empty, |mut gathered, pairs| {
                gathered.add(pairs, &list_for);
                gathered
            })
            .reduce(empty, Gathered::merge);
        candidates.par_sort_unstable();
        let all = totals.iter().sum();
        let mut lists = vec![Vec::new(); list_count];
        for same in candidates.chunk_by(|(a, _), (b, _)| a == b) {
            let (Candidate { list, word, partner }, _) = same[0];
            let count = same.iter().map(|&(_, count)| count).fold(0, u64::saturating_add);
            let pmi = pmi(count, (totals[word], totals[partner]), all);
            if pmi > 0.0 {
                lists[list].push(Partner { lemma: &self.lemmas()[partner], count, pmi });
            }
        }
        lists
            .par_iter_mut()
            .for_each(|partners| partners.sort_by(|a, b| b.merit().total_cmp(&a.merit())));
        lists
    }
}
