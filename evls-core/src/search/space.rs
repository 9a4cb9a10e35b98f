//! The variables of a search, and their ranges.

use rand::Rng as _;

use crate::{Error, Result, Rng};

/// One variable of a search. Both ends are included, and may be equal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dimension {
    low: f64,
    high: f64,
    scale: Scale,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Scale {
    Linear,
    Log,
    Integer,
}

impl Dimension {
    /// Any number in a range.
    pub fn linear(low: f64, high: f64) -> Self {
        Self { low, high, scale: Scale::Linear }
    }

    /// A positive number, searched by its order of magnitude.
    pub fn log(low: f64, high: f64) -> Self {
        Self { low, high, scale: Scale::Log }
    }

    /// A whole number.
    pub fn integer(low: i32, high: i32) -> Self {
        Self { low: low.into(), high: high.into(), scale: Scale::Integer }
    }

    fn bounds(&self) -> (f64, f64) {
        match self.scale {
            Scale::Linear => (self.low, self.high),
            Scale::Log => (self.low.ln(), self.high.ln()),
            // The half steps give the two ends as large a share as the values between.
            Scale::Integer => (self.low - 0.5, self.high + 0.5),
        }
    }

    fn value(&self, coordinate: f64) -> f64 {
        let value = match self.scale {
            Scale::Linear => coordinate,
            Scale::Log => coordinate.exp(),
            Scale::Integer => coordinate.round(),
        };
        value.clamp(self.low, self.high)
    }
}

/// The box that a search moves in.
///
/// An optimizer sees only continuous [`bounds`](Space::bounds); [`values`](Space::values) turns its
/// points into what the cost function reads.
///
/// ```
/// use evls_core::search::{Dimension, Space};
///
/// let space = Space::new([Dimension::log(0.01, 100.0), Dimension::integer(1, 4)])?;
/// assert_eq!(space.values(&[0.0, 2.7]), [1.0, 3.0]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Space {
    dimensions: Vec<Dimension>,
    bounds: Vec<(f64, f64)>,
}

impl Space {
    /// A space of one or more dimensions.
    pub fn new(dimensions: impl IntoIterator<Item = Dimension>) -> Result<Self> {
        let dimensions: Vec<_> = dimensions.into_iter().collect();
        if dimensions.is_empty() {
            return Err(Error::settings("search space", "it has no dimensions; give at least one"));
        }
        let bounds: Vec<_> = dimensions.iter().map(Dimension::bounds).collect();
        for (Dimension { low, high, .. }, (from, to)) in dimensions.iter().zip(&bounds) {
            if !(low <= high && (to - from).is_finite()) {
                let rule =
                    "bounds run from low to high, are finite, and are positive on a log scale";
                return Err(Error::settings(
                    "search space",
                    format!("{low} to {high} is not a range; {rule}"),
                ));
            }
        }
        Ok(Self { dimensions, bounds })
    }

    /// `count` linear dimensions with one range.
    pub fn cube(count: usize, low: f64, high: f64) -> Result<Self> {
        Self::new(vec![Dimension::linear(low, high); count])
    }

    /// The lowest and highest coordinate of each dimension.
    pub fn bounds(&self) -> &[(f64, f64)] {
        &self.bounds
    }

    /// Whether `point` has a coordinate inside each of the bounds.
    pub fn contains(&self, point: &[f64]) -> bool {
        point.len() == self.bounds.len()
            && point.iter().zip(&self.bounds).all(|(x, (low, high))| (low..=high).contains(&x))
    }

    /// A point drawn uniformly inside the bounds.
    pub fn sample(&self, rng: &mut Rng) -> Vec<f64> {
        let draw = |&(low, high): &(f64, f64)| (low + rng.r#gen::<f64>() * (high - low)).min(high);
        self.bounds.iter().map(draw).collect()
    }

    /// The values that a point stands for.
    pub fn values(&self, point: &[f64]) -> Vec<f64> {
        let mut values = point.to_vec();
        self.to_values(&mut values);
        values
    }

    pub(super) fn to_values(&self, point: &mut [f64]) {
        for (x, dimension) in point.iter_mut().zip(&self.dimensions) {
            *x = dimension.value(*x);
        }
    }
}
