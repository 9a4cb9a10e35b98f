//! A word as a test item, and what a learner can show of it.

use evls::Grade;

use super::logistic;

/// The width of the six CEFR levels on the scale of ability.
pub const SCALE: f64 = 9.0;
/// How far a word's true difficulty is taken to stray from its grade.
pub const GRADE_DEVIATION: f64 = 1.2;
/// The chance of a right choice among four without knowing the word. Some say that they do not know.
const GUESS: f64 = 0.2;
/// The chance of a wrong choice in spite of knowing it.
const SLIP: f64 = 0.04;

/// A word, as the model sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Item {
    /// The ability at which half the learners know it.
    pub difficulty: f64,
    /// How sharply it parts those above from those below.
    pub slope: f64,
}

/// The grader's word for it, before any learner has answered.
impl From<Grade> for Item {
    fn from(grade: Grade) -> Self {
        Self { difficulty: (grade.score() - 0.5) * SCALE, slope: 1.0 }
    }
}

/// What a learner showed on first meeting a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// They do not know it.
    Unknown,
    /// They know it.
    Known,
    /// They chose a wrong option, or none.
    Missed,
    /// They chose the right option, perhaps by luck.
    Chosen,
}

impl Outcome {
    pub(crate) const ALL: [Self; 4] = [Self::Unknown, Self::Known, Self::Missed, Self::Chosen];

    pub(crate) fn of_choice(is_correct: bool) -> Self {
        if is_correct { Self::Chosen } else { Self::Missed }
    }

    /// The chance of this outcome, given the chance that the word is `known`.
    #[inline]
    pub fn likelihood(self, known: f64) -> f64 {
        let chosen = GUESS + (1.0 - GUESS - SLIP) * known;
        let reported = 0.001 + 0.998 * known;
        match self {
            Self::Unknown => 1.0 - reported,
            Self::Known => reported,
            Self::Missed => 1.0 - chosen,
            Self::Chosen => chosen,
        }
    }

    /// The chance that the word is known after this outcome.
    pub fn known_after(self, before: f64) -> f64 {
        match self {
            // What learners say of themselves counts, however unlikely it was.
            Self::Unknown => 0.02,
            Self::Known => 0.98,
            _ => before * self.likelihood(1.0) / self.likelihood(before),
        }
    }
}

impl Item {
    /// The chance that a learner of exactly this ability knows the word.
    #[inline]
    pub fn chance(self, ability: f64) -> f64 {
        logistic(self.slope * (ability - self.difficulty))
    }
}
