//! From the measures of a whole text to its score.

use serde::{Deserialize, Serialize};

/// Scores a whole text, as a weighted sum of its [measures](crate::Profile::measures).
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TextScale {
    /// The score when every measure is zero.
    pub base: f64,
    /// The weight of each measure.
    pub weights: [f64; 2],
}

impl TextScale {
    /// The score of a text, which may lie outside the 0 to 1 of a [`Grade`](crate::Grade).
    pub fn score(&self, measures: [f64; 2]) -> f64 {
        self.base + self.weights.iter().zip(measures).map(|(weight, x)| weight * x).sum::<f64>()
    }
}
