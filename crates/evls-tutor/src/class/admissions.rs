//! Who may take a test. An account that is newer than it may belong to someone who has seen it.

use super::TestId;
use crate::{Error, LearnerId, LearnerProfile, Result, Tutor};

/// The learners who are kept out of test `?1`.
const KEPT_OUT: &str = "SELECT l.id FROM learners l, tests t
    WHERE t.id = ?1 AND l.id > newest_learner AND NOT is_teacher
    AND NOT EXISTS (SELECT 1 FROM admissions WHERE test = t.id AND learner = l.id)
    AND NOT EXISTS (SELECT 1 FROM test_answers WHERE test = t.id AND learner = l.id)";

impl Tutor {
    /// Whether a learner was in the class when a test was published, or has been admitted to it since.
    pub fn is_admitted(&self, id: LearnerId, test: TestId) -> Result<bool> {
        let sql = format!("{KEPT_OUT} AND l.id = ?2");
        Ok(self.value::<LearnerId>(&sql, (test, id))?.is_none())
    }

    pub(super) fn require_admission(&self, id: LearnerId, test: TestId) -> Result<()> {
        if self.is_admitted(id, test)? {
            return Ok(());
        }
        Err(Error::refused(
            "your account is newer than this test; ask your teacher to let you take it",
        ))
    }

    /// The learners who joined after a test was published, and have not been admitted to it.
    pub fn latecomers(&self, test: TestId) -> Result<Vec<LearnerProfile>> {
        let sql = format!("{KEPT_OUT} ORDER BY key");
        self.read(|| self.column(&sql, [test])?.into_iter().map(|id| self.learner(id)).collect())
    }

    /// Lets a latecomer take a test.
    pub fn admit(&self, id: LearnerId, test: TestId) -> Result<()> {
        self.write(|| {
            let values = (self.test(test)?.id, self.learner(id)?.id);
            self.run("INSERT OR IGNORE INTO admissions VALUES (?, ?)", values).map(drop)
        })
    }
}
