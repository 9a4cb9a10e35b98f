//! Follows the strong frequencies through time.

use evls_core::ndarray::Array2;

use super::spectrum::power;
use super::{Sample, Spectrum};

/// What a move of one column costs, beside the 1 that the strongest cell of a frame earns.
const JUMP_COST: f32 = 0.1;

impl<T: Sample> Spectrum<T> {
    /// The `count` strongest ridges, each as a column for every frame. Once one is found, everything
    /// within `radius` columns of it is hidden from the next. They are taken not to cross, and
    /// come in the order of their columns. Ask for all the modes that there are, or a ridge may join two.
    pub fn ridges(&self, count: usize, radius: usize) -> Vec<Vec<usize>> {
        let mut strengths =
            Array2::from_shape_fn(self.values.dim(), |cell| power(self.values[cell]).sqrt() as f32);
        let mut ridges = Vec::new();
        for _ in 0..count.min(self.frequencies.len()) {
            let ridge = best_path(&strengths);
            hide(&mut strengths, &ridge, radius);
            ridges.push(ridge);
        }
        // A path changes over to whichever mode is louder. Sorting each frame undoes that.
        for frame in 0..self.values.nrows() {
            let mut columns: Vec<usize> = ridges.iter().map(|ridge| ridge[frame]).collect();
            columns.sort_unstable();
            for (ridge, column) in ridges.iter_mut().zip(columns) {
                ridge[frame] = column;
            }
        }
        ridges
    }
}

/// Zeroes everything within `radius` columns of a ridge.
fn hide(strengths: &mut Array2<f32>, ridge: &[usize], radius: usize) {
    for (mut frame, &centre) in strengths.rows_mut().into_iter().zip(ridge) {
        for (column, strength) in frame.iter_mut().enumerate() {
            if column.abs_diff(centre) <= radius {
                *strength = 0.0;
            }
        }
    }
}

/// The path with the most strength, less the cost of its jumps, by dynamic programming.
fn best_path(strengths: &Array2<f32>) -> Vec<usize> {
    let width = strengths.ncols();
    // For each column, the score of the best path so far that ends there.
    let mut totals = vec![0.0_f32; width];
    // For each frame and column, where that path was in the frame before.
    let mut sources = Vec::with_capacity(strengths.len());
    for frame in strengths.rows() {
        let start = sources.len();
        sources.extend(0..width as u32);
        take_jumps(&mut totals, &mut sources[start..]);
        let strongest = frame.fold(f32::MIN_POSITIVE, |a, &b| a.max(b));
        // Only differences matter, and they would be lost beside a growing total.
        let base = totals[0];
        for (total, strength) in totals.iter_mut().zip(frame) {
            *total += strength / strongest - base;
        }
    }

    let mut column = (0..width).rev().max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
    let mut path = Vec::with_capacity(strengths.nrows());
    for frame_sources in sources.chunks(width).rev() {
        path.push(column);
        column = frame_sources[column] as usize;
    }
    path.reverse();
    path
}

/// Lets each column take over a better path from another, if that pays for the jump.
/// One sweep up and one down find jumps of every length.
fn take_jumps(totals: &mut [f32], sources: &mut [u32]) {
    let upward = (1..totals.len()).map(|column| (column - 1, column));
    let downward = (1..totals.len()).rev().map(|column| (column, column - 1));
    for (from, to) in upward.chain(downward) {
        let after_jump = totals[from] - JUMP_COST;
        if after_jump > totals[to] {
            totals[to] = after_jump;
            sources[to] = sources[from];
        }
    }
}
