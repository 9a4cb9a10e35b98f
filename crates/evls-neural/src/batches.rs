//! Deals the training rows into shuffled batches of similar length.

use evls_core::{Context, seeded};
use rand::seq::SliceRandom;

/// This many batches are sorted by length together, so that little of a batch is padding.
const POOL: usize = 32;

/// The rows of each step's batch. Every row comes once in an epoch, which is one pass over them.
pub struct Batches {
    lengths: Vec<usize>,
    size: usize,
    cx: Context,
    /// The epoch that `batches` was dealt for.
    epoch: Option<usize>,
    batches: Vec<Vec<usize>>,
}

impl Batches {
    pub fn new(sequences: &[Vec<u32>], size: usize, cx: &Context) -> Self {
        Self {
            lengths: sequences.iter().map(Vec::len).collect(),
            size: size.max(1),
            cx: cx.clone(),
            epoch: None,
            batches: Vec::new(),
        }
    }

    pub fn rows(&mut self, step: usize) -> &[usize] {
        let per_epoch = self.lengths.len().div_ceil(self.size);
        let epoch = step / per_epoch;
        if self.epoch != Some(epoch) {
            self.batches = self.deal(epoch);
            self.epoch = Some(epoch);
        }
        &self.batches[step % per_epoch]
    }

    /// The sequences in the batch of a step.
    pub fn pick<'s>(&mut self, sequences: &'s [Vec<u32>], step: usize) -> Vec<&'s [u32]> {
        self.rows(step).iter().map(|&row| &sequences[row][..]).collect()
    }

    fn deal(&self, epoch: usize) -> Vec<Vec<usize>> {
        let mut rng = seeded(self.cx.seed_for("epoch", epoch));
        let mut rows: Vec<usize> = (0..self.lengths.len()).collect();
        rows.shuffle(&mut rng);
        for pool in rows.chunks_mut(POOL * self.size) {
            pool.sort_by_key(|&row| self.lengths[row]);
        }
        let mut batches: Vec<_> = rows.chunks(self.size).map(<[usize]>::to_vec).collect();
        batches.shuffle(&mut rng);
        batches
    }
}
