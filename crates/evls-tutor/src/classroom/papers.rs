//! Tests that were handed in, with all their marks and solutions.

use super::Classroom;
use crate::assess::Mark;
use crate::exercises::TestQuestion;
use crate::ids::TestId;
use crate::store::Test;
use crate::{Error, LearnerId, Result};

/// One answer of a [`Paper`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MarkedAnswer {
    /// The question.
    pub question: TestQuestion,
    /// What the learner answered, or nothing.
    pub reply: String,
    /// The mark that counts: a teacher's, or else an automatic one that is sure. It is 0 while the answer waits.
    pub mark: Mark,
    /// Whether it is a translation that a teacher has yet to mark.
    pub is_waiting: bool,
    /// The marker's guess for such an answer. Only a teacher is given it.
    pub suggestion: Option<Mark>,
    /// Whether a teacher set it.
    pub is_overridden: bool,
}

/// A learner's answers to a test.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Paper {
    /// The learner.
    pub learner: LearnerId,
    /// Their name.
    pub name: String,
    /// The share of the points so far. Every question has ten.
    pub percent: u8,
    /// How many of its answers wait for a teacher, and have earned nothing yet.
    pub waiting: usize,
    /// An answer for each question.
    pub answers: Vec<MarkedAnswer>,
}

impl Classroom<'_> {
    pub fn test(&self, test: TestId) -> Result<Test> {
        self.store.test(self.id, test)?.ok_or_else(|| Error::missing("such test"))
    }

    pub fn paper(&self, id: LearnerId, test: &Test) -> Result<Option<Paper>> {
        let rows = self.store.test_answers(test.id, id)?;
        if rows.is_empty() {
            return Ok(None);
        }
        let mut answers = Vec::new();
        for (question, row) in self.store.test_questions(test.id)?.into_iter().zip(rows) {
            answers.push(MarkedAnswer {
                question,
                reply: row.reply,
                mark: Mark::new(row.points),
                is_waiting: row.suggestion.is_some(),
                suggestion: row.suggestion.map(Mark::new),
                is_overridden: row.is_overridden,
            });
        }
        let points: f64 = answers.iter().map(|answer| answer.mark.points()).sum();
        Ok(Some(Paper {
            learner: id,
            name: self.member(id)?.name,
            percent: (10.0 * points / answers.len() as f64).round() as u8,
            waiting: answers.iter().filter(|answer| answer.is_waiting).count(),
            answers,
        }))
    }
}
