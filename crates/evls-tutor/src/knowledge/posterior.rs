//! The exact belief about an ability.

use super::{Ability, Item, Outcome};

pub const POINTS: usize = 112;

/// The abilities that a belief is held at.
#[inline]
pub fn point(at: usize) -> f64 {
    (at as f64 - POINTS as f64 / 2.0) * 0.2
}

/// The exact belief about an ability, on a grid. It chooses the questions of a placement test.
///
/// ```
/// use evls_tutor::knowledge::{Ability, Item, Outcome, Posterior};
///
/// let items = [-6.0, 0.0, 6.0].map(|difficulty| Item { difficulty, slope: 1.0 });
/// let mut belief = Posterior::from(Ability::NEWCOMER);
/// assert_eq!(belief.best_question(items, Outcome::Known), Some(1));
/// belief.observe(items[1], Outcome::Known);
/// assert!(belief.ability().mean > 1.0);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Posterior(pub(super) [f64; POINTS]);

impl From<Ability> for Posterior {
    fn from(prior: Ability) -> Self {
        let log_density = |at| -((point(at) - prior.mean) / prior.deviation.max(0.1)).powi(2) / 2.0;
        Self::from_logs(std::array::from_fn(log_density))
    }
}

impl Posterior {
    pub(super) fn from_logs(logs: [f64; POINTS]) -> Self {
        let highest = logs.iter().copied().fold(f64::MIN, f64::max);
        Self(logs.map(|log| if log - highest < -40.0 { 0.0 } else { (log - highest).exp() }))
            .normalized()
    }

    fn normalized(self) -> Self {
        let total: f64 = self.0.iter().sum();
        Self(self.0.map(|weight| weight / total))
    }

    fn weights(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0
            .iter()
            .enumerate()
            .filter(|(_, weight)| **weight > 1e-7)
            .map(|(at, &weight)| (point(at), weight))
    }

    /// Takes in one answer.
    pub fn observe(&mut self, item: Item, outcome: Outcome) {
        *self =
            Self(std::array::from_fn(|at| self.0[at] * outcome.likelihood(item.chance(point(at)))))
                .normalized();
    }

    /// The mean and the deviation.
    pub fn ability(&self) -> Ability {
        let mean: f64 = self.weights().map(|(ability, weight)| ability * weight).sum();
        let variance: f64 =
            self.weights().map(|(ability, weight)| (ability - mean).powi(2) * weight).sum();
        Ability { mean, deviation: variance.sqrt().max(0.05) }
    }

    /// The place of the item whose answer is expected to narrow the belief most. `success` says how
    /// it is asked: [`Outcome::Chosen`] allows for guessing.
    pub fn best_question(
        &self,
        items: impl IntoIterator<Item = Item>,
        success: Outcome,
    ) -> Option<usize> {
        let mean = self.ability().mean;
        let explained_variance = |item: Item| {
            let mut chance = 0.0;
            let mut covariance = 0.0;
            for (ability, weight) in self.weights() {
                let joint = weight * success.likelihood(item.chance(ability));
                chance += joint;
                covariance += joint * (ability - mean);
            }
            covariance.powi(2) / (chance * (1.0 - chance))
        };
        items
            .into_iter()
            .map(explained_variance)
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(at, _)| at)
    }
}
