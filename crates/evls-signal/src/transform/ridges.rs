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
        let next = |_| {
            let ridge = best_path(&strengths);
            for (mut frame, column) in strengths.rows_mut().into_iter().zip(&ridge) {
                frame
                    .indexed_iter_mut()
                    .filter(|(at, _)| at.abs_diff(*column) <= radius)
                    .for_each(|cell| *cell.1 = 0.0);
            }
            ridge
        };
        let mut ridges: Vec<Vec<usize>> =
            (0..count.min(self.frequencies.len())).map(next).collect();
        // A path changes over to whichever mode is louder. Sorting each frame undoes that.
        for frame in 0..self.values.nrows() {
            let mut columns: Vec<usize> = ridges.iter().map(|ridge| ridge[frame]).collect();
            columns.sort_unstable();
            ridges.iter_mut().zip(columns).for_each(|(ridge, column)| ridge[frame] = column);
        }
        ridges
    }
}

/// The path with the most strength, less the cost of its jumps, by dynamic programming.
fn best_path(strengths: &Array2<f32>) -> Vec<usize> {
    let width = strengths.ncols();
    let (mut totals, mut sources) = (vec![0.0_f32; width], Vec::with_capacity(strengths.len()));
    for frame in strengths.rows() {
        let start = sources.len();
        sources.extend(0..width as u32);
        let from = &mut sources[start..];
        let steps =
            (1..width).map(|to| (to - 1, to)).chain((1..width).rev().map(|at| (at, at - 1)));
        for (beside, to) in steps {
            if totals[beside] - JUMP_COST > totals[to] {
                (totals[to], from[to]) = (totals[beside] - JUMP_COST, from[beside]);
            }
        }
        let strongest = frame.fold(f32::MIN_POSITIVE, |a, &b| a.max(b));
        // Only differences matter, and they would be lost beside a growing total.
        let base = totals[0];
        totals
            .iter_mut()
            .zip(frame)
            .for_each(|(total, strength)| *total += strength / strongest - base);
    }
    let mut column = (0..width).rev().max_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
    let step_back = |from: &[u32]| {
        let source = from[column] as usize;
        std::mem::replace(&mut column, source)
    };
    let mut path: Vec<usize> = sources.chunks(width).rev().map(step_back).collect();
    path.reverse();
    path
}
