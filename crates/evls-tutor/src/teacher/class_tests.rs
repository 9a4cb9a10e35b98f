//! Setting tests, and saying who may take them.

use super::{TeacherHandle, TestPlan};
use crate::error::limited;
use crate::exercises::TestQuestion;
use crate::ids::TestId;
use crate::secrets::digest;
use crate::store::Test;
use crate::{LearnerId, LearnerProfile, Result};

const LONGEST_TITLE: usize = 200;

impl TeacherHandle<'_> {
    /// Makes a test that is not yet published. The same plan gives the same test.
    pub fn draft_test(&self, plan: &TestPlan) -> Result<TestId> {
        let title = limited("title", &plan.title, LONGEST_TITLE)?;
        let fingerprint = digest(&format!("{plan:?}"));
        let questions = plan.questions(&*self.dictionary()?)?;
        let store = self.store();
        store.write(|| {
            if let Some(same) = store.find_test(self.class.id, fingerprint)? {
                return Ok(same);
            }
            let test = store.add_test(self.class.id, title, fingerprint)?;
            for (number, question) in questions.iter().enumerate() {
                store.add_test_question(test, number, question)?;
            }
            Ok(test)
        })
    }

    /// One test, published or not.
    pub fn test(&self, test: TestId) -> Result<Test> {
        self.class.test(test)
    }

    /// Every test, published or not, the latest first.
    pub fn tests(&self) -> Result<Vec<Test>> {
        self.store().tests(self.class.id)
    }

    /// A test's questions with their solutions.
    pub fn test_questions(&self, test: TestId) -> Result<Vec<TestQuestion>> {
        self.store().test_questions(self.test(test)?.id)
    }

    /// Lets the class take a test. Whoever joins later must be [admitted](TeacherHandle::admit).
    pub fn publish_test(&self, test: TestId) -> Result<()> {
        self.store().publish_test(self.test(test)?.id)
    }

    /// Takes no more papers, and shows the solutions to those who handed one in.
    pub fn close_test(&self, test: TestId) -> Result<()> {
        self.store().close_test(self.test(test)?.id)
    }

    /// Deletes a test and its papers.
    pub fn delete_test(&self, test: TestId) -> Result<()> {
        self.store().delete_test(self.class.id, test)
    }

    /// The learners who joined after a test was published, and have not been admitted to it.
    pub fn latecomers(&self, test: TestId) -> Result<Vec<LearnerProfile>> {
        self.store().read(|| {
            let late = self.store().latecomers(self.test(test)?.id)?;
            late.into_iter().map(|id| self.class.member(id)).collect()
        })
    }

    /// Lets a latecomer take a test.
    pub fn admit(&self, id: LearnerId, test: TestId) -> Result<()> {
        self.store().write(|| self.store().admit(self.test(test)?.id, self.class.member(id)?.id))
    }
}
