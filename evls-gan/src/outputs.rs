//! Puts classes and scores in one form, so that the same networks learn both.
//!
//! Each output stands for one target value, its *anchor*. A target is shared between the anchors on
//! either side of it. A class is its own anchor, so it is never shared.

use std::sync::Arc;

use evls_core::ndarray::{Array1, Array2};
use evls_core::{Predictions, Result, Targets};
use serde::{Deserialize, Serialize};

/// Scores are anchored at this many quantiles, the lowest and the highest among them.
const SCORE_ANCHORS: usize = 7;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Outputs {
    /// The target value of each output, in rising order.
    pub anchors: Vec<f64>,
    pub class_names: Option<Arc<[String]>>,
}

impl Outputs {
    pub fn new(targets: &Targets) -> Self {
        let class_names = targets.class_names().cloned();
        let mut sorted = targets.values().to_vec();
        sorted.sort_by(f64::total_cmp);
        let quantile = |at| sorted[at * (sorted.len() - 1) / (SCORE_ANCHORS - 1)];
        let mut anchors: Vec<f64> = match &class_names {
            Some(names) => (0..names.len()).map(|class| class as f64).collect(),
            None => (0..SCORE_ANCHORS).map(quantile).collect(),
        };
        anchors.dedup();
        Self { anchors, class_names }
    }

    /// A row for each target, whose mean under the anchors is that target.
    pub fn soft_labels(&self, targets: &[f64]) -> Array2<f32> {
        let mut labels = Array2::zeros((targets.len(), self.anchors.len()));
        for (mut row, target) in labels.rows_mut().into_iter().zip(targets) {
            let above =
                self.anchors.partition_point(|anchor| anchor <= target).clamp(1, row.len() - 1);
            let low = self.anchors[above - 1];
            let high = self.anchors[above];
            row[above] = ((target - low) / (high - low)).clamp(0.0, 1.0) as f32;
            row[above - 1] = 1.0 - row[above];
        }
        labels
    }

    pub fn predictions(&self, probabilities: Array2<f64>) -> Result<Predictions> {
        match &self.class_names {
            Some(names) => Predictions::from_probabilities(Arc::clone(names), probabilities),
            None => {
                let anchors = Array1::from(self.anchors.clone());
                Predictions::from_scores(probabilities.dot(&anchors).to_vec())
            }
        }
    }
}
