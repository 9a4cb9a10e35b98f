//! Tests that were handed in.

use super::{Task, TestId, TestQuestion};
use crate::assess::{Mark, Marker, is_exact};
use crate::{Error, LearnerId, Reply, Result, Tutor};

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

/// A reply as it is marked on arrival.
struct AutomaticMark {
    reply: String,
    points: f64,
    is_suggestion: bool,
}

impl Tutor {
    fn mark_automatically(&self, question: &TestQuestion, reply: &Reply) -> Result<AutomaticMark> {
        let sure = |reply, is_right| AutomaticMark {
            reply,
            points: if is_right { 10.0 } else { 0.0 },
            is_suggestion: false,
        };
        if let Task::Exercise(exercise) = &question.task {
            let reply = reply.written(&exercise.options)?;
            let is_right = self.is_solution(&reply, &question.solution);
            return Ok(sure(reply, is_right));
        }
        let reply = reply.written(&[])?;
        let is_right = is_exact(&reply, &question.solution);
        if is_right || reply.is_empty() {
            return Ok(sure(reply, is_right));
        }
        let points = Marker::english().mark(&reply, &question.solution)?.points();
        Ok(AutomaticMark { reply, points, is_suggestion: true })
    }

    /// Marks and stores a learner's replies, in the order of the questions. Only the first paper
    /// counts. A translation that differs from its reference waits for a teacher.
    pub fn hand_in(&self, id: LearnerId, test: TestId, replies: &[Reply]) -> Result<()> {
        self.test_tasks(id, test)?;
        let mut marks = Vec::new();
        for (number, question) in self.test_questions(test)?.iter().enumerate() {
            let reply = replies.get(number).unwrap_or(&Reply::DontKnow);
            marks.push(self.mark_automatically(question, reply)?);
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
            for (number, (mark, word)) in marks.iter().zip(words).enumerate() {
                self.run(
                    "INSERT INTO test_answers (test, learner, number, reply, mark, is_suggestion) VALUES (?, ?, ?, ?, ?, ?)",
                    (test, id, number, &mark.reply, mark.points, mark.is_suggestion),
                )?;
                if let Some(word) = word {
                    self.observe(id, &word, mark.points > 0.0)?;
                }
            }
            Ok(())
        })
    }

    /// A learner's paper as they may see it. Its answers are left out until the test is closed, or
    /// whoever finished first could pass the solutions on.
    pub fn own_paper(&self, id: LearnerId, test: TestId) -> Result<Option<Paper>> {
        let Some(mut paper) = self.paper(id, test)? else { return Ok(None) };
        if !self.test(test)?.is_closed {
            paper.answers.clear();
        }
        for answer in &mut paper.answers {
            answer.suggestion = None;
        }
        Ok(Some(paper))
    }

    /// A learner's paper with the solutions, for a teacher.
    pub fn paper(&self, id: LearnerId, test: TestId) -> Result<Option<Paper>> {
        let sql =
            "SELECT reply, points, is_waiting, iif(is_waiting, mark, NULL), overridden IS NOT NULL
            FROM marked_answers WHERE test = ? AND learner = ? ORDER BY number";
        let rows = self.all(sql, (test, id))?;
        if rows.is_empty() {
            return Ok(None);
        }
        let mut answers = Vec::new();
        for (question, row) in self.test_questions(test)?.into_iter().zip(rows) {
            let (reply, points, is_waiting, suggestion, is_overridden): (_, _, _, Option<f64>, _) =
                row;
            let (mark, suggestion) = (Mark::new(points), suggestion.map(Mark::new));
            answers.push(MarkedAnswer {
                question,
                reply,
                mark,
                is_waiting,
                suggestion,
                is_overridden,
            });
        }
        let points: f64 = answers.iter().map(|answer| answer.mark.points()).sum();
        Ok(Some(Paper {
            learner: id,
            name: self.learner(id)?.name,
            percent: (10.0 * points / answers.len() as f64).round() as u8,
            waiting: answers.iter().filter(|answer| answer.is_waiting).count(),
            answers,
        }))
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

    /// Sets several marks of one paper, each as [`Tutor::override_mark`] does. If one is wrong, none is set.
    pub fn override_marks(
        &self,
        id: LearnerId,
        test: TestId,
        marks: &[(u32, Option<f64>)],
    ) -> Result<()> {
        self.write(|| {
            for &(question, points) in marks {
                self.override_mark(id, test, question, points)?;
            }
            Ok(())
        })
    }

    /// Sets a teacher's mark, from 0 to 10, for the question at this place. `None` takes it back.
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
