//! Counts pairs of words as they come, and packs them.

use rayon::prelude::*;

use super::pairs::{Pairs, key};

/// Counts pairs for each category. They wait in a list, and are then sorted into runs.
#[derive(Debug, Default)]
pub struct PairCounter {
    categories: Vec<Tally>,
    waiting: usize,
}

/// The pairs of one category.
#[derive(Debug, Default)]
struct Tally {
    /// The keys of the waiting pairs that came with a count of 1.
    single: Vec<u64>,
    /// The other waiting pairs, as `(key, count)`.
    repeated: Vec<(u64, u64)>,
    /// Packed pairs. Each run is over twice the size of the next, so a pair is merged only a few times.
    runs: Vec<Pairs>,
}

/// Tests wait for fewer, so that they merge runs too.
const MOST_WAITING: usize = if cfg!(test) { 100 } else { 1 << 23 };

impl Tally {
    /// Packs the waiting pairs into a run.
    fn flush(&mut self) {
        let Self { mut single, mut repeated, mut runs } = std::mem::take(self);
        let mut parts = vec![pack_repeated(&mut repeated)];
        let per_thread = single.len().div_ceil(rayon::current_num_threads()).max(1 << 16);
        parts.par_extend(single.par_chunks_mut(per_thread).map(pack_single));
        let mut run = Pairs::sum(&parts);
        while let Some(last) = runs.pop_if(|last| last.size_in_bytes() <= 2 * run.size_in_bytes()) {
            run = last.plus(&run);
        }
        runs.push(run);
        self.runs = runs;
    }

    fn finish(mut self) -> Pairs {
        self.flush();
        self.runs.into_iter().rev().fold(Pairs::default(), |sum, run| sum.plus(&run))
    }
}

fn pack_single(keys: &mut [u64]) -> Pairs {
    keys.sort_unstable();
    Pairs::pack(keys.chunk_by(u64::eq).map(|same| (same[0], same.len() as u64)))
}

fn pack_repeated(pairs: &mut [(u64, u64)]) -> Pairs {
    pairs.par_sort_unstable_by_key(|&(key, _)| key);
    Pairs::pack(pairs.chunk_by(|(a, _), (b, _)| a == b).map(|same| {
        let (key, _) = same[0];
        (key, same.iter().map(|&(_, count)| count).fold(0, u64::saturating_add))
    }))
}

impl PairCounter {
    /// Adds `count` meetings of two words. A word is no pair with itself.
    #[inline]
    pub fn add(&mut self, category: usize, a: u32, b: u32, count: u64) {
        if a == b {
            return;
        }
        if category >= self.categories.len() {
            self.categories.resize_with(category + 1, Tally::default);
        }
        match count {
            1 => self.categories[category].single.push(key(a, b)),
            _ => self.categories[category].repeated.push((key(a, b), count)),
        }
        self.waiting += 1;
        if self.waiting >= MOST_WAITING {
            self.categories.par_iter_mut().for_each(Tally::flush);
            self.waiting = 0;
        }
    }

    /// Adds each word with the `window` words before it.
    pub fn add_windows(&mut self, category: usize, words: &[u32], window: usize) {
        for (at, &word) in words.iter().enumerate() {
            for &other in &words[at.saturating_sub(window)..at] {
                self.add(category, word, other, 1);
            }
        }
    }

    /// The pairs of each of the first `categories` categories.
    pub fn finish(mut self, categories: usize) -> Vec<Pairs> {
        self.categories.resize_with(categories, Tally::default);
        self.categories.into_par_iter().map(Tally::finish).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::Rng;

    use super::*;

    #[test]
    fn counts_are_those_of_a_map() {
        let mut rng = evls_core::seeded(7);
        let mut counter = PairCounter::default();
        let mut expected = [BTreeMap::new(), BTreeMap::new()];
        for _ in 0..5000 {
            let a = rng.gen_range(0..30u32).pow(6);
            let b = rng.gen_range(0..30u32).pow(6);
            let category = rng.gen_range(0..2);
            let count = rng.gen_range(1..4u64).pow(20);
            counter.add(category, a, b, count);
            if a != b {
                *expected[category].entry((a.min(b), a.max(b))).or_insert(0) += count;
            }
        }
        for (pairs, expected) in counter.finish(2).iter().zip(expected) {
            let found = pairs.among(usize::MAX).map(|pair| ((pair.low, pair.high), pair.count));
            assert!(found.eq(expected));
        }
    }
}
