//! A batch of sequences, laid out so that a network can read them all one step at a time.

use super::{Matrix, matrix};

/// The id that fills a grid past the end of a short sequence.
pub const PADDING: u32 = 0;

/// Sequences side by side: all their first items, then all their second ones, and so on.
///
/// A position is an index into `ids`, and equals `step * batch + row`.
pub struct Grid {
    pub ids: Vec<u32>,
    /// The number of sequences.
    pub batch: usize,
}

impl Grid {
    pub fn new(sequences: &[impl AsRef<[u32]>]) -> Self {
        let steps = sequences.iter().map(|one| one.as_ref().len()).fold(1, usize::max);
        let ids_at = |step: usize| {
            sequences.iter().map(move |one| one.as_ref().get(step).copied().unwrap_or(PADDING))
        };
        Self { ids: (0..steps).flat_map(ids_at).collect(), batch: sequences.len() }
    }

    pub fn steps(&self) -> usize {
        self.ids.len() / self.batch
    }

    /// For each position, the id one step earlier. Every sequence begins with `start`.
    pub fn previous_ids(&self, start: u32) -> Vec<u32> {
        [&vec![start; self.batch], &self.ids[..self.ids.len() - self.batch]].concat()
    }

    /// A column of 1 where there is an item, and 0 where there is padding.
    pub fn mask(&self) -> Matrix {
        matrix(self.ids.iter().map(|&id| f32::from(id != PADDING)).collect(), 1)
    }
}
