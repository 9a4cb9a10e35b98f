//! A measured value with its confidence interval, as a row of a table.

use std::fmt;

use evls::core::seeded;
use rand::seq::SliceRandom;

const RESAMPLES: usize = 400;
/// The 2.5% of the resamples that lie beyond each end of the interval.
const TAIL: usize = RESAMPLES / 40;

/// A measured value, with its 95% bootstrap interval.
#[derive(Debug, Clone)]
pub struct Figure {
    /// What was measured.
    pub name: String,
    /// The value on all the items.
    pub value: f64,
    /// The interval.
    pub interval: (f64, f64),
    /// The number of items.
    pub items: usize,
}

impl Figure {
    /// Measures `items`, and then seeded resamples of them.
    pub fn new<T>(name: impl Into<String>, items: &[T], measure: impl Fn(&[&T]) -> f64) -> Self {
        let mut rng = seeded(7);
        let mut resample =
            || items.iter().filter_map(|_| items.choose(&mut rng)).collect::<Vec<_>>();
        let mut values: Vec<f64> = (0..RESAMPLES).map(|_| measure(&resample())).collect();
        values.sort_by(f64::total_cmp);
        Self {
            name: name.into(),
            value: measure(&items.iter().collect::<Vec<_>>()),
            interval: (values[TAIL], values[RESAMPLES - 1 - TAIL]),
            items: items.len(),
        }
    }

    /// The mean of a value of each item.
    pub fn mean<T, V: Into<f64>>(
        name: impl Into<String>,
        items: &[T],
        value: impl Fn(&T) -> V,
    ) -> Self {
        let values: Vec<f64> = items.iter().map(|item| value(item).into()).collect();
        Self::new(name, &values, |values| values.iter().copied().sum::<f64>() / values.len() as f64)
    }

    /// A correlation of pairs, by `evls::core::metrics::pearson` or `spearman`.
    pub fn correlation(
        name: impl Into<String>,
        pairs: &[(f64, f64)],
        measure: fn(&[f64], &[f64]) -> evls::Result<Option<f64>>,
    ) -> Self {
        Self::new(name, pairs, |pairs| {
            let (a, b): (Vec<f64>, Vec<f64>) = pairs.iter().map(|&&pair| pair).unzip();
            measure(&a, &b).ok().flatten().unwrap_or(f64::NAN)
        })
    }
}

/// A row of a Markdown table.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, interval: (low, high), items } = self;
        let digits = if *value < 0.01 { 4 } else { 3 };
        write!(f, "| {name} | {value:.digits$} | {low:.digits$} to {high:.digits$} | {items} |")
    }
}
