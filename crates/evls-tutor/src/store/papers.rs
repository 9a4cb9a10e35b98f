//! The answers that were handed in to tests, with their marks.

use super::Store;
use super::rows::row;
use crate::Result;
use crate::ids::{LearnerId, TestId};

/// A reply as it is marked on arrival.
pub struct AutomaticMark {
    pub reply: String,
    pub points: f64,
    /// Whether the points wait for a teacher to accept them.
    pub is_suggestion: bool,
}

row! {
    pub struct AnswerRow {
        pub reply: String,
        /// The points that count.
        pub points: f64,
        /// The suggested points, while the answer waits for a teacher.
        pub suggestion: Option<f64>,
        pub is_overridden: bool,
    }
}

impl Store {
    pub fn add_test_answer(
        &self,
        test: TestId,
        id: LearnerId,
        number: usize,
        mark: &AutomaticMark,
    ) -> Result<()> {
        let sql = "INSERT INTO test_answers (test, learner, number, reply, mark, is_suggestion)
            VALUES (?, ?, ?, ?, ?, ?)";
        self.run(sql, (test.0, id.0, number, &mark.reply, mark.points, mark.is_suggestion))
    }

    /// A learner's answers, in the order of the questions.
    pub fn test_answers(&self, test: TestId, id: LearnerId) -> Result<Vec<AnswerRow>> {
        let sql = "SELECT reply, points, iif(is_waiting, mark, NULL) AS suggestion,
            overridden IS NOT NULL AS is_overridden
            FROM marked_answers WHERE test = ? AND learner = ? ORDER BY number";
        self.all(sql, (test.0, id.0))
    }

    /// Who has handed in a test, by name.
    pub fn test_takers(&self, test: TestId) -> Result<Vec<LearnerId>> {
        let sql = "SELECT learner FROM test_answers JOIN learners ON id = learner
            WHERE test = ? AND number = 0 ORDER BY key";
        self.column(sql, [test.0])
    }

    /// Sets or removes a teacher's mark, and tells whether there is such an answer.
    pub fn override_mark(
        &self,
        test: TestId,
        id: LearnerId,
        number: u32,
        points: Option<f64>,
    ) -> Result<bool> {
        let sql =
            "UPDATE test_answers SET overridden = ? WHERE test = ? AND learner = ? AND number = ?";
        self.changes(sql, (points, test.0, id.0, number))
    }
}
