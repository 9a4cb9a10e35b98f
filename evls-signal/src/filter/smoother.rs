//! The smoother: it goes back over a filtered series, and corrects each step by the later ones.

use std::array::from_fn;

use evls_core::Result;

use super::triangle::{Row, dot, eliminate, minus, solve, triangle};
use super::{CubatureFilter, Matrix, Noise};

/// What one prediction leaves for the backward pass.
#[derive(Debug, Clone)]
struct Transition<const N: usize> {
    mean_before: [f64; N],
    predicted: CubatureFilter<N>,
    /// How the state before moves with the predicted one, in units of the prediction's root.
    cross: Matrix<N, N>,
    /// A root of the doubt that would be left about the state before, if the next were known.
    leftover: Matrix<N, N>,
}

impl<const N: usize> Transition<N> {
    /// The change in the state before that goes with a change in the predicted state.
    fn carry_back(&self, change: [f64; N]) -> [f64; N] {
        let standardized = solve(&self.predicted.root, change);
        self.cross.map(|row| dot(&row, &standardized))
    }

    /// The smoothed belief before this transition, from the one after it.
    fn belief_before(&self, after: &CubatureFilter<N>) -> Result<CubatureFilter<N>> {
        let shift = self.carry_back(minus(&after.mean, &self.predicted.mean));
        let mean = from_fn(|row| self.mean_before[row] + shift[row]);
        let columns: Matrix<N, N> =
            from_fn(|column| self.carry_back(from_fn(|row| after.root[row][column])));
        let rows: [Row<N, 0>; N] = from_fn(|row| Row {
            left: self.leftover[row],
            middle: from_fn(|column| columns[column][row]),
            right: [],
        });
        CubatureFilter::checked(mean, triangle(rows))
    }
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
///     if let Some(z) = measured {
///         smoother.filter().update(&[z], |&x| x, &unit)?;
///     }
/// }
/// approx::assert_abs_diff_eq!(smoother.smooth()?[1].mean()[0], 3.0, epsilon = 1e-5);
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
        let (mean, predicted_rows) = self.filter.propagate(process, minus, noise);
        let mut state_rows = self.filter.state_rows();
        let (root, cross) = eliminate(predicted_rows, &mut state_rows);
        let predicted = CubatureFilter::checked(mean, root)?;
        self.transitions.push(Transition {
            mean_before: self.filter.mean,
            predicted,
            cross,
            leftover: triangle(state_rows),
        });
        self.filter = predicted;
        Ok(())
    }

    /// The belief about each step so far, given every measurement.
    pub fn smooth(&self) -> Result<Vec<CubatureFilter<N>>> {
        let mut beliefs = vec![self.filter; self.transitions.len()];
        for step in (1..beliefs.len()).rev() {
            beliefs[step - 1] = self.transitions[step].belief_before(&beliefs[step])?;
        }
        Ok(beliefs)
    }
}
