use std::sync::Arc;

use evls_core::Result;
use evls_core::persist::{Reader, Writer};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::EntryId;
use crate::table::{Table, key, pair_key, require_size};

/// One statistic of every entry.
#[derive(Debug, Clone)]
pub struct Column {
    /// Its name, as `group.column`.
    pub name: String,
    /// Values are rounded to a multiple of this, so that the table packs well.
    pub step: f64,
    /// The value for a word outside the lexicon. With none, it takes that of its parts.
    pub unknown: Option<f64>,
    /// The value of each entry, in the order of their ids.
    pub values: Vec<f64>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Scale {
    name: String,
    step: f64,
    lowest: f64,
    mean: f64,
    unknown: Option<f64>,
}

/// Counts of word pairs and of letter triples.
#[derive(Debug, Default)]
pub struct NgramCounts {
    pairs: FxHashMap<u64, u32>,
    triples: FxHashMap<usize, u32>,
}

const PAIR_SLOTS: usize = 1 << 20;
/// A to Z, the edge of the word, and anything else.
const LETTERS: usize = 28;
const STEPS_PER_BIT: f64 = 8.0;

fn letter_triples(word: &str) -> impl Iterator<Item = usize> {
    let letter =
        |byte: u8| if byte.is_ascii_lowercase() { usize::from(byte - b'a') + 2 } else { 1 };
    word.bytes().map(letter).chain([0]).scan(0, |triple, letter| {
        *triple = (*triple * LETTERS + letter) % LETTERS.pow(3);
        Some(*triple)
    })
}

impl NgramCounts {
    /// Counts one use of two lemmas in a row.
    pub fn add_pair(&mut self, first: &str, second: &str) {
        *self.pairs.entry(pair_key(key(first), key(second))).or_default() += 1;
    }

    /// Counts the letters of one word.
    pub fn add_spelling(&mut self, word: &str) {
        letter_triples(word).for_each(|triple| *self.triples.entry(triple).or_default() += 1);
    }

    /// The log2 of each count. Pairs seen under three times are left out, which keeps slots free.
    fn pair_table(&self) -> Table<u8> {
        let mut slots = vec![0; PAIR_SLOTS];
        for (&pair, &count) in self.pairs.iter().filter(|(_, count)| **count >= 3) {
            let slot = &mut slots[pair as usize % PAIR_SLOTS];
            *slot = (count.ilog2() as u8).max(*slot);
        }
        Table::new(&slots)
    }

    /// The surprise of each letter after the two before it.
    fn triple_table(&self) -> Table<u8> {
        let count = |triple| f64::from(self.triples.get(&triple).copied().unwrap_or(0)) + 0.1;
        let surprise = |triple: usize| {
            let first = triple / LETTERS * LETTERS;
            let total: f64 = (first..first + LETTERS).map(count).sum();
            ((total / count(triple)).log2() * STEPS_PER_BIT) as u8
        };
        Table::new(&(0..LETTERS.pow(3)).map(surprise).collect::<Vec<_>>())
    }
}

/// Corpus statistics: a byte for each entry and column, n-gram tables, and usage series.
#[derive(Clone)]
pub struct Statistics {
    scales: Arc<[Scale]>,
    cells: Table<u8>,
    pairs: Table<u8>,
    triples: Table<u8>,
    usage: Table<[u8; Statistics::SLICES]>,
}

impl Default for Statistics {
    fn default() -> Self {
        let empty = || Table::new(&[]);
        Self {
            scales: Arc::new([]),
            cells: empty(),
            pairs: empty(),
            triples: empty(),
            usage: Table::new(&[]),
        }
    }
}

impl Statistics {
    /// The slices of the corpus in a usage series.
    pub const SLICES: usize = 32;

