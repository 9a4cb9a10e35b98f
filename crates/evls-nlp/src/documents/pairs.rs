//! Exact counts of unordered pairs of words, in about two bytes a pair.

use evls_core::persist::{Reader, Writer};
use evls_core::{Bytes, Result};
use rayon::prelude::*;

/// Pairs in rising order. Each is the step from the one before, and its count, in numbers of
/// seven bits a byte. The lowest bit of the step says that the count is not 1, and so is written.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pairs(Bytes);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pair {
    pub low: u32,
    pub high: u32,
    pub count: u64,
}

#[inline]
fn key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 31 | u64::from(a.max(b))
}

#[inline]
fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number > 127 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 127) << shift;
        if byte < 128 {
            break;
        }
    }
    Some(number)
}

impl Pairs {
    fn pack(sorted: impl Iterator<Item = (u64, u64)>) -> Self {
        let (mut bytes, mut last) = (Vec::new(), 0);
        for (key, count) in sorted {
            push_number(&mut bytes, key.wrapping_sub(last) << 1 | u64::from(count != 1));
            if count != 1 {
                push_number(&mut bytes, count);
            }
            last = key;
        }
        bytes.shrink_to_fit();
        Self(bytes.into())
    }

    #[inline]
    fn unpack(&self) -> impl Iterator<Item = (u64, u64)> {
        let (mut bytes, mut key) = (&self.0[..], 0u64);
        std::iter::from_fn(move || {
            let step = take_number(&mut bytes)?;
            key = key.wrapping_add(step >> 1);
            Some((key, if step & 1 == 0 { 1 } else { take_number(&mut bytes)? }))
        })
    }

    /// The pairs of the first `words` words.
    #[inline]
    pub fn among(&self, words: usize) -> impl Iterator<Item = Pair> {
        let pair = |(key, count)| Pair {
            low: (key >> 31) as u32,
            high: key as u32 & u32::MAX >> 1,
            count,
        };
        let rows = self.unpack().map(pair).take_while(move |pair| (pair.low as usize) < words);
        rows.filter(move |pair| (pair.high as usize) < words)
    }

    /// How many pairs each word is in.
    pub fn totals(&self, words: usize) -> Vec<f64> {
        let mut totals = vec![0.0; words];
        for Pair { low, high, count } in self.among(words) {
            totals[low as usize] += count as f64;
            totals[high as usize] += count as f64;
        }
        totals
    }

    fn plus(&self, other: &Self) -> Self {
        if self.0.is_empty() || other.0.is_empty() {
            return if self.0.is_empty() { other } else { self }.clone();
        }
        let (mut a, mut b) = (self.unpack().peekable(), other.unpack().peekable());
        Self::pack(std::iter::from_fn(|| {
            let key = a.peek().into_iter().chain(b.peek()).map(|pair| pair.0).min()?;
            let is_it = |pair: &(u64, u64)| pair.0 == key;
            let counts =
                [a.next_if(is_it), b.next_if(is_it)].map(|pair| pair.map_or(0, |pair| pair.1));
            Some((key, counts[0].saturating_add(counts[1])))
        }))
    }

    pub fn sum(parts: &[Self]) -> Self {
        match parts {
            [] => Self::default(),
            [only] => only.clone(),
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                let (left, right) = rayon::join(|| Self::sum(left), || Self::sum(right));
                left.plus(&right)
            }
        }
    }

    pub fn write(&self, out: &mut Writer) -> Result<()> {
        out.blob(&self.0)
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        input.blob().map(Self)
    }
}

/// The pointwise mutual information of a pair, in nats, from [`Pairs::totals`] and their sum.
pub fn pmi(count: u64, totals: (f64, f64), all: f64) -> f64 {
    (count as f64 * all / (totals.0 * totals.1)).ln()
}

/// Counts pairs for each category. They wait in a list, and are then sorted into runs.
#[derive(Debug, Default)]
pub struct PairCounter {
    categories: Vec<Tally>,
    waiting: usize,
}

#[derive(Debug, Default)]
struct Tally {
    single: Vec<u64>,
    repeated: Vec<(u64, u64)>,
    /// Each is over twice the size of the next, so a pair is merged only a few times.
    runs: Vec<Pairs>,
}

const MOST_WAITING: usize = if cfg!(test) { 100 } else { 1 << 23 };

impl Tally {
    fn flush(&mut self) {
        let Self { mut single, mut repeated, mut runs } = std::mem::take(self);
        repeated.par_sort_unstable_by_key(|pair| pair.0);
        let repeated = repeated.chunk_by(|a, b| a.0 == b.0);
        let total =
            |same: &[(u64, u64)]| same.iter().fold(0u64, |sum, pair| sum.saturating_add(pair.1));
        let mut parts = vec![Pairs::pack(repeated.map(|same| (same[0].0, total(same))))];
        let each = single.len().div_ceil(rayon::current_num_threads()).max(1 << 16);
        parts.par_extend(single.par_chunks_mut(each).map(|keys| {
            keys.sort_unstable();
            Pairs::pack(keys.chunk_by(u64::eq).map(|same| (same[0], same.len() as u64)))
        }));
        let mut run = Pairs::sum(&parts);
        while let Some(last) = runs.pop_if(|last| last.0.len() <= 2 * run.0.len()) {
            run = last.plus(&run);
        }
        runs.push(run);
        self.runs = runs;
    }
}

impl PairCounter {
    /// A word is no pair with itself.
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
            words[at.saturating_sub(window)..at]
                .iter()
                .for_each(|&other| self.add(category, word, other, 1));
        }
    }

    pub fn finish(mut self, categories: usize) -> Vec<Pairs> {
        self.categories.resize_with(categories, Tally::default);
        let finish = |mut tally: Tally| {
            tally.flush();
            tally.runs.into_iter().rev().fold(Pairs::default(), |sum, run| sum.plus(&run))
        };
        self.categories.into_par_iter().map(finish).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::Rng;

    use super::*;

    #[test]
    fn counts_are_those_of_a_map() {
        let (mut rng, mut counter) = (evls_core::seeded(7), PairCounter::default());
        let mut expected = [BTreeMap::new(), BTreeMap::new()];
        for _ in 0..5000 {
            let [a, b] = [(); 2].map(|()| rng.gen_range(0..30u32).pow(6));
            let (category, count) = (rng.gen_range(0..2), rng.gen_range(1..4u64).pow(20));
            counter.add(category, a, b, count);
            if a != b {
                *expected[category].entry((a.min(b), a.max(b))).or_insert(0) += count;
            }
        }
        for (pairs, expected) in counter.finish(2).iter().zip(expected) {
            assert!(
                pairs
                    .among(usize::MAX)
                    .map(|pair| ((pair.low, pair.high), pair.count))
                    .eq(expected)
            );
        }
    }
}
