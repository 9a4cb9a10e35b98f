//! Measures of how well two series of numbers agree.

use super::{require_finite, require_pairs};
use crate::Result;

fn require_series(measure: &str, a: &[f64], b: &[f64]) -> Result<()> {
    require_pairs(measure, a.len(), b.len())?;
    require_finite(measure, a)?;
    require_finite(measure, b)
}

/// Pearson's correlation, unless one side is constant.
pub fn pearson(a: &[f64], b: &[f64]) -> Result<Option<f64>> {
    require_series("pearson", a, b)?;
    if [a, b].iter().any(|side| side.iter().all(|&value| value == side[0])) {
        return Ok(None);
    }
    let mean = |side: &[f64]| side.iter().sum::<f64>() / side.len() as f64;
    let mean_a = mean(a);
    let mean_b = mean(b);
    let mut squares_a = 0.0;
    let mut squares_b = 0.0;
    let mut products = 0.0;
    for (x, y) in a.iter().zip(b).map(|(x, y)| (x - mean_a, y - mean_b)) {
        squares_a += x * x;
        squares_b += y * y;
        products += x * y;
    }
    Ok(Some((products / (squares_a * squares_b).sqrt()).clamp(-1.0, 1.0)))
}

/// Spearman's rank correlation, unless one side is constant.
///
/// ```
/// let rho = evls_core::metrics::spearman(&[1.0, 2.0, 3.0], &[1.0, 10.0, 1000.0])?;
/// assert_eq!(rho, Some(1.0));
/// # Ok::<(), evls_core::Error>(())
/// ```
pub fn spearman(a: &[f64], b: &[f64]) -> Result<Option<f64>> {
    require_series("spearman", a, b)?;
    pearson(&ranks(a), &ranks(b))
}

/// The root of the mean squared difference.
pub fn rmse(truth: &[f64], predicted: &[f64]) -> Result<f64> {
    require_series("rmse", truth, predicted)?;
    let squares: f64 = truth.iter().zip(predicted).map(|(a, b)| (a - b).powi(2)).sum();
    Ok((squares / truth.len() as f64).sqrt())
}

/// Each value's rank, from 1. Equal values share the mean of their ranks.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut below = 0;
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = below as f64 + (tied.len() + 1) as f64 / 2.0;
        for &at in tied {
            ranks[at] = rank;
        }
        below += tied.len();
    }
    ranks
}
