//! A greedy averaged perceptron that picks each word's tag from those that its spelling allows.

mod clues;
mod tag;
mod train;

use evls_core::Result;
use evls_core::persist::{Reader, Writer};
pub use tag::{Tag, Tags};
pub use train::TaggedSentence;

use crate::table::Table;
use crate::text::Piece;

/// A weight for each tag, and last a byte of the key of the clue that owns the row.
type Weights = [i8; 32];
const CHECK: usize = Tag::ALL.len();
const ROW_BITS: u32 = 17;

/// The row of a clue, and its check byte.
#[inline]
fn place(clue: u64) -> (usize, i8) {
    ((clue >> (64 - ROW_BITS)) as usize, (clue >> (56 - ROW_BITS)) as i8)
}

/// The weights of a part-of-speech tagger.
#[derive(Clone)]
pub struct Tagger(Table<Weights>);

impl Tagger {
    pub(crate) fn tag(&self, sentence: &mut [Piece]) {
        let Some(rows) = self.0.rows().first_chunk::<{ 1 << ROW_BITS }>() else { return };
        clues::decide(sentence, |piece, clues| {
            let mut sums = [0_i16; 32];
            for &clue in clues {
                let (row, check) = place(clue);
                // A mask, since a branch here is mispredicted too often.
                let keep = -i8::from(rows[row][CHECK] == check);
                for (sum, weight) in sums.iter_mut().zip(rows[row]) {
                    *sum += i16::from(weight & keep);
                }
            }
            best(piece.allowed, |tag| sums[tag as usize].into())
        });
    }

    pub(crate) fn save(&self, out: &mut Writer) -> Result<()> {
        self.0.save(out)
    }

    pub(crate) fn load(input: &mut Reader) -> Result<Self> {
        Table::load(input).map(Self)
    }
}

/// The allowed tag with the highest score. A tie goes to the later tag.
#[inline]
fn best(allowed: Tags, score: impl Fn(Tag) -> i32) -> Tag {
    let ranked = allowed.iter().map(|tag| score(tag) << 5 | tag as i32).max();
    ranked.and_then(|top| Tag::ALL.get(top as usize & 31).copied()).unwrap_or(Tag::Other)
}
