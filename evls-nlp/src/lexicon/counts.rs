//! The corpus counts that only some stages read: word pairs, and usage series.

use evls_core::Result;
use evls_core::persist::{Reader, Writer};
use rustc_hash::FxHashMap;

use super::EntryId;
use crate::table::{Table, key, pair_key, require_size};

const PAIR_SLOTS: usize = 1 << 20;
/// Rarer pairs are left out, which keeps slots free.
const LEAST_PAIR_COUNT: u32 = 3;
/// Counts from this one up are stored as twice their square root. That fits a byte, and loses about
/// as much as chance would change them anyway.
const LEAST_ROUNDED: u8 = 4;

fn pack_count(count: u32) -> u8 {
    if count < LEAST_ROUNDED.into() {
        count as u8
    } else {
        (2.0 * f64::from(count).sqrt()).round() as u8
    }
}

fn unpack_count(packed: u8) -> f64 {
    if packed < LEAST_ROUNDED { packed.into() } else { (f64::from(packed) / 2.0).powi(2).round() }
}

/// How often two lemmas follow one another, while a corpus is being counted.
#[derive(Debug, Default)]
pub struct PairCounts(FxHashMap<u64, u32>);

impl PairCounts {
    /// Counts one use of two lemmas in a row.
    pub fn add(&mut self, first: &str, second: &str) {
        *self.0.entry(pair_key(key(first), key(second))).or_default() += 1;
    }
}

/// Word pairs, and each entry's counts in the slices of a corpus.
#[derive(Clone)]
pub struct CorpusCounts {
    /// The log2 of each pair's count, by its hash.
    pub(crate) pairs: Table<u8>,
    pub(crate) usage: Table<[u8; CorpusCounts::SLICES]>,
}

impl Default for CorpusCounts {
    fn default() -> Self {
        Self { pairs: Table::new(&[]), usage: Table::new(&[]) }
    }
}

impl CorpusCounts {
    /// The slices of the corpus in a usage series.
    pub const SLICES: usize = 32;

    /// Packs the pairs, and a usage series for each entry in the order of their ids.
    pub fn new(pairs: &PairCounts, usage: &[[u32; Self::SLICES]]) -> Self {
        let mut slots = vec![0; PAIR_SLOTS];
        for (&pair, &count) in pairs.0.iter().filter(|(_, count)| **count >= LEAST_PAIR_COUNT) {
            let slot = &mut slots[pair as usize % PAIR_SLOTS];
            *slot = (count.ilog2() as u8).max(*slot);
        }
        let usage: Vec<_> = usage.iter().map(|counts| counts.map(pack_count)).collect();
        Self { pairs: Table::new(&slots), usage: Table::new(&usage) }
    }

    /// An entry's count in each slice of the corpus. A word with no entry has all zeros.
    pub(crate) fn usage(&self, id: Option<EntryId>) -> Vec<f64> {
        let series = id.and_then(|id| self.usage.get(id.index())).unwrap_or(&[0; Self::SLICES]);
        series.map(unpack_count).to_vec()
    }

    /// The log2 of how often the two lemmas follow one another.
    pub(crate) fn pair_frequency(&self, first: &str, second: &str) -> f64 {
        let slot = pair_key(key(first), key(second)) as usize % PAIR_SLOTS;
        self.pairs.get(slot).map_or(0.0, |&log| log.into())
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        self.pairs.write(out)?;
        self.usage.write(out)
    }

    pub(crate) fn read(input: &mut Reader, entries: usize) -> Result<Self> {
        Self { pairs: Table::read(input)?, usage: Table::read(input)? }.checked(entries)
    }

    /// The counts, if they fit so many `entries`. A language may have none at all.
    pub(crate) fn checked(self, entries: usize) -> Result<Self> {
        require_size("the table of word pairs", [0, PAIR_SLOTS].contains(&self.pairs.len()))?;
        require_size("the table of usage", [0, entries].contains(&self.usage.len()))?;
        Ok(self)
    }
}
