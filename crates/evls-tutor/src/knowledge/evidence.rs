//! All that one learner has shown, packed so that a peer's is read in one step.

use super::Outcome;

/// What is known of one sense.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Record {
    /// Its number in the database.
    pub sense: u32,
    /// None if the learner just listed the word as known. Such a list has no misses, and so says
    /// nothing about ability.
    pub outcome: Option<Outcome>,
    /// How far the outcome was above what the model expected, from -1 to 1.
    pub surprise: f32,
}

impl Record {
    /// A record of an outcome, for a sense that was known with this `chance`.
    pub fn new(sense: u32, outcome: Outcome, chance: f64) -> Self {
        let unlikeliness = 1.0 - outcome.likelihood(chance);
        let surprise = match outcome {
            Outcome::Known | Outcome::Chosen => unlikeliness,
            Outcome::Unknown | Outcome::Missed => -unlikeliness,
        };
        Self { sense, outcome: Some(outcome), surprise: surprise as f32 }
    }

    pub fn listed(sense: u32) -> Self {
        Self { sense, outcome: None, surprise: 0.0 }
    }

    /// Whether the learner said that they know the word.
    pub fn is_claimed(self) -> bool {
        matches!(self.outcome, None | Some(Outcome::Known))
    }

    pub fn is_known(self) -> bool {
        !matches!(self.outcome, Some(Outcome::Unknown | Outcome::Missed))
    }
}

/// Six bytes a sense, in rising order: its number, its outcome and its surprise.
#[derive(Debug, Clone, Default)]
pub struct Evidence(pub Vec<u8>);

const SIZE: usize = 6;

#[inline]
fn unpack(&[a, b, c, d, outcome, surprise]: &[u8; SIZE]) -> Record {
    let outcome = Outcome::ALL.get(usize::from(outcome)).copied();
    Record {
        sense: u32::from_le_bytes([a, b, c, d]),
        outcome,
        surprise: f32::from(surprise as i8) / 127.0,
    }
}

fn pack(record: Record) -> [u8; SIZE] {
    let [a, b, c, d] = record.sense.to_le_bytes();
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

    pub fn get(&self, sense: u32) -> Option<Record> {
        let rows = self.0.as_chunks().0;
        rows.binary_search_by_key(&sense, |row| unpack(row).sense).ok().map(|at| unpack(&rows[at]))
    }

    /// Without the record of one sense.
    pub fn without(&self, sense: u32) -> Self {
        Self(self.records().filter(|record| record.sense != sense).flat_map(pack).collect())
    }

    /// With `newer` records, each of which replaces any earlier one of its sense.
    pub fn with(&self, newer: impl IntoIterator<Item = Record>) -> Self {
        let mut all: Vec<Record> = self.records().chain(newer).collect();
        all.sort_by_key(|record| record.sense);
        Self(
            all.chunk_by(|a, b| a.sense == b.sense)
                .flat_map(|same| pack(same[same.len() - 1]))
                .collect(),
        )
    }
}
