//! The tests that a teacher sets.

use evls::Cefr;
use evls::core::seeded;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Paper;
use super::secrets::digest;
use crate::error::limited;
use crate::store::{Json, id};
use crate::{Error, Exercise, ExerciseKind, LearnerId, Result, Tutor};

const MOST_QUESTIONS: usize = 100;

id! {
    /// The number of a test.
    TestId
}

/// What a test is to be made of.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TestPlan {
    /// Its title.
    pub title: String,
    /// Words to ask about.
    pub words: Vec<String>,
    /// A level, and how many of its commoner words to draw and ask about too.
    pub drawn: Option<(Cefr, usize)>,
    /// Sentences in the learners' language, each with a good English translation.
    pub translations: Vec<(String, String)>,
    /// Tells a plan that is meant to be made again from one that was sent twice.
    pub serial: u64,
}

/// What one question of a test asks. It does not hold the solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// A vocabulary exercise.
    Exercise(Exercise),
    /// To translate this into English.
    Translation(String),
}

/// A question with its solution.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestQuestion {
    /// What is asked.
    pub task: Task,
    /// The right answer, or the reference translation.
    pub solution: String,
}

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

impl Tutor {
    /// Makes a test that is not yet published. The same plan gives the same test.
    pub fn draft_test(&self, plan: &TestPlan) -> Result<TestId> {
        let (title, fingerprint) =
            (limited("title", &plan.title, 200)?, digest(&format!("{plan:?}")));
        let questions = self.compose(plan)?;
        self.write(|| {
            if let Some(same) = self.value("SELECT id FROM tests WHERE plan = ?", [fingerprint])? {
                return Ok(same);
            }
            let test = TestId(
                self.insert("INSERT INTO tests (title, plan) VALUES (?, ?)", (title, fingerprint))?,
            );
            for (number, (TestQuestion { task, solution }, word)) in questions.iter().enumerate() {
                self.run(
                    "INSERT INTO test_questions VALUES (?, ?, ?, ?, ?)",
                    (test, number, Json(task), solution, word),
                )?;
            }
            Ok(test)
        })
    }

    fn compose(&self, plan: &TestPlan) -> Result<Vec<(TestQuestion, Option<String>)>> {
        let drawn = plan.drawn.map_or(0, |(_, count)| count);
        if !(1..=MOST_QUESTIONS)
            .contains(&drawn.saturating_add(plan.words.len() + plan.translations.len()))
        {
            return Err(Error::refused(
                "a test has from 1 to 100 questions; change the words or the translations",
            ));
        }
        let mut rng = seeded(u64::from_le_bytes(super::secrets::random()?));
        let mut words: Vec<_> =
            plan.words.iter().map(|word| self.word_to_study(word, None)).collect::<Result<_>>()?;
        let mut seen = std::collections::HashSet::new();
        words.retain(|entry| seen.insert(entry.word.clone()));
        if let Some((level, count)) = plan.drawn {
            let is_free = |word: &str| words.iter().all(|own| own.word != word);
            let mut pool: Vec<_> = self
                .catalogue
                .all()
                .iter()
                .filter(|one| one.grade.cefr() == level && is_free(&one.word))
                .collect();
            pool.sort_by(|a, b| b.frequency.total_cmp(&a.frequency));
            pool.truncate(600);
            for one in pool.choose_multiple(&mut rng, count) {
                words.push(self.word(&one.word, None)?);
            }
        }
        let mut questions = Vec::new();
        for (word, kind) in words.into_iter().zip(ExerciseKind::ALL.into_iter().cycle()) {
            let (exercise, solution) = self.catalogue.any_exercise(kind, &word, None, &mut rng);
            questions
                .push((TestQuestion { task: Task::Exercise(exercise), solution }, Some(word.word)));
        }
        for (source, reference) in &plan.translations {
            let task =
                Task::Translation(limited("sentence to translate", source, 1000)?.to_owned());
            questions.push((
                TestQuestion {
                    task,
                    solution: limited("English translation", reference, 1000)?.to_owned(),
                },
                None,
            ));
        }
        Ok(questions)
    }

    /// Lets the class take a test. Whoever joins later must be [admitted](Tutor::admit).
    pub fn publish_test(&self, test: TestId) -> Result<()> {
        self.run(
            "UPDATE tests SET published = ?, newest_learner = (SELECT coalesce(max(id), 0) FROM learners)
            WHERE id = ? AND published IS NULL",
            (self.now(), self.test(test)?.id),
        )
        .map(drop)
    }

    /// Takes no more papers, and shows the solutions to those who handed one in.
    pub fn close_test(&self, test: TestId) -> Result<()> {
        self.run(
            "UPDATE tests SET closed = coalesce(closed, ?) WHERE id = ? AND published IS NOT NULL",
            (self.now(), test),
        )
        .map(drop)
    }

    /// Deletes a test and its papers.
    pub fn delete_test(&self, test: TestId) -> Result<()> {
        self.run("DELETE FROM tests WHERE id = ?", [test]).map(drop)
    }

    /// One test, published or not.
    pub fn test(&self, id: TestId) -> Result<Test> {
        let sql = "SELECT title, published IS NOT NULL, closed IS NOT NULL, (SELECT count(*) FROM test_questions WHERE test = id),
            (SELECT count(*) FROM test_answers WHERE test = id AND number = 0),
            (SELECT count(DISTINCT learner) FROM marked_answers WHERE test = id AND is_waiting) FROM tests WHERE id = ?";
        let (title, is_published, is_closed, questions, papers, waiting) =
            self.one(sql, [id])?.ok_or_else(|| Error::missing("such test"))?;
        Ok(Test { id, title, is_published, is_closed, questions, papers, waiting })
    }

    /// Every test, published or not, the latest first.
    pub fn tests(&self) -> Result<Vec<Test>> {
        self.read(|| {
            self.column("SELECT id FROM tests ORDER BY id DESC", [])?
                .into_iter()
                .map(|id| self.test(id))
                .collect()
        })
    }

    /// The published tests, each with the learner's [own paper](Tutor::own_paper) if they have handed it in.
    pub fn tests_for(&self, id: LearnerId) -> Result<Vec<(Test, Option<Paper>)>> {
        let mut all = Vec::new();
        for test in self.tests()?.into_iter().filter(|test| test.is_published) {
            let paper = self.own_paper(id, test.id)?;
            all.push((test, paper));
        }
        Ok(all)
    }

    /// A test's questions with their solutions.
    pub fn test_questions(&self, test: TestId) -> Result<Vec<TestQuestion>> {
        let rows = self.all(
            "SELECT task, solution FROM test_questions WHERE test = ? ORDER BY number",
            [test],
        )?;
        Ok(rows.into_iter().map(|(Json(task), solution)| TestQuestion { task, solution }).collect())
    }

    /// A published test, as a learner who is to take it may see it.
    pub fn test_tasks(&self, id: LearnerId, test: TestId) -> Result<(Test, Vec<Task>)> {
        let test = self.test(test)?;
        if !test.is_published {
            return Err(Error::missing("such test"));
        }
        self.require_admission(id, test.id)?;
        let tasks =
            self.test_questions(test.id)?.into_iter().map(|question| question.task).collect();
        Ok((test, tasks))
    }
}
