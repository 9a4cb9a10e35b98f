//! Why a word is recommended.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why a word is recommended. Its `Display` is a sentence for the learner.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Motive {
    /// The teacher chose it for the class.
    Teacher,
    /// It is in the text that the learner wants to read next.
    Text {
        /// The text's title.
        title: String,
        /// How often the text has it.
        count: u32,
    },
    /// It matters in this field.
    Field(String),
    /// Learners with like answers know it.
    Peers,
    /// It is near in meaning to this word of the learner's.
    Similar(String),
    /// It comes near this word of the learner's in the corpus.
    GoesWith(String),
    /// It is common, and at the edge of what the learner knows.
    Level,
}

impl fmt::Display for Motive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Teacher => write!(f, "Your teacher recommends it."),
            Self::Text { title, count: 1 } => write!(f, "It is in “{title}”."),
            Self::Text { title, count } => write!(f, "It is in “{title}” {count} times."),
            Self::Field(field) if field.is_empty() => {
                write!(f, "It matters in the texts of your class.")
            }
            Self::Field(field) => write!(f, "It matters in {field}."),
            Self::Peers => write!(f, "Learners like you know it."),
            Self::Similar(word) => write!(f, "It is related to “{word}”, which you are learning."),
            Self::GoesWith(word) => {
                write!(f, "It often goes with “{word}”, which you are learning.")
            }
            Self::Level => write!(f, "It is a common word at your level."),
        }
    }
}
