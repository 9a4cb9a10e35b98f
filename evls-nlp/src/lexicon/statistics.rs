//! The corpus statistics of each entry, from which a pipeline grades it.

use std::sync::Arc;

use evls_core::Result;
use evls_core::persist::{Reader, Writer};
use serde::{Deserialize, Serialize};

use super::EntryId;
use super::letters::{self, LetterCounts};
use crate::table::{Table, require_size};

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

/// How a column's cells turn into values.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Scale {
    name: String,
    step: f64,
    lowest: f64,
    mean: f64,
    unknown: Option<f64>,
}

impl Scale {
    fn of(column: &Column) -> Self {
        Self {
            name: column.name.clone(),
            step: column.step,
            lowest: column.values.iter().copied().fold(f64::INFINITY, f64::min),
            mean: column.values.iter().sum::<f64>() / column.values.len() as f64,
            unknown: column.unknown,
        }
    }

    /// The cell for a value: how many steps it is above the lowest.
    fn cell(&self, value: f64) -> u8 {
        ((value - self.lowest) / self.step).round() as u8
    }
}

/// A cell for each entry and column, and the surprise of each run of three letters.
///
/// A cell has only as many bits as its column needs, which makes the table two fifths smaller.
#[derive(Clone)]
pub struct Statistics {
    scales: Arc<[Scale]>,
    /// The bit of a row at which each column starts, and last the one at which the row ends.
    starts: Arc<[usize]>,
    cells: Table<u8>,
    surprises: Table<u8>,
}

impl Default for Statistics {
    fn default() -> Self {
        Self::of_bytes(Arc::new([]), Table::new(&[]), Table::new(&[]))
    }
}

impl Statistics {
    /// Packs the columns and the letters.
    pub fn new(columns: &[Column], letters: &LetterCounts) -> Self {
        let scales: Arc<[Scale]> = columns.iter().map(Scale::of).collect();
        let cell = |row: usize, at: usize| scales[at].cell(columns[at].values[row]);
        let height = columns.iter().map(|column| column.values.len()).min().unwrap_or(0);
        let mut starts = vec![0];
        for at in 0..columns.len() {
            let largest = (0..height).map(|row| cell(row, at)).max().unwrap_or(0);
            let width = (u8::BITS - largest.leading_zeros()) as usize;
            starts.push(starts[at] + width);
        }
        let row_bits = starts[columns.len()];
        let mut cells = vec![0_u8; (height * row_bits).div_ceil(8)];
        for row in 0..height {
            for at in 0..columns.len() {
                for (shift, bit) in (starts[at]..starts[at + 1]).enumerate() {
                    let bit = row * row_bits + bit;
                    cells[bit / 8] |= ((cell(row, at) >> shift) & 1) << (bit % 8);
                }
            }
        }
        Self {
            scales,
            starts: starts.into(),
            cells: Table::new(&cells),
            surprises: letters.surprises(),
        }
    }

    /// Statistics whose cells have a whole byte each.
    pub(crate) fn of_bytes(scales: Arc<[Scale]>, cells: Table<u8>, surprises: Table<u8>) -> Self {
        let starts = (0..=scales.len()).map(|column| 8 * column).collect();
        Self { scales, starts, cells, surprises }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.scales.iter().map(|scale| scale.name.as_str())
    }

    pub(crate) fn cell(&self, id: EntryId, column: usize) -> Option<f64> {
        let scale = self.scales.get(column)?;
        let first_bit = id.index() * self.starts[self.scales.len()] + self.starts[column];
        let width = self.starts[column + 1] - self.starts[column];
        // A cell has at most eight bits, and so lies within two bytes.
        let byte = |at: usize| self.cells.get(at).copied();
        let both = u16::from_le_bytes([byte(first_bit / 8)?, byte(first_bit / 8 + 1).unwrap_or(0)]);
        let cell = (both >> (first_bit % 8)) & ((1 << width) - 1);
        Some(scale.lowest + scale.step * f64::from(cell))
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

    /// The surprise of each letter of `word`, and of its end, in bits.
    pub(crate) fn letter_surprises(&self, word: &str) -> impl Iterator<Item = f64> {
        letters::surprises_of(&self.surprises, word)
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(&self.scales, &self.starts))?;
        self.cells.write(out)?;
        self.surprises.write(out)
    }

    pub(crate) fn read(input: &mut Reader, entries: usize) -> Result<Self> {
        let (scales, starts) = input.value()?;
        let cells = Table::read(input)?;
        Self { scales, starts, cells, surprises: Table::read(input)? }.checked(entries)
    }

    /// The statistics, if they fit so many `entries`. A language may have none at all.
    pub(crate) fn checked(self, entries: usize) -> Result<Self> {
        let columns = self.scales.len();
        let are_widths_valid = self.starts.len() == columns + 1
            && self.starts[0] == 0
            && self.starts.array_windows().all(|&[start, end]| start <= end && end - start <= 8);
        let is_whole =
            are_widths_valid && self.cells.len() == (entries * self.starts[columns]).div_ceil(8);
        require_size("the table of statistics", is_whole)?;
        let has_letters = self.surprises.len() == letters::TRIPLES;
        require_size(
            "the table of letters",
            has_letters || (columns == 0 && self.surprises.len() == 0),
        )?;
        Ok(self)
    }
}
