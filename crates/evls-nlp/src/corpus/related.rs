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

impl Corpus {
    /// The words that come near `lemma` more often than by chance, in a category or in the whole
    /// corpus. They are ranked by about `√count × PMI`, which favours neither rare words nor common ones.
    pub fn partners(&self, lemma: &str, category: Option<&str>) -> Result<Vec<Partner<'_>>> {
        let pairs = match category.map(|name| self.category(name)).transpose()? {
            Some(at) => &self.pairs[at..=at],
            None => &self.pairs[..],
        };
        let own = self.terms.get(lemma);
        Ok(self.scan(pairs, 1, |word, _, _| (Some(word) == own).then_some(0)).concat())
    }

    /// For each of `lemmas`, those of them that are its partners more than once, in one pass.
    pub fn partners_among(&self, lemmas: &[&str]) -> Vec<Vec<Partner<'_>>> {
        let mut places = vec![None; self.terms.len()];
        for (place, id) in lemmas
            .iter()
            .enumerate()
            .filter_map(|(place, &lemma)| Some((place, self.terms.get(lemma)?)))
        {
            places[id as usize] = Some(place);
        }
        let list = |word: u32, other: u32, count| {
            places[other as usize].and(places[word as usize]).filter(|_| count > 1)
        };
        self.scan(&[Pairs::sum(&self.pairs)], lemmas.len(), list)
    }

    /// Sorts pairs into lists. `list` says which one, if any, gets the second word as a partner.
    fn scan(
        &self,
        parts: &[Pairs],
        lists: usize,
        list: impl Fn(u32, u32, u64) -> Option<usize> + Sync,
    ) -> Vec<Vec<Partner<'_>>> {
        let words = self.terms.len();
        let empty = || (vec![0.0; words], Vec::new());
        let scanned = parts.par_iter().fold(empty, |(mut totals, mut found), pairs| {
            for Pair { low, high, count } in pairs.among(words) {
                for (word, other) in [(low, high), (high, low)] {
                    totals[word as usize] += count as f64;
                    found.extend(
                        list(word, other, count)
                            .map(|list| ((list, word as usize, other as usize), count)),
                    );
                }
            }
            (totals, found)
        });
        let (totals, mut found) = scanned.reduce(empty, |(totals, found), (more, others)| {
            (
                totals.iter().zip(more).map(|(total, more)| total + more).collect(),
                [found, others].concat(),
            )
        });
        found.par_sort_unstable();
        let (all, mut lists) = (totals.iter().sum(), vec![Vec::new(); lists]);
        for same in found.chunk_by(|a, b| a.0 == b.0) {
            let ((list, word, other), count) =
                (same[0].0, same.iter().fold(0u64, |sum, one| sum.saturating_add(one.1)));
            let pmi = pmi(count, (totals[word], totals[other]), all);
            lists[list].extend((pmi > 0.0).then_some(Partner {
                lemma: &self.lemmas()[other],
                count,
                pmi,
            }));
        }
        // A pair that was seen once says little, however rare its words.
        let merit = |partner: &Partner| (partner.count as f64 - 0.9).sqrt() * partner.pmi;
        lists
            .par_iter_mut()
            .for_each(|partners| partners.sort_by(|a, b| merit(b).total_cmp(&merit(a))));
        lists
    }
}
