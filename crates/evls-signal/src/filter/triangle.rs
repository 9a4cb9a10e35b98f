//! The one factorization that every step needs: the lower triangular L with L Lᵀ = A Aᵀ.
//!
//! It is modified Gram-Schmidt on the stack, since library routines allocate.

use std::array::from_fn;

use super::Matrix;

/// A row of A. It has three parts because an array's length cannot be a sum of parameters.
#[derive(Clone, Copy)]
pub struct Row<const N: usize, const M: usize>(pub [f64; N], pub [f64; N], pub [f64; M]);

#[inline]
pub fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

impl<const N: usize, const M: usize> Row<N, M> {
    #[inline]
    fn dot(&self, other: &Self) -> f64 {
        dot(&self.0, &other.0) + dot(&self.1, &other.1) + dot(&self.2, &other.2)
    }

    /// Takes out the part of this row that lies along `pivot`, and gives its length.
    #[inline]
    fn remove(&mut self, pivot: &Self, inverse_length: f64) -> f64 {
        let along = self.dot(pivot) * inverse_length;
        let share = along * inverse_length;
        self.0 = from_fn(|at| self.0[at] - share * pivot.0[at]);
        self.1 = from_fn(|at| self.1[at] - share * pivot.1[at]);
        self.2 = from_fn(|at| self.2[at] - share * pivot.2[at]);
        along
    }
}

/// Gives the blocks A and B of the triangle `[A 0; B C]` of `top` over `bottom`. It leaves in
/// `bottom` the rows whose own triangle is C.
#[inline]
pub fn eliminate<const N: usize, const M: usize, const TOP: usize, const BOTTOM: usize>(
    mut top: [Row<N, M>; TOP],
    bottom: &mut [Row<N, M>; BOTTOM],
) -> (Matrix<TOP, TOP>, Matrix<BOTTOM, TOP>) {
    let (mut a, mut b) = ([[0.0; TOP]; TOP], [[0.0; TOP]; BOTTOM]);
    for column in 0..TOP {
        let pivot = top[column];
        a[column][column] = pivot.dot(&pivot).sqrt();
        let inverse_length = if a[column][column] == 0.0 { 0.0 } else { a[column][column].recip() };
        for row in column + 1..TOP {
            a[row][column] = top[row].remove(&pivot, inverse_length);
        }
        for row in 0..BOTTOM {
            b[row][column] = bottom[row].remove(&pivot, inverse_length);
        }
    }
    (a, b)
}

#[inline]
pub fn triangle<const N: usize, const M: usize, const ROWS: usize>(
    rows: [Row<N, M>; ROWS],
) -> Matrix<ROWS, ROWS> {
    eliminate(rows, &mut []).0
}

/// Solves L x = y for a lower triangular L.
#[inline]
pub fn solve<const N: usize>(lower: &Matrix<N, N>, y: [f64; N]) -> [f64; N] {
    let mut x = [0.0; N];
    for row in 0..N {
        x[row] = (y[row] - dot(&lower[row], &x)) / lower[row][row];
    }
    x
}