    /// Packs the columns, the n-grams, and each entry's counts in the slices of a corpus.
    pub fn new(columns: &[Column], ngrams: &NgramCounts, usage: &[[u32; Self::SLICES]]) -> Self {
        let scale = |column: &Column| Scale {
            name: column.name.clone(),
            step: column.step,
            lowest: column.values.iter().copied().fold(f64::INFINITY, f64::min),
            mean: column.values.iter().sum::<f64>() / column.values.len() as f64,
            unknown: column.unknown,
        };
        let scales: Arc<[Scale]> = columns.iter().map(scale).collect();
        let height = columns.iter().map(|column| column.values.len()).min().unwrap_or(0);
        let mut cells = Vec::new();
        for row in 0..height {
            let cell =
                |(c, s): (&Column, &Scale)| ((c.values[row] - s.lowest) / s.step).round() as u8;
            cells.extend(columns.iter().zip(&*scales).map(cell));
        }
        let (pairs, triples) = (ngrams.pair_table(), ngrams.triple_table());
        // Roots keep small counts exact, and round large ones by about their own noise.
        let root = |count: u32| {
            if count < 4 { count as u8 } else { (2.0 * f64::from(count).sqrt()).round() as u8 }
        };
        let usage: Vec<_> = usage.iter().map(|counts| counts.map(root)).collect();
        Self { scales, cells: Table::new(&cells), pairs, triples, usage: Table::new(&usage) }
    }

    pub(crate) fn usage(&self, id: Option<EntryId>) -> Vec<f64> {
        let count =
            |root: u8| if root < 4 { root.into() } else { (f64::from(root) / 2.0).powi(2).round() };
        id.and_then(|id| self.usage.get(id.index()))
            .unwrap_or(&[0; Self::SLICES])
            .map(count)
            .to_vec()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.scales.iter().map(|scale| scale.name.as_str())
    }

    pub(crate) fn cell(&self, id: EntryId, column: usize) -> Option<f64> {
        let scale = self.scales.get(column)?;
        let cell = self.cells.get(id.index() * self.scales.len() + column)?;
        Some(scale.lowest + scale.step * f64::from(*cell))
    }

    pub(crate) fn value(&self, id: EntryId, name: &str) -> Option<f64> {
        self.cell(id, self.names().position(|column| column == name)?)
    }

    /// Every column of an entry, or of an unknown word that has the given main part.
    pub(crate) fn row(
        &self,
        id: Option<EntryId>,
        part: Option<EntryId>,
    ) -> impl Iterator<Item = f64> {
        self.scales.iter().enumerate().map(move |(column, scale)| {
            let of = |id: Option<EntryId>| self.cell(id?, column);
            of(id).or(scale.unknown).or_else(|| of(part)).unwrap_or(scale.mean)
        })
    }

    /// The log2 of how often the two lemmas follow one another.
    pub(crate) fn pair_frequency(&self, first: &str, second: &str) -> f64 {
        let slot = pair_key(key(first), key(second)) as usize % PAIR_SLOTS;
        self.pairs.get(slot).map_or(0.0, |&log| log.into())
    }

    /// The surprise of each letter of `word`, and of its end, in bits.
    pub(crate) fn letter_surprises(&self, word: &str) -> impl Iterator<Item = f64> {
        letter_triples(word)
            .map(|triple| self.triples.get(triple).map_or(0.0, |&s| f64::from(s) / STEPS_PER_BIT))
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&self.scales)?;
        [&self.cells, &self.pairs, &self.triples].iter().try_for_each(|table| table.write(out))?;
        self.usage.write(out)
    }

    /// Reads the statistics of so many `entries`. A language may have none at all.
    pub(crate) fn read(input: &mut Reader, entries: usize) -> Result<Self> {
        let statistics = Self {
            scales: input.value()?,
            cells: Table::read(input)?,
            pairs: Table::read(input)?,
            triples: Table::read(input)?,
            usage: Table::read(input)?,
        };
        let Self { scales, cells, pairs, triples, usage } = &statistics;
        let has_none = scales.is_empty() && pairs.len() == 0 && triples.len() == 0;
        require_size("the table of statistics", cells.len() == entries * scales.len())?;
        require_size("the table of word pairs", has_none || pairs.len() == PAIR_SLOTS)?;
        require_size("the table of letters", has_none || triples.len() == LETTERS.pow(3))?;
        require_size(
            "the table of usage",
            usage.len() == entries || scales.is_empty() && usage.len() == 0,
        )?;
        Ok(statistics)
    }
}
