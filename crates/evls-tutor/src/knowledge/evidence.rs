//! All that one learner has shown, packed so that a peer's is read in one step.

use super::Outcome;

/// What is known of one word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Record {
    pub word: u32,
    /// None if the learner just listed the word as known. Such a list has no misses, and so says
    /// nothing about ability.
    pub outcome: Option<Outcome>,
    /// How far the outcome was above what the model expected, from -1 to 1.
    pub surprise: f32,
}

impl Record {
    pub fn new(word: u32, outcome: Option<Outcome>, chance: f64) -> Self {
        let surprise = outcome.map_or(0.0, |outcome| {
            let sign = if matches!(outcome, Outcome::Known | Outcome::Chosen) { 1.0 } else { -1.0 };
            sign * (1.0 - outcome.likelihood(chance))
        });
        Self { word, outcome, surprise: surprise as f32 }
    }

    /// Whether the learner said that they know the word.
    pub fn is_claimed(self) -> bool {
        matches!(self.outcome, None | Some(Outcome::Known))
    }

    pub fn is_known(self) -> bool {
        !matches!(self.outcome, Some(Outcome::Unknown | Outcome::Missed))
    }
}

/// Six bytes a word, in rising order: its number, its outcome and its surprise.
#[derive(Debug, Clone, Default)]
pub struct Evidence(pub Vec<u8>);

const SIZE: usize = 6;

#[inline]
fn unpack(&[a, b, c, d, outcome, surprise]: &[u8; SIZE]) -> Record {
    let outcome = Outcome::ALL.get(usize::from(outcome)).copied();
    Record {
        word: u32::from_le_bytes([a, b, c, d]),
        outcome,
        surprise: f32::from(surprise as i8) / 127.0,
    }
}

fn pack(record: Record) -> [u8; SIZE] {
    let [a, b, c, d] = record.word.to_le_bytes();
    [
        a,
        b,
        c,
        d,
        record.outcome.map_or(u8::MAX, |outcome| outcome as u8),
        (record.surprise * 127.0).round() as i8 as u8,
    ]
}

impl Evidence {
    #[inline]
    pub fn records(&self) -> impl DoubleEndedIterator<Item = Record> + ExactSizeIterator {
        self.0.as_chunks().0.iter().map(unpack)
    }

    pub fn get(&self, word: u32) -> Option<Record> {
        let rows = self.0.as_chunks().0;
        rows.binary_search_by_key(&word, |row| unpack(row).word).ok().map(|at| unpack(&rows[at]))
    }

    /// Without the record of one word.
    pub fn without(&self, word: u32) -> Self {
        Self(self.records().filter(|record| record.word != word).flat_map(pack).collect())
    }

    /// With `newer` records, each of which replaces any earlier one of its word.
    pub fn with(&self, newer: impl IntoIterator<Item = Record>) -> Self {
        let mut all: Vec<Record> = self.records().chain(newer).collect();
        all.sort_by_key(|record| record.word);
        Self(
            all.chunk_by(|a, b| a.word == b.word)
                .flat_map(|same| pack(same[same.len() - 1]))
                .collect(),
        )
    }
}
