use evls::{Cefr, Grade};

use crate::knowledge::Ability;
use crate::{LearnerId, Result, Tutor};

/// A value with its 90% interval.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Estimate<T> {
    /// The likeliest value.
    pub value: T,
    /// The low end.
    pub low: T,
    /// The high end.
    pub high: T,
}

/// Where a learner stands. The intervals cover the doubt about their ability, and not that about the grades.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The level of their vocabulary.
    pub cefr: Estimate<Cefr>,
    /// How many of the lexicon's rated single words they know, to the nearest 50.
    pub vocabulary: Estimate<u32>,
}

impl Tutor {
    /// A learner's level and vocabulary size.
    pub fn standing(&self, id: LearnerId) -> Result<Standing> {
        Ok(self.standing_at(self.learner(id)?.ability))
    }

    pub(crate) fn standing_at(&self, ability: Ability) -> Standing {
        let size = |ability: Ability| {
            let known = self.catalogue.lemmas_by_grade().iter().zip(0..).map(|(count, grade)| {
                count * ability.chance(Grade::from_thousandths(grade as u16).into())
            });
            (known.sum::<f64>() / 50.0).round() as u32 * 50
        };
        let ([low, high], middle) = (ability.interval(), Ability { deviation: 0.0, ..ability });
        Standing {
            cefr: Estimate { value: middle.cefr(), low: low.cefr(), high: high.cefr() },
            vocabulary: Estimate { value: size(middle), low: size(low), high: size(high) },
        }
    }
}
