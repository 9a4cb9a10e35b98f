//! A learner's ability, and how one answer moves it.

use std::f64::consts::PI;

use evls::signal::{CubatureFilter, Noise};
use evls::{Cefr, Grade};

use super::item::SCALE;
use super::{Item, Outcome};

/// How far ability is taken to wander in a day.
const DAILY_DRIFT: f64 = 0.05;
/// A learner is at a level once they know two in three of the words in its middle.
const MARGIN: f64 = 0.75;

/// A normal belief about a learner's ability.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ability {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
}

/// A learner who says that they are at this level.
impl From<Cefr> for Ability {
    fn from(level: Cefr) -> Self {
        Self { mean: Item::from(Grade::from(level)).difficulty + MARGIN, deviation: 0.8 }
    }
}

impl Ability {
    /// A learner of whom nothing is known.
    pub const NEWCOMER: Self = Self { mean: 0.0, deviation: 2.2 };

    /// An ability about which there is no doubt.
    pub fn exactly(mean: f64) -> Self {
        Self { mean, deviation: 0.0 }
    }

    /// The chance that the learner knows a word, over all that their ability may be.
    #[inline]
    pub fn chance(self, item: Item) -> f64 {
        Item { slope: self.blurred(item.slope), ..item }.chance(self.mean)
    }

    /// A slope as it looks through the doubt about the ability.
    #[inline]
    pub(crate) fn blurred(self, slope: f64) -> f64 {
        slope / (1.0 + PI / 8.0 * (slope * self.deviation).powi(2)).sqrt()
    }

    /// The CEFR level at the mean.
    pub fn cefr(self) -> Cefr {
        Grade::new((self.mean - MARGIN) / SCALE + 0.5).cefr()
    }

    /// The ends of the 90% interval, as exact abilities.
    pub fn interval(self) -> [Self; 2] {
        [-1.645, 1.645].map(|steps| Self::exactly(self.mean + steps * self.deviation))
    }

    /// The belief after some days without news.
    pub fn after_days(self, days: f64) -> Self {
        let deviation = self.deviation.hypot(DAILY_DRIFT * days.max(0.0).sqrt());
        Self { deviation: deviation.min(Self::NEWCOMER.deviation.max(self.deviation)), ..self }
    }

    /// The belief that lies this share of the way to another.
    pub(crate) fn toward(self, other: Self, share: f64) -> Self {
        let between = |from: f64, to: f64| from + share * (to - from);
        Self {
            mean: between(self.mean, other.mean),
            deviation: between(self.deviation, other.deviation),
        }
    }

    /// The belief after one more answer, by a step of the square-root cubature Kalman filter.
    /// [`Posterior`](super::Posterior) is the exact form.
    pub fn updated(self, item: Item, outcome: Outcome) -> Self {
        let expected = |&[ability]: &[f64; 1]| [outcome.likelihood(item.chance(ability))];
        // The noise of a yes-or-no measurement is that of a coin, averaged over the cubature points.
        let points = [-1.0, 1.0].map(|side| expected(&[self.mean + side * self.deviation])[0]);
        let noise = (points.iter().map(|chance| chance * (1.0 - chance)).sum::<f64>() / 2.0).sqrt();
        let step = || -> evls::Result<Self> {
            let mut filter =
                CubatureFilter::new([self.mean], Noise::from_deviations([self.deviation])?)?;
            filter.update(&[1.0], expected, &Noise::from_deviations([noise])?)?;
            Ok(Self { mean: filter.mean()[0], deviation: filter.covariance()[0][0].sqrt() })
        };
        // Only a belief or an item that is not finite can fail, and it teaches nothing.
        step().unwrap_or(self)
    }
}
