//! Learning styles: clusters of how learners study. They set the pace, and claim nothing about minds.

use crate::ExerciseKind;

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
        match self {
            Self::Steady => "steady",
            Self::Brisk => "brisk",
            Self::Careful => "careful",
            Self::Occasional => "occasional",
        }
    }

    /// The new words of a day.
    pub fn daily_words(self) -> usize {
        match self {
            Self::Steady => 10,
            Self::Brisk => 15,
            Self::Careful => 6,
            Self::Occasional => 8,
        }
    }

    /// How often each kind of exercise is set in reviews, as a share.
    pub fn share(self, kind: ExerciseKind) -> f64 {
        let [meaning, cloze, spelling, synonym] = match self {
            Self::Steady => [0.3, 0.3, 0.2, 0.2],
            Self::Brisk => [0.1, 0.3, 0.35, 0.25],
            Self::Careful => [0.5, 0.3, 0.1, 0.1],
            Self::Occasional => [0.45, 0.35, 0.1, 0.1],
        };
        match kind {
            ExerciseKind::Meaning => meaning,
            ExerciseKind::Cloze => cloze,
            ExerciseKind::Spelling => spelling,
            ExerciseKind::Synonym => synonym,
        }
    }
}
