//! Giving each learner a style, by clustering how they have been studying.

use evls::core::ndarray::{Array1, Array2, ArrayView1, Axis};
use evls::core::seeded;
use linfa::DatasetBase;
use linfa::traits::{Fit, Predict};
use linfa_clustering::KMeans;

use super::Tutor;
use crate::store::Behaviour;
use crate::{Result, Style};

const DAYS: i64 = 28;
const LEAST_ANSWERS: usize = 20;
/// With fewer learners, each is a cluster of their own.
const LEAST_LEARNERS: usize = 12;

fn point(behaviour: &Behaviour) -> [f64; 3] {
    [behaviour.share_right, behaviour.seconds.max(1.0).ln(), behaviour.share_of_days.unwrap_or(1.0)]
}

fn style_at(point: ArrayView1<f64>) -> Style {
    let share_right = point[0];
    let seconds = point[1].exp();
    let share_of_days = point[2];
    if share_right < 0.65 || seconds >= 20.0 {
        Style::Careful
    } else if share_of_days < 0.35 {
        Style::Occasional
    } else if share_right >= 0.88 && seconds < 9.0 {
        Style::Brisk
    } else {
        Style::Steady
    }
}

/// Each point, moved to the centre of its cluster. There are none if the points are few, or all alike.
fn centres(points: &Array2<f64>) -> Option<Array2<f64>> {
    if points.nrows() < LEAST_LEARNERS {
        return None;
    }
    let deviations = points.std_axis(Axis(0), 0.0).mapv(|deviation| deviation.max(0.05));
    let scaled = points / &deviations;
    let clusters = KMeans::params_with_rng(Style::ALL.len(), seeded(0))
        .fit(&DatasetBase::from(scaled.view()))
        .ok()?;
    let members: Array1<usize> = clusters.predict(&scaled);
    Some(clusters.centroids().select(Axis(0), &members.to_vec()) * deviations)
}

impl Tutor {
    /// Clusters the learners by their last four weeks of study, and gives each the style of their
    /// cluster. Call it about once a day.
    pub fn update_styles(&self) -> Result<()> {
        let behaviours = self.store.behaviours(DAYS, LEAST_ANSWERS)?;
        let points = Array2::from(behaviours.iter().map(point).collect::<Vec<_>>());
        let centres = centres(&points).unwrap_or(points);
        self.store.write(|| {
            for (behaviour, centre) in behaviours.iter().zip(centres.rows()) {
                self.store.set_style(behaviour.learner, style_at(centre))?;
            }
            Ok(())
        })
    }
}
