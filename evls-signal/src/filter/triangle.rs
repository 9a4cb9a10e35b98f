//! The one factorization that every step needs: the lower triangular L with L Lᵀ = A Aᵀ.
//!
//! It is modified Gram-Schmidt on the stack, since library routines allocate.

use std::array::from_fn;

use super::Matrix;

/// A row of A. It has three parts because an array's length cannot be a sum of parameters.
#[derive(Clone, Copy)]
pub struct Row<const N: usize, const M: usize> {
    pub left: [f64; N],
    pub middle: [f64; N],
    pub right: [f64; M],
}

#[inline]
pub fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

#[inline]
pub fn minus<const N: usize>(a: &[f64; N], b: &[f64; N]) -> [f64; N] {
    from_fn(|at| a[at] - b[at])
}

impl<const N: usize, const M: usize> Row<N, M> {
    /// A row with zeros after its left part.
    #[inline]
    pub fn padded(left: [f64; N]) -> Self {
        Self { left, middle: [0.0; N], right: [0.0; M] }
    }

    #[inline]
    fn dot(&self, other: &Self) -> f64 {
        dot(&self.left, &other.left)
            + dot(&self.middle, &other.middle)
            + dot(&self.right, &other.right)
    }

    /// Takes out the part of this row that lies along `pivot`, and gives its length.
    #[inline]
    fn remove(&mut self, pivot: &Self, inverse_length: f64) -> f64 {
        let along = self.dot(pivot) * inverse_length;
        let share = along * inverse_length;
        self.left = from_fn(|at| self.left[at] - share * pivot.left[at]);
        self.middle = from_fn(|at| self.middle[at] - share * pivot.middle[at]);
        self.right = from_fn(|at| self.right[at] - share * pivot.right[at]);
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
    let mut a = [[0.0; TOP]; TOP];
    let mut b = [[0.0; TOP]; BOTTOM];
    for column in 0..TOP {
        let pivot = top[column];
        let length = pivot.dot(&pivot).sqrt();
        let inverse_length = if length == 0.0 { 0.0 } else { length.recip() };
        a[column][column] = length;
        for row in column + 1..TOP {
            a[row][column] = top[row].remove(&pivot, inverse_length);
        }
        for row in 0..BOTTOM {
            b[row][column] = bottom[row].remove(&pivot, inverse_length);
        }
    }
    (a, b)
}

/// The lower triangular L for which L Lᵀ = A Aᵀ, where A has these `rows`.
#[inline]
pub fn triangle<const N: usize, const M: usize, const ROWS: usize>(
    rows: [Row<N, M>; ROWS],
) -> Matrix<ROWS, ROWS> {
    let (lower, _) = eliminate(rows, &mut []);
    lower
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
