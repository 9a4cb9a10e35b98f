//! Tables that are read where they lie in a model file. No look-up can panic.

use std::marker::PhantomData;

use evls_core::persist::{Blob, Reader, Writer};
use evls_core::{Error, Result};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

/// Plain bytes, the same on every platform.
pub trait Row: FromBytes + IntoBytes + Immutable + KnownLayout + Unaligned + Copy {}
impl<T: FromBytes + IntoBytes + Immutable + KnownLayout + Unaligned + Copy> Row for T {}

/// 2⁶⁴ divided by the golden ratio. Multiplying by it spreads a number over all the bits.
pub const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The key of a word in every table.
#[inline]
pub fn key(word: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(word.as_bytes())
}

/// The key of a pair. Order matters.
#[inline]
pub fn pair_key(first: u64, second: u64) -> u64 {
    let product = u128::from(first.rotate_left(23) ^ second) * u128::from(SCRAMBLER);
    product as u64 ^ (product >> 64) as u64
}

/// A number below 2²⁴ in three bytes, for the long tables of ids.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct U24([u8; 3]);

impl U24 {
    pub const LIMIT: usize = 1 << 24;

    pub fn new(number: u32) -> Self {
        let [low, middle, high, _] = number.to_le_bytes();
        Self([low, middle, high])
    }

    #[inline]
    pub fn get(self) -> u32 {
        let [low, middle, high] = self.0;
        u32::from_le_bytes([low, middle, high, 0])
    }
}

/// A list of rows, kept as the bytes that a model file has for them.
#[derive(Clone)]
pub struct Table<T> {
    bytes: Blob,
    row: PhantomData<T>,
}

impl<T: Row> Table<T> {
    pub fn new(rows: &[T]) -> Self {
        Self { bytes: rows.as_bytes().to_vec().into(), row: PhantomData }
    }

    #[inline]
    pub fn rows(&self) -> &[T] {
        <[T]>::ref_from_bytes(&self.bytes).unwrap_or(&[])
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<&T> {
        let bytes = self.bytes.get(at.checked_mul(size_of::<T>())?..)?;
        let (row, _) = T::ref_from_prefix(bytes).ok()?;
        Some(row)
    }

    pub fn write(&self, out: &mut Writer) -> Result<()> {
        out.blob(&self.bytes)
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        let bytes = input.blob()?;
        require_size("a table", bytes.len().is_multiple_of(size_of::<T>()))?;
        Ok(Self { bytes, row: PhantomData })
    }

    pub fn len(&self) -> usize {
        self.rows().len()
    }

    /// A copy with each row changed.
    pub fn map<U: Row>(&self, change: impl Fn(&T) -> U) -> Table<U> {
        Table::new(&self.rows().iter().map(change).collect::<Vec<_>>())
    }
}

/// Refuses a table of the wrong size, in which look-ups would miss in silence.
pub fn require_size(table: &str, is_right: bool) -> Result<()> {
    if is_right { Ok(()) } else { Err(Error::Corrupt(format!("{table} has the wrong size"))) }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
struct Slot<V> {
    /// Half of the key, to tell it from others that lead here. Zero marks a free slot.
    check: U32,
    value: V,
}

/// A hash map with open addressing. Half of a key chooses the slot and the other half is stored in
/// it, so a look-up reads one cache line and compares no strings.
#[derive(Clone)]
pub struct KeyedTable<V: Row>(Table<Slot<V>>);

impl<V: Row> KeyedTable<V> {
    /// Earlier items are found sooner. A miss stays quick, since a third of the slots or more are free.
    pub fn new(items: impl ExactSizeIterator<Item = (u64, V)>) -> Self {
        Self::with_slots((items.len() * 3 / 2 + 1).next_power_of_two(), items)
    }

    /// As [`KeyedTable::new`] with only a fifth of the slots free, for a large table that is seldom read.
    pub fn compact(items: impl ExactSizeIterator<Item = (u64, V)>) -> Self {
        Self::with_slots(items.len() * 5 / 4 + 1, items)
    }

    fn with_slots(count: usize, items: impl Iterator<Item = (u64, V)>) -> Self {
        let free = Slot { check: U32::ZERO, value: V::new_zeroed() };
        let mut slots = vec![free; count];
        for (key, value) in items {
            let mut at = first_slot(key, count);
            while slots[at].check != U32::ZERO {
                at = (at + 1) % count;
            }
            slots[at] = Slot { check: check(key), value };
        }
        Self(Table::new(&slots))
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<V> {
        let slots = self.0.rows();
        let mut at = first_slot(key, slots.len());
        for _ in 0..slots.len() {
            let slot = slots.get(at)?;
            if slot.check == check(key) {
                return Some(slot.value);
            }
            if slot.check == U32::ZERO {
                break;
            }
            at = if at + 1 == slots.len() { 0 } else { at + 1 };
        }
        None
    }

    /// The values, in no useful order.
    pub fn values(&self) -> impl Iterator<Item = V> {
        self.0.rows().iter().filter(|slot| slot.check != U32::ZERO).map(|slot| slot.value)
    }

    pub fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&self.0.len())?;
        self.0.write(out)
    }

    /// Reads a table of a language of this `version`. Version 1 did not store the number of slots.
    pub fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let count: Option<usize> = if version >= 2 { Some(input.value()?) } else { None };
        let slots = Table::read(input)?;
        let is_whole = match count {
            Some(count) => slots.len() == count,
            None => slots.len().is_power_of_two(),
        };
        require_size("an index", is_whole)?;
        Ok(Self(slots))
    }
}

/// Where the search for a key starts. It uses the half of the key that [`check`] does not.
#[inline]
fn first_slot(key: u64, slots: usize) -> usize {
    if slots.is_power_of_two() {
        key as usize & (slots - 1)
    } else {
        // Scales 32 bits down to `0..slots` without a division.
        ((u64::from(key as u32) * slots as u64) >> 32) as usize
    }
}

/// The upper half of a key. It is never zero, which marks a free slot.
#[inline]
fn check(key: u64) -> U32 {
    U32::new(((key >> 32) as u32).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyed_table_finds_what_it_holds_and_nothing_else() {
        let number = |n: u32| key(&n.to_string());
        for size in [0, 1, 2, 1000] {
            let items = || (0..size).map(|n| (number(n), U32::new(n)));
            for table in [KeyedTable::new(items()), KeyedTable::compact(items())] {
                for n in 0..2000 {
                    assert_eq!(table.get(number(n)).map(U32::get), (n < size).then_some(n));
                }
            }
        }
    }
}
