//! Ranks learners on several indicators at once, by grey relational analysis.

use evls::core::{Batch, Features};
use evls::{Error, Result};

/// The "distinguishing coefficient", at its usual value. The lower it is, the more a gap costs.
const RHO: f64 = 0.5;

/// Which end of an indicator is the good one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Better {
    /// As for marks.
    Higher,
    /// As for absences.
    Lower,
}

/// Grey relational analysis: how near each row is to the best value of every indicator, from 1/3
/// to 1. A missing value counts as the worst, and an indicator that does not vary is left out.
///
/// ```
/// use evls::core::{Features, ndarray::array};
/// use evls_assess::{Better, grey_relational_grades};
///
/// let marks_and_absences = Features::from(array![[90.0, 0.0], [70.0, 0.0], [50.0, 8.0]]);
/// let grades = grey_relational_grades(&marks_and_absences, &[Better::Higher, Better::Lower])?;
/// assert_eq!(grades, [1.0, 0.75, 1.0 / 3.0]);
/// # Ok::<(), evls::Error>(())
/// ```
pub fn grey_relational_grades(indicators: &Features, better: &[Better]) -> Result<Vec<f64>> {
    if better.len() != indicators.width() {
        return Err(Error::data(
            "ranking",
            "say for each indicator whether higher or lower is better",
        ));
    }
    let mut sums = vec![0.0; indicators.len()];
    let mut used = 0.0;
    for (column, better) in indicators.to_dense().columns().into_iter().zip(better) {
        let finite = column.iter().copied().filter(|value| value.is_finite());
        let low = finite.clone().fold(f64::MAX, f64::min);
        let high = finite.fold(f64::MIN, f64::max);
        if low >= high {
            continue;
        }
        let best = match better {
            Better::Higher => high,
            Better::Lower => low,
        };
        for (sum, &value) in sums.iter_mut().zip(column) {
            // `min` also turns the NaN of a missing value into the widest gap.
            let gap = ((value - best).abs() / (high - low)).min(1.0);
            *sum += RHO / (gap + RHO);
        }
        used += 1.0;
    }
    Ok(sums.into_iter().map(|sum| if used > 0.0 { sum / used } else { 1.0 }).collect())
}
