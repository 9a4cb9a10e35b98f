//! Picks each word's tag from those that its spelling allows.
//!
//! It is an averaged perceptron: each clue about a word has a weight for each tag, and the tag
//! with the highest sum wins. Words are tagged from left to right, and no choice is taken back.

mod clues;
mod rarity;
mod train;

use std::hint::select_unpredictable;

use clues::CLUES;
use evls_core::Result;
use evls_core::persist::{Reader, Writer};
pub use rarity::Rarity;
pub use train::TaggedSentence;

use crate::table::{Table, require_size};
use crate::tag::{Tag, Tags};
use crate::text::Piece;

/// The bits that the number of a tag needs.
const TAG_BITS: u32 = 5;
/// The number of tags, rounded up to fill the processor's vector registers.
const LANES: usize = 1 << TAG_BITS;
/// A weight for each tag.
type Weights = [i8; LANES];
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
    /// The first is all zero. The most used come next, so that they stay in the cache.
    rows: Table<Weights>,
}

impl Tagger {
    /// Sets the tag of each piece of a sentence.
    pub(crate) fn tag(&self, sentence: &mut [Piece], rarity: &Rarity) {
        let Some(slots) = self.slots.rows().first_chunk() else { return };
        let rows = self.rows.rows();
        clues::decide(sentence, |piece, last_tag, clues| {
            let sums = scores(clues, slots, rows);
            let score = |tag: Tag| i32::from(sums[tag as usize]);
            let likeliest = best(piece.allowed, score);
            // A verb after the `to` of an infinitive is an infinitive, however rare: `to found a school`.
            if last_tag == Tag::To && Tags::VERBS.has(likeliest) && piece.allowed.has(Tag::Verb) {
                return Tag::Verb;
            }
            // The usual reading has no handicap, so most words need no look-up.
            if Some(likeliest) == piece.form.usual() || rarity.handicap(piece, likeliest) == 0 {
                return likeliest;
            }
            best(piece.allowed, |tag| score(tag) - rarity.handicap(piece, tag))
        });
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&self.rows.len())?;
        self.slots.write(out)?;
        self.rows.write(out)
    }

    pub(crate) fn read(input: &mut Reader, version: u32) -> Result<Self> {
        // Version 1 stored a row for every slot.
        let row_count = if version >= 2 { input.value()? } else { SLOTS };
        let slots = Table::read(input)?;
        let rows = Table::read(input)?;
        require_size("the tagger", slots.len() == SLOTS && rows.len() == row_count)?;
        Ok(Self { slots, rows })
    }
}

/// The score of each tag. A clue that training never saw has the first row, which is all zero.
#[inline]
fn scores(clues: &[u64; CLUES], slots: &[Slot; SLOTS], rows: &[Weights]) -> [i16; LANES] {
    let mut found = [&[0; LANES]; CLUES];
    for (weights, &clue) in found.iter_mut().zip(clues) {
        let (slot, check) = place(clue);
        let [owner, low, high] = slots[slot];
        // A branch here would often be mispredicted, and the rows would be fetched one by one.
        let row = select_unpredictable(owner == check, u16::from_le_bytes([low, high]), 0);
        if let Some(row) = rows.get(usize::from(row)) {
            *weights = row;
        }
    }
    sum(&found)
}

/// It has no branch and is not inlined, so that the compiler adds all the
/// lanes as vectors.
#[inline(never)]
fn sum(weights: &[&Weights; CLUES]) -> [i16; LANES] {
    let mut sums = [0; LANES];
    for [first, second] in weights.as_chunks().0 {
        for lane in 0..sums.len() {
            sums[lane] += i16::from(first[lane].wrapping_add(second[lane]));
        }
    }
    sums
}

/// The allowed tag with the highest score. A tie goes to the later tag.
#[inline]
fn best(allowed: Tags, score: impl Fn(Tag) -> i32) -> Tag {
    // With the tag in the low bits of its score, one `max` finds both without a branch.
    let ranked = allowed.iter().map(|tag| (score(tag) << TAG_BITS) | tag as i32);
    let Some(top) = ranked.max() else { return Tag::Other };
    Tag::ALL.get(top as usize % LANES).copied().unwrap_or(Tag::Other)
}
