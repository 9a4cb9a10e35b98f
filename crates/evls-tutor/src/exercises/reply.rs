//! What a learner answers, and whether it is right.

use evls::nlp::normalize;

use crate::{Dictionary, Error, Result};

/// A typed reply is cut at this many characters.
const LONGEST_REPLY: usize = 1500;

/// What a learner answers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// The option at this place, from 0.
    Option(usize),
    /// What they typed.
    Text(String),
    /// That they do not know.
    DontKnow,
}

impl Reply {
    /// The reply in words. Not knowing is empty.
    pub(crate) fn written(&self, options: &[String]) -> Result<String> {
        match self {
            Self::Option(at) => options
                .get(*at)
                .cloned()
                .ok_or_else(|| Error::refused("that is not one of the options; choose one")),
            Self::Text(text) => Ok(text.trim().chars().take(LONGEST_REPLY).collect()),
            Self::DontKnow => Ok(String::new()),
        }
    }
}

impl Dictionary {
    /// Whether a reply is the solution. Letter case, hyphens and another accepted spelling pass.
    pub(crate) fn is_solution(&self, reply: &str, solution: &str) -> bool {
        let letters = |text: &str| normalize(text).replace([' ', '-', '.'], "");
        let senses = |word: &str| -> Vec<_> {
            self.homographs(&normalize(word))
                .into_iter()
                .map(|entry| self.headword_of(entry).sense)
                .collect()
        };
        let solution_senses = senses(solution);
        letters(reply) == letters(solution)
            || senses(reply).iter().any(|sense| solution_senses.contains(sense))
    }
}
