//! Tables that are read where they lie in a model file. No look-up can panic.

use std::marker::PhantomData;

use evls_core::persist::{Reader, Writer};
use evls_core::{Bytes, Error, Result};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

/// Plain bytes, the same on every platform.
pub trait Row: FromBytes + IntoBytes + Immutable + KnownLayout + Unaligned + Copy {}
impl<T: FromBytes + IntoBytes + Immutable + KnownLayout + Unaligned + Copy> Row for T {}

/// The key of a word in every table.
#[inline]
pub fn key(word: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(word.as_bytes())
}

/// The key of a pair. Order matters.
#[inline]
pub fn pair_key(first: u64, second: u64) -> u64 {
    let product = u128::from(first.rotate_left(23) ^ second) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[derive(Clone)]
pub struct Table<T> {
    bytes: Bytes,
    row: PhantomData<T>,
}

impl<T: Row> Table<T> {
    pub fn new(rows: &[T]) -> Self {
        Self { bytes: Bytes::copy_from_slice(rows.as_bytes()), row: PhantomData }
    }

    #[inline]
    pub fn rows(&self) -> &[T] {
        <[T]>::ref_from_bytes(&self.bytes).unwrap_or(&[])
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<&T> {
        let bytes = self.bytes.get(at.checked_mul(size_of::<T>())?..)?;
        T::ref_from_prefix(bytes).ok().map(|(row, _)| row)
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
}

/// Refuses a table of the wrong size, in which look-ups would miss in silence.
pub fn require_size(table: &str, is_right: bool) -> Result<()> {
    if is_right { Ok(()) } else { Err(Error::Corrupt(format!("{table} has the wrong size"))) }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
struct Slot<V> {
    /// Zero marks a free slot.
    check: U32,
    value: V,
}

/// An open-addressing map that keeps 32 bits of each key beside those that chose its slot, so a
/// look-up reads one cache line and compares no strings.
#[derive(Clone)]
pub struct KeyedTable<V: Row>(Table<Slot<V>>);

impl<V: Row> KeyedTable<V> {
    /// Earlier items are found sooner.
    pub fn new(items: impl ExactSizeIterator<Item = (u64, V)>) -> Self {
        let free = Slot { check: U32::ZERO, value: V::new_zeroed() };
        let mut slots = vec![free; (items.len() * 3 / 2 + 1).next_power_of_two()];
        let mask = slots.len() - 1;
        for (key, value) in items {
            let mut at = key as usize & mask;
            while slots[at].check != U32::ZERO {
                at = (at + 1) & mask;
            }
            slots[at] = Slot { check: check(key), value };
        }
        Self(Table::new(&slots))
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<V> {
        let slots = self.0.rows();
        for step in 0..slots.len() {
            let slot = slots.get((key as usize).wrapping_add(step) & (slots.len() - 1))?;
            if slot.check == check(key) {
                return Some(slot.value);
            }
            if slot.check == U32::ZERO {
                break;
            }
        }
        None
    }

    /// The values, in no useful order.
    pub fn values(&self) -> impl Iterator<Item = V> {
        self.0.rows().iter().filter(|slot| slot.check != U32::ZERO).map(|slot| slot.value)
    }

    pub fn write(&self, out: &mut Writer) -> Result<()> {
        self.0.write(out)
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        let slots = Table::read(input)?;
        require_size("an index", slots.len().is_power_of_two())?;
        Ok(Self(slots))
    }
}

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
            let table = KeyedTable::new((0..size).map(|n| (number(n), U32::new(n))));
            for n in 0..2000 {
                assert_eq!(table.get(number(n)).map(U32::get), (n < size).then_some(n));
            }
        }
    }
}
