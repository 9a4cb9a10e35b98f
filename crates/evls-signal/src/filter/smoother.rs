use std::array::from_fn;

use evls_core::Result;

use super::cubature::minus;
use super::triangle::{Row, dot, eliminate, solve, triangle};
use super::{CubatureFilter, Matrix, Noise};

/// What one prediction leaves for the backward pass.
#[derive(Debug, Clone)]
struct Transition<const N: usize> {
    before: [f64; N],
    predicted: CubatureFilter<N>,
    cross: Matrix<N, N>,
    rest: Matrix<N, N>,
}

/// A [`CubatureFilter`] that remembers its predictions, so that every step can be estimated from all
/// the measurements, later ones too.
///
/// ```
/// use evls_signal::{CubatureFilter, Noise, Smoother};
///
/// let unit = Noise::from_deviations([1.0])?;
/// let mut smoother = Smoother::new(CubatureFilter::new([0.0], Noise::from_deviations([1e3])?)?);
/// for measured in [Some(2.0), None, Some(4.0)] {
///     smoother.predict(|&x| x, &unit)?;
///     measured.map(|z| smoother.filter().update(&[z], |&x| x, &unit)).transpose()?;
/// }
/// assert!((smoother.smooth()?[1].mean()[0] - 3.0).abs() < 1e-5);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Smoother<const N: usize> {
    filter: CubatureFilter<N>,
    transitions: Vec<Transition<N>>,
}

impl<const N: usize> Smoother<N> {
    /// Starts from a filter.
    pub fn new(filter: CubatureFilter<N>) -> Self {
        Self::with_capacity(filter, 0)
    }

    /// Starts with room for this many steps, none of which will then allocate.
    pub fn with_capacity(filter: CubatureFilter<N>, steps: usize) -> Self {
        Self { filter, transitions: Vec::with_capacity(steps) }
    }

    /// The present belief, to read or to update. Predict through the smoother.
    pub fn filter(&mut self) -> &mut CubatureFilter<N> {
        &mut self.filter
    }

    /// Moves one step on, through `process` and with its `noise`.
    pub fn predict(
        &mut self,
        process: impl FnMut(&[f64; N]) -> [f64; N],
        noise: &Noise<N>,
    ) -> Result<()> {
        let ((mean, top), mut bottom) =
            (self.filter.pass(process, minus, noise), self.filter.rows());
        let (root, cross) = eliminate(top, &mut bottom);
        let predicted = CubatureFilter::checked(mean, root)?;
        self.transitions.push(Transition {
            before: self.filter.mean,
            predicted,
            cross,
            rest: triangle(bottom),
        });
        self.filter = predicted;
        Ok(())
    }

    /// The belief about each step so far, given every measurement.
    pub fn smooth(&self) -> Result<Vec<CubatureFilter<N>>> {
        let mut beliefs = vec![self.filter; self.transitions.len()];
        for (at, Transition { before, predicted, cross, rest }) in
            self.transitions.iter().enumerate().skip(1).rev()
        {
            let gain = |change: [f64; N]| {
                let whitened = solve(&predicted.root, change);
                cross.map(|row| dot(&row, &whitened))
            };
            let later = beliefs[at];
            let shift = gain(minus(&later.mean, &predicted.mean));
            let columns: Matrix<N, N> =
                from_fn(|column| gain(from_fn(|row| later.root[row][column])));
            let rows: [Row<N, 0>; N] =
                from_fn(|row| Row(rest[row], from_fn(|column| columns[column][row]), []));
            beliefs[at - 1] =
                CubatureFilter::checked(from_fn(|row| before[row] + shift[row]), triangle(rows))?;
        }
        Ok(beliefs)
    }
}
