//! Reading and marking the papers of a test.

use super::TeacherHandle;
use crate::classroom::Paper;
use crate::ids::TestId;
use crate::{Error, LearnerId, Result};

impl TeacherHandle<'_> {
    /// A learner's paper, with the solutions and the suggested marks.
    pub fn paper(&self, id: LearnerId, test: TestId) -> Result<Option<Paper>> {
        self.class.paper(id, &self.test(test)?)
    }

    /// Every paper of a test, by name.
    pub fn papers(&self, test: TestId) -> Result<Vec<Paper>> {
        self.store().read(|| {
            let test = self.test(test)?;
            let mut papers = Vec::new();
            for id in self.store().test_takers(test.id)? {
                papers.extend(self.class.paper(id, &test)?);
            }
            Ok(papers)
        })
    }

    /// Sets marks from 0 to 10 on one paper, each for the question at its place. `None` takes a
    /// teacher's mark back. If one is wrong, none is set.
    pub fn override_marks(
        &self,
        id: LearnerId,
        test: TestId,
        marks: &[(u32, Option<f64>)],
    ) -> Result<()> {
        self.store().write(|| {
            let test = self.test(test)?;
            for &(question, points) in marks {
                if points.is_some_and(|points| !(0.0..=10.0).contains(&points)) {
                    return Err(Error::refused("a mark is from 0 to 10; type it again"));
                }
                if !self.store().override_mark(test.id, id, question, points)? {
                    return Err(Error::missing("such answer"));
                }
            }
            Ok(())
        })
    }
}
