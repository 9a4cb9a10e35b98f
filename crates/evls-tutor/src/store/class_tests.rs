//! The tests that teachers set, and who may take them.

use evls::SenseKey;
use evls::nlp::normalize;

use super::Store;
use super::rows::{Json, row};
use crate::Result;
use crate::exercises::{Task, TestQuestion};
use crate::ids::{ClassId, LearnerId, TestId};

row! {
    /// A test, in a list.
    #[derive(Debug, Clone, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Test {
        /// Its number.
        pub id: TestId,
        /// Its title.
        pub title: String,
        /// Whether learners can take it.
        pub is_published: bool,
        /// Whether it takes no more papers. Only then are its solutions shown to learners.
        pub is_closed: bool,
        /// The number of its questions.
        pub questions: usize,
        /// How many have handed it in.
        pub papers: usize,
        /// How many of those papers wait for a teacher's marks.
        pub waiting: usize,
    }
}

row! {
    struct TestQuestionRow {
        task: Json<Task>,
        solution: String,
        sense: Option<SenseKey>,
    }
}

/// The tests of class `?1`.
const TESTS: &str = "SELECT id, title, published IS NOT NULL AS is_published,
    closed IS NOT NULL AS is_closed,
        (SELECT count(*) FROM test_questions WHERE test = id) AS questions,
        (SELECT count(*) FROM test_answers WHERE test = id AND number = 0) AS papers,
        (SELECT count(DISTINCT learner) FROM marked_answers
        WHERE test = id AND is_waiting) AS waiting
    FROM tests WHERE class = ?1";

/// The learners who joined after test `?1` was published, and have not been let in.
const LATECOMERS: &str =
    "SELECT l.id FROM tests t JOIN memberships m USING (class) JOIN learners l ON l.id = m.learner
    WHERE t.id = ?1 AND l.id > newest_learner AND NOT is_teacher
    AND NOT EXISTS (SELECT 1 FROM admissions WHERE test = t.id AND learner = l.id)
    AND NOT EXISTS (SELECT 1 FROM test_answers WHERE test = t.id AND learner = l.id)";

impl Store {
    /// The test that was made from the plan with this digest.
    pub fn find_test(&self, class: ClassId, plan: [u8; 32]) -> Result<Option<TestId>> {
        self.value("SELECT id FROM tests WHERE class = ? AND plan = ?", (class.0, plan))
    }

    pub fn add_test(&self, class: ClassId, title: &str, plan: [u8; 32]) -> Result<TestId> {
        self.insert(
            "INSERT INTO tests (class, title, plan) VALUES (?, ?, ?)",
            (class.0, title, plan),
        )
        .map(TestId)
    }

    pub fn add_test_question(
        &self,
        test: TestId,
        number: usize,
        question: &TestQuestion,
    ) -> Result<()> {
        let sql = "INSERT INTO test_questions (test, number, task, solution, sense, word)
            VALUES (?, ?, ?, ?, ?, ?)";
        let sense = question.sense.as_ref().map(SenseKey::to_string);
        let word = question.sense.as_ref().map(|key| normalize(key.lemma()));
        self.run(sql, (test.0, number, Json(&question.task), &question.solution, sense, word))
    }

    pub fn test(&self, class: ClassId, test: TestId) -> Result<Option<Test>> {
        self.one(&format!("{TESTS} AND id = ?2"), (class.0, test.0))
    }

    /// A class's tests, the latest first.
    pub fn tests(&self, class: ClassId) -> Result<Vec<Test>> {
        self.all(&format!("{TESTS} ORDER BY id DESC"), [class.0])
    }

    pub fn test_questions(&self, test: TestId) -> Result<Vec<TestQuestion>> {
        let rows = self.all(
            "SELECT task, solution, sense FROM test_questions WHERE test = ? ORDER BY number",
            [test.0],
        )?;
        let question = |TestQuestionRow { task: Json(task), solution, sense }| TestQuestion {
            task,
            solution,
            sense,
        };
        Ok(rows.into_iter().map(question).collect())
    }

    pub fn publish_test(&self, test: TestId) -> Result<()> {
        let sql = "UPDATE tests SET published = ?, newest_learner = (SELECT coalesce(max(id), 0)
            FROM learners)
            WHERE id = ? AND published IS NULL";
        self.run(sql, (self.now(), test.0))
    }

    pub fn close_test(&self, test: TestId) -> Result<()> {
        self.run(
            "UPDATE tests SET closed = coalesce(closed, ?) WHERE id = ? AND published IS NOT NULL",
            (self.now(), test.0),
        )
    }

    pub fn delete_test(&self, class: ClassId, test: TestId) -> Result<()> {
        self.run("DELETE FROM tests WHERE class = ? AND id = ?", (class.0, test.0))
    }

    /// By name.
    pub fn latecomers(&self, test: TestId) -> Result<Vec<LearnerId>> {
        self.column(&format!("{LATECOMERS} ORDER BY key"), [test.0])
    }

    pub fn is_latecomer(&self, test: TestId, id: LearnerId) -> Result<bool> {
        self.finds(&format!("{LATECOMERS} AND l.id = ?2"), (test.0, id.0))
    }

    pub fn admit(&self, test: TestId, id: LearnerId) -> Result<()> {
        self.run("INSERT OR IGNORE INTO admissions VALUES (?, ?)", (test.0, id.0))
    }
}
