//! A greedy averaged perceptron that picks each word's tag from those that its spelling allows.

mod clues;
mod rarity;
mod tag;
mod train;

use std::hint::select_unpredictable;

use evls_core::Result;
use evls_core::persist::{Reader, Writer};
pub use tag::{Tag, Tags};
pub use train::TaggedSentence;

use crate::Language;
use crate::table::{Table, require_size};
use crate::text::Piece;

/// A weight for each tag, padded to two vectors.
type Weights = [i8; 32];
/// The sum of two weights still fits in a byte.
const LARGEST_WEIGHT: f64 = 63.0;
/// A check byte of the clue that owns the slot, and the two bytes of its row.
type Slot = [u8; 3];
const SLOTS: usize = 1 << 16;

/// The slot of a clue, and its check byte.
#[inline]
fn place(clue: u64) -> (usize, u8) {
    ((clue >> 48) as usize, (clue >> 40) as u8)
}

/// The weights of a part-of-speech tagger.
#[derive(Clone)]
pub struct Tagger {
    slots: Table<Slot>,
    /// The first is all zero. The rest are in order of use, so that the busy ones stay in the cache.
    rows: Table<Weights>,
}

impl Language {
    /// Sets the tag of each piece of a sentence.
    pub(crate) fn tag_pieces(&self, sentence: &mut [Piece]) {
        let Tagger { slots, rows } = &self.tagger;
        let Some((slots, rows)) = slots.rows().first_chunk().zip(rows.rows().first_chunk()) else {
            return;
        };
        clues::decide(sentence, |piece, clues| {
            let sums = sum(slots, rows, clues);
            let score = |tag: Tag| i32::from(sums[tag as usize]);
            let likeliest = best(piece.allowed, score);
            // The usual reading has no handicap, so most words need no look-up.
            if Some(likeliest) == piece.form.usual() || self.handicap(piece, likeliest) == 0 {
                return likeliest;
            }
            best(piece.allowed, |tag| score(tag) - self.handicap(piece, tag))
        });
    }
}

impl Tagger {
    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        self.slots.write(out)?;
        self.rows.write(out)
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self> {
        let slots = Table::read(input)?;
        let rows = Table::read(input)?;
        require_size("the tagger", slots.len() == SLOTS && rows.len() == SLOTS)?;
        Ok(Self { slots, rows })
    }
}

/// Kept apart so that the compiler adds all the lanes as vectors.
#[inline(never)]
fn sum(slots: &[Slot; SLOTS], rows: &[Weights; SLOTS], clues: &[u64; clues::CLUES]) -> [i16; 32] {
    let weights = |clue| {
        let (slot, check) = place(clue);
        let [owner, low, high] = slots[slot];
        // A branch here would often be mispredicted, and the rows would be fetched one by one.
        &rows[usize::from(select_unpredictable(owner == check, u16::from_le_bytes([low, high]), 0))]
    };
    let mut sums = [0; 32];
    for &[first, second] in clues.as_chunks().0 {
        let (first, second) = (weights(first), weights(second));
        for lane in 0..sums.len() {
            sums[lane] += i16::from(first[lane].wrapping_add(second[lane]));
        }
    }
    sums
}

/// The allowed tag with the highest score. A tie goes to the later tag.
#[inline]
fn best(allowed: Tags, score: impl Fn(Tag) -> i32) -> Tag {
    let ranked = allowed.iter().map(|tag| score(tag) << 5 | tag as i32).max();
    ranked.and_then(|top| Tag::ALL.get(top as usize & 31).copied()).unwrap_or(Tag::Other)
}
