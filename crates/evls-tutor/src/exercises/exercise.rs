//! What a learner is asked.

use evls::SenseKey;
use serde::{Deserialize, Serialize};

/// A way to ask about a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExerciseKind {
    /// Choose what it means.
    Meaning,
    /// Choose it for the gap in a sentence.
    Cloze,
    /// Type it, from its meaning and its first letter.
    Spelling,
    /// Choose a word that means about the same.
    Synonym,
}

impl ExerciseKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Meaning, Self::Cloze, Self::Spelling, Self::Synonym];

    /// What the learner is to do.
    pub fn instruction(self) -> &'static str {
        match self {
            Self::Meaning => "What does this mean?",
            Self::Cloze => "Which word fills the gap? Its form may change.",
            Self::Spelling => "Type the word that means this.",
            Self::Synonym => "Which word means about the same?",
        }
    }
}

/// What a learner is shown. It does not hold the solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exercise {
    /// Its kind.
    pub kind: ExerciseKind,
    /// The word, the sentence or the meaning that is asked about.
    pub prompt: String,
    /// The part of speech, with the meaning if there is a gap; or the first letter and the length.
    pub hint: String,
    /// What to choose from. If there are no options, the answer is typed.
    pub options: Vec<String>,
}

/// What one question of a test asks. It does not hold the solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// A vocabulary exercise.
    Exercise(Exercise),
    /// To translate this into English.
    Translation(String),
}

/// A question of a test, with its solution.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestQuestion {
    /// What is asked.
    pub task: Task,
    /// The right answer, or the reference translation.
    pub solution: String,
    /// The sense that an exercise asks about.
    pub sense: Option<SenseKey>,
}
