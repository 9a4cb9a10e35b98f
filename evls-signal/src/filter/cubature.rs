//! The filter: it predicts a state, and corrects it by each measurement.

use std::array::from_fn;
use std::f64::consts::TAU;

use evls_core::{Error, Result};

use super::triangle::{Row, dot, eliminate, minus, solve, triangle};
use super::{Matrix, NAME, Noise};

/// The square-root cubature Kalman filter: a normal belief about `N` states.
///
/// Call [`predict`](Self::predict) and then [`update`](Self::update) for each measurement, and skip
/// the update where one is missing. No step allocates, and a step that fails changes nothing.
/// Sizes are part of the types, so a mismatch does not compile.
///
/// ```
/// use evls_signal::{CubatureFilter, Noise};
///
/// // A place and a speed, seen only as the range from a mast 10 high.
/// let mut filter = CubatureFilter::new([20.0, 0.0], Noise::from_deviations([5.0, 5.0])?)?;
/// let drift = Noise::from_deviations([0.0, 0.01])?;
/// let error = Noise::from_deviations([0.1])?;
/// for step in 1..30 {
///     filter.predict(|&[place, speed]| [place + speed, speed], &drift)?;
///     let range = (20.0 + 2.0 * f64::from(step)).hypot(10.0);
///     filter.update(&[range], |&[place, _]| [place.hypot(10.0)], &error)?;
/// }
/// approx::assert_abs_diff_eq!(filter.mean()[1], 2.0, epsilon = 0.01);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CubatureFilter<const N: usize> {
    pub(super) mean: [f64; N],
    /// The lower triangular square root of the covariance. Any other root would move the cubature
    /// points, and change nonlinear results.
    pub(super) root: Matrix<N, N>,
}

impl<const N: usize> CubatureFilter<N> {
    /// Starts from a mean and its uncertainty.
    pub fn new(mean: [f64; N], uncertainty: Noise<N>) -> Result<Self> {
        Self::checked(mean, triangle(uncertainty.root.map(Row::<N, 0>::padded)))
    }

    #[inline]
    pub(super) fn checked(mean: [f64; N], root: Matrix<N, N>) -> Result<Self> {
        if N > 0 && mean.iter().chain(root.as_flattened()).all(|value| value.is_finite()) {
            return Ok(Self { mean, root });
        }
        let problem =
            "the state would not be finite; give finite measurements and models, and some noise";
        Err(Error::data(NAME, problem))
    }

    /// The mean.
    pub fn mean(&self) -> &[f64; N] {
        &self.mean
    }

    /// The covariance.
    pub fn covariance(&self) -> [[f64; N]; N] {
        from_fn(|row| from_fn(|column| dot(&self.root[row], &self.root[column])))
    }

    /// The mean of `model` over the 2N cubature points, and a root of its covariance with `noise`.
    ///
    /// The points lie to either side of the mean, along each column of `root`.
    /// Each opposite pair of points is turned into its difference and its sum. That changes no
    /// covariance, and makes the states' own rows just `root` and zeros.
    #[inline]
    pub(super) fn propagate<const M: usize>(
        &self,
        mut model: impl FnMut(&[f64; N]) -> [f64; M],
        difference: impl Fn(&[f64; M], &[f64; M]) -> [f64; M],
        noise: &Noise<M>,
    ) -> ([f64; M], [Row<N, M>; M]) {
        let reach = (N as f64).sqrt();
        let mut model_at = |step: f64, column: usize| {
            model(&from_fn(|row| self.mean[row] + step * self.root[row][column]))
        };
        let ahead: Matrix<N, M> = from_fn(|pair| model_at(reach, pair));
        let behind: Matrix<N, M> = from_fn(|pair| model_at(-reach, pair));

        // Angles cannot simply be averaged, but their differences from one of them can.
        let origin = ahead[0];
        let ahead: Matrix<N, M> = from_fn(|pair| difference(&ahead[pair], &origin));
        let behind: Matrix<N, M> = from_fn(|pair| difference(&behind[pair], &origin));
        let centre: [f64; M] = from_fn(|row| {
            (0..N).map(|pair| ahead[pair][row] + behind[pair][row]).sum::<f64>() / (2 * N) as f64
        });

        let scale = 0.5 / reach;
        let mean = from_fn(|row| origin[row] + centre[row]);
        let rows = from_fn(|row| Row {
            left: from_fn(|pair| (ahead[pair][row] - behind[pair][row]) * scale),
            middle: from_fn(|pair| {
                (ahead[pair][row] + behind[pair][row] - 2.0 * centre[row]) * scale
            }),
            right: noise.root[row],
        });
        (mean, rows)
    }

    /// The states' own rows, to go under those that [`Self::propagate`] gives.
    #[inline]
    pub(super) fn state_rows<const M: usize>(&self) -> [Row<N, M>; N] {
        from_fn(|row| Row::padded(self.root[row]))
    }

    /// Moves one step on, through `process` and with its `noise`.
    pub fn predict(
        &mut self,
        process: impl FnMut(&[f64; N]) -> [f64; N],
        noise: &Noise<N>,
    ) -> Result<()> {
        let (mean, rows) = self.propagate(process, minus, noise);
        *self = Self::checked(mean, triangle(rows))?;
        Ok(())
    }

    /// Takes in what was `measured`, and gives its log-likelihood.
    pub fn update<const M: usize>(
        &mut self,
        measured: &[f64; M],
        measurement: impl FnMut(&[f64; N]) -> [f64; M],
        noise: &Noise<M>,
    ) -> Result<f64> {
        self.update_with(measured, measurement, noise, minus)
    }

    /// As [`update`](Self::update), with a `difference` that is not plain subtraction, as for angles.
    pub fn update_with<const M: usize>(
        &mut self,
        measured: &[f64; M],
        measurement: impl FnMut(&[f64; N]) -> [f64; M],
        noise: &Noise<M>,
        difference: impl Fn(&[f64; M], &[f64; M]) -> [f64; M],
    ) -> Result<f64> {
        let (expected, measurement_rows) = self.propagate(measurement, &difference, noise);
        let mut state_rows = self.state_rows();
        // `spread` is a root of the measurement's covariance, and `surprise` is in units of it.
        let (spread, gain) = eliminate(measurement_rows, &mut state_rows);
        let surprise = solve(&spread, difference(measured, &expected));
        let mean = from_fn(|row| self.mean[row] + dot(&gain[row], &surprise));
        *self = Self::checked(mean, triangle(state_rows))?;
        let log_volume: f64 = (0..M).map(|at| spread[at][at].ln()).sum();
        Ok(-(dot(&surprise, &surprise) + M as f64 * TAU.ln()) / 2.0 - log_volume)
    }
}
