//! Tests that were handed in.

use super::{Task, TestId, TestQuestion};
use crate::assess::{Mark, Marker};
use crate::knowledge::Outcome;
use crate::{Error, LearnerId, Reply, Result, Tutor};

/// One answer of a [`Paper`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MarkedAnswer {
    /// The question.
    pub question: TestQuestion,
    /// What the learner answered, or nothing.
    pub reply: String,
    /// The mark: a teacher's, or else the automatic one.
    pub mark: Mark,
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
    /// The share of the points. Every question has ten.
    pub percent: u8,
    /// An answer for each question.
    pub answers: Vec<MarkedAnswer>,
}

impl Tutor {
    /// Marks and stores a learner's replies, in the order of the questions. Only the first paper counts.
    pub fn hand_in(&self, id: LearnerId, test: TestId, replies: &[Reply]) -> Result<()> {
        let (questions, mut marked) =
            (self.test_questions(self.test_tasks(test)?.0.id)?, Vec::new());
        for (question, reply) in
            questions.iter().zip(replies.iter().chain(std::iter::repeat(&Reply::DontKnow)))
        {
            marked.push(match &question.task {
                Task::Exercise(exercise) => {
                    let written = reply.written(&exercise.options)?;
                    (10.0 * f64::from(self.is_solution(&written, &question.solution)), written)
                }
                Task::Translation(_) => {
                    let written = reply.written(&[])?;
                    (Marker::english().mark(&written, &question.solution)?.points(), written)
                }
            });
        }
        self.write(|| {
            if self.paper(id, test)?.is_some() {
                return Ok(());
            }
            if self.test(test)?.is_closed {
                return Err(Error::refused(
                    "the teacher has closed this test; ask them what to do",
                ));
            }
            let words: Vec<Option<String>> = self
                .column("SELECT word FROM test_questions WHERE test = ? ORDER BY number", [test])?;
            for (number, ((mark, written), word)) in marked.iter().zip(words).enumerate() {
                self.run(
                    "INSERT INTO test_answers VALUES (?, ?, ?, ?, ?, NULL)",
                    (test, id, number, written, mark),
                )?;
                word.iter().try_for_each(|word| {
                    self.observe(
                        id,
                        word,
                        if *mark > 0.0 { Outcome::Chosen } else { Outcome::Missed },
                    )
                })?;
            }
            Ok(())
        })
    }

    /// A learner's paper as they may see it. Its answers are left out until the test is closed, or
    /// whoever finished first could pass the solutions on.
    pub fn own_paper(&self, id: LearnerId, test: TestId) -> Result<Option<Paper>> {
        let is_closed = self.test(test)?.is_closed;
        Ok(self
            .paper(id, test)?
            .map(|paper| if is_closed { paper } else { Paper { answers: Vec::new(), ..paper } }))
    }

    /// A learner's paper with the solutions, for a teacher.
    pub fn paper(&self, id: LearnerId, test: TestId) -> Result<Option<Paper>> {
        let sql = "SELECT reply, coalesce(overridden, mark), overridden IS NOT NULL FROM test_answers WHERE test = ? AND learner = ? ORDER BY number";
        let rows = self.all(sql, (test, id))?;
        if rows.is_empty() {
            return Ok(None);
        }
        let answer = |(question, (reply, mark, is_overridden))| MarkedAnswer {
            question,
            reply,
            mark: Mark::new(mark),
            is_overridden,
        };
        let answers: Vec<_> =
            self.test_questions(test)?.into_iter().zip(rows).map(answer).collect();
        let percent = (10.0 * answers.iter().map(|answer| answer.mark.points()).sum::<f64>()
            / answers.len() as f64)
            .round() as u8;
        Ok(Some(Paper { learner: id, name: self.learner(id)?.name, percent, answers }))
    }

    /// Every paper of a test, by name.
    pub fn papers(&self, test: TestId) -> Result<Vec<Paper>> {
        let sql = "SELECT learner FROM test_answers JOIN learners ON id = learner WHERE test = ? AND number = 0 ORDER BY key";
        self.read(|| {
            self.column(sql, [test])?
                .into_iter()
                .filter_map(|id| self.paper(id, test).transpose())
                .collect()
        })
    }

    /// Sets a teacher's mark, from 0 to 10, for the question at this place. `None` goes back to the automatic one.
    pub fn override_mark(
        &self,
        id: LearnerId,
        test: TestId,
        question: u32,
        points: Option<f64>,
    ) -> Result<()> {
        if points.is_some_and(|points| !(0.0..=10.0).contains(&points)) {
            return Err(Error::refused("a mark is from 0 to 10; type it again"));
        }
        let sql =
            "UPDATE test_answers SET overridden = ? WHERE test = ? AND learner = ? AND number = ?";
        if self.run(sql, (points, test, id, question))? == 0 {
            Err(Error::missing("such answer"))
        } else {
            Ok(())
        }
    }
}
