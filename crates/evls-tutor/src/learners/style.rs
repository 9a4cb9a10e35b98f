//! Learning styles: clusters of how learners study. They set the pace, and claim nothing about minds.

use evls::core::ndarray::{Array2, ArrayView1, Axis};
use evls::core::seeded;
use linfa::DatasetBase;
use linfa::traits::{Fit, Predict};
use linfa_clustering::KMeans;

use crate::store::DAY;
use crate::{ExerciseKind, LearnerId, Result, Tutor};

const DAYS: i64 = 28;
const LEAST_ANSWERS: usize = 20;
/// With fewer learners, each is a cluster of their own.
const LEAST_LEARNERS: usize = 12;

/// How a learner studies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// Nothing stands out. Every learner starts so.
    #[default]
    Steady,
    /// Quick, and nearly always right.
    Brisk,
    /// Slow, or often wrong.
    Careful,
    /// Studies on few days.
    Occasional,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 4] = [Self::Steady, Self::Brisk, Self::Careful, Self::Occasional];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["steady", "brisk", "careful", "occasional"][self as usize]
    }

    /// The new words of a day.
    pub fn daily_words(self) -> usize {
        [10, 15, 6, 8][self as usize]
    }

    /// How often each kind of exercise is set in reviews, as a share.
    pub fn share(self, kind: ExerciseKind) -> f64 {
        // Meaning, cloze, spelling, synonym.
        [[0.3, 0.3, 0.2, 0.2], [0.1, 0.3, 0.35, 0.25], [0.5, 0.3, 0.1, 0.1], [0.45, 0.35, 0.1, 0.1]]
            [self as usize][kind as usize]
    }

    /// Names a cluster by its centre: the share right, the log seconds an answer, and the share of days.
    fn of_centre(centre: ArrayView1<f64>) -> Self {
        match (centre[0], centre[1].exp(), centre[2]) {
            (..0.65, ..) | (_, 20.0.., _) => Self::Careful,
            (.., ..0.35) => Self::Occasional,
            (0.88.., ..9.0, _) => Self::Brisk,
            _ => Self::Steady,
        }
    }
}

/// Each row, moved to the centre of its cluster.
fn centres(rows: &Array2<f64>) -> Option<Array2<f64>> {
    let deviations = rows.std_axis(Axis(0), 0.0).mapv(|deviation| deviation.max(0.05));
    let scaled = rows / &deviations;
    let clusters = KMeans::params_with_rng(Style::ALL.len(), seeded(0))
        .fit(&DatasetBase::from(scaled.view()))
        .ok()?;
    let members: evls::core::ndarray::Array1<usize> = clusters.predict(&scaled);
    Some(clusters.centroids().select(Axis(0), &members.to_vec()) * deviations)
}

impl Tutor {
    /// Clusters the learners by their last four weeks of study, and gives each the style of their
    /// cluster. Call it about once a day.
    pub fn update_styles(&self) -> Result<()> {
        let sql = "SELECT learner, avg(correct), avg(min(answered - asked, 60)), count(DISTINCT answered / ?1) * 1.0 / (?2 / ?1 - min(answered) / ?1 + 1)
            FROM questions WHERE purpose = 'study' AND answered > ?2 - ?1 * ?3 GROUP BY learner HAVING count(*) >= ?4";
        let logs: Vec<(LearnerId, f64, f64, Option<f64>)> =
            self.all(sql, (DAY, self.now(), DAYS, LEAST_ANSWERS))?;
        let behaviour = |(row, at): (usize, usize)| {
            [logs[row].1, logs[row].2.max(1.0).ln(), logs[row].3.unwrap_or(1.0)][at]
        };
        let rows = Array2::from_shape_fn((logs.len(), 3), behaviour);
        // Clustering fails only if the learners are all alike, and then each is their own centre.
        let centres =
            (logs.len() >= LEAST_LEARNERS).then(|| centres(&rows)).flatten().unwrap_or(rows);
        self.write(|| {
            for ((id, ..), centre) in logs.iter().zip(centres.rows()) {
                self.run(
                    "UPDATE learners SET style = ? WHERE id = ?",
                    (Style::of_centre(centre) as u8, id),
                )?;
            }
            Ok(())
        })
    }
}
