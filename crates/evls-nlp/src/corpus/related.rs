use evls_core::Result;
use rayon::prelude::*;

use super::Corpus;
use crate::documents::pairs::{Pair, pmi};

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
        let (Some(own), words) = (self.terms.get(lemma), self.terms.len()) else {
            return Ok(Vec::new());
        };
        // For each word, its pairs with `lemma` and its pairs in all.
        let empty = || vec![[0u64; 2]; words];
        let scan = pairs.par_iter().fold(empty, |mut sums, pairs| {
            for Pair { low, high, count } in pairs.among(words) {
                for (word, other) in [(low, high), (high, low)] {
                    let [shared, total] = &mut sums[word as usize];
                    *shared = shared.wrapping_add(if other == own { count } else { 0 });
                    *total = total.wrapping_add(count);
                }
            }
            sums
        });
        let sums = scan.reduce(empty, |mut sums, more| {
            sums.as_flattened_mut()
                .iter_mut()
                .zip(more.as_flattened())
                .for_each(|(sum, more)| *sum = sum.wrapping_add(*more));
            sums
        });
        let (all, own_total) =
            (sums.iter().map(|sums| sums[1] as f64).sum(), sums[own as usize][1] as f64);
        let seen = self.lemmas().iter().zip(sums).filter(|(_, [count, _])| *count > 0);
        let partners = seen.map(|(lemma, [count, total])| Partner {
            lemma,
            count,
            pmi: pmi(count, (own_total, total as f64), all),
        });
        let mut partners: Vec<_> = partners.filter(|partner| partner.pmi > 0.0).collect();
        // A pair that was seen once says little, however rare its words.
        let merit = |partner: &Partner| (partner.count as f64 - 0.9).sqrt() * partner.pmi;
        partners.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        Ok(partners)
    }
}
