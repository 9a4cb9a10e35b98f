//! Taking the tests that a teacher has published.

use super::LearnerHandle;
use crate::assess::{Marker, is_exact};
use crate::classroom::Paper;
use crate::exercises::{Task, TestQuestion};
use crate::ids::TestId;
use crate::store::{AutomaticMark, Test};
use crate::{Dictionary, Error, Reply, Result};

fn sure_mark(reply: String, is_right: bool) -> AutomaticMark {
    AutomaticMark { reply, points: if is_right { 10.0 } else { 0.0 }, is_suggestion: false }
}

fn mark(dictionary: &Dictionary, question: &TestQuestion, reply: &Reply) -> Result<AutomaticMark> {
    if let Task::Exercise(exercise) = &question.task {
        let reply = reply.written(&exercise.options)?;
        let is_right = dictionary.is_solution(&reply, &question.solution);
        return Ok(sure_mark(reply, is_right));
    }
    let reply = reply.written(&[])?;
    let is_right = is_exact(&reply, &question.solution);
    if is_right || reply.is_empty() {
        return Ok(sure_mark(reply, is_right));
    }
    let points = Marker::english().mark(&reply, &question.solution)?.points();
    Ok(AutomaticMark { reply, points, is_suggestion: true })
}

impl LearnerHandle<'_> {
    /// The published tests, each with their [paper](LearnerHandle::paper) if they have handed it in.
    pub fn tests(&self) -> Result<Vec<(Test, Option<Paper>)>> {
        let mut published = Vec::new();
        for test in self.store().tests(self.class.id)? {
            if test.is_published {
                let paper = self.paper(test.id)?;
                published.push((test, paper));
            }
        }
        Ok(published)
    }

    /// An account that is newer than a test may belong to someone who has seen it, and so needs a
    /// teacher's admission.
    fn test_to_take(&self, test: TestId) -> Result<Test> {
        let test = self.class.test(test)?;
        if !test.is_published {
            return Err(Error::missing("such test"));
        }
        if self.store().is_latecomer(test.id, self.id)? {
            return Err(Error::refused(
                "your account is newer than this test; ask your teacher to let you take it",
            ));
        }
        Ok(test)
    }

    /// A published test without its solutions, if they may take it.
    pub fn test_tasks(&self, test: TestId) -> Result<(Test, Vec<Task>)> {
        let test = self.test_to_take(test)?;
        let questions = self.store().test_questions(test.id)?;
        Ok((test, questions.into_iter().map(|question| question.task).collect()))
    }

    /// Marks and stores their replies, in the order of the questions. Only the first paper
    /// counts. A translation that differs from its reference waits for a teacher.
    pub fn hand_in(&self, test: TestId, replies: &[Reply]) -> Result<()> {
        let store = self.store();
        let dictionary = self.dictionary()?;
        let questions = store.test_questions(self.test_to_take(test)?.id)?;
        let mut marks = Vec::new();
        for (number, question) in questions.iter().enumerate() {
            marks.push(mark(
                &dictionary,
                question,
                replies.get(number).unwrap_or(&Reply::DontKnow),
            )?);
        }
        store.write(|| {
            if !store.test_answers(test, self.id)?.is_empty() {
                return Ok(());
            }
            if self.class.test(test)?.is_closed {
                return Err(Error::refused(
                    "the teacher has closed this test; ask them what to do",
                ));
            }
            for (number, (mark, question)) in marks.iter().zip(&questions).enumerate() {
                store.add_test_answer(test, self.id, number, mark)?;
                if let Some(sense) = &question.sense {
                    self.observe(sense, mark.points > 0.0)?;
                }
            }
            Ok(())
        })
    }

    /// Their paper as they may see it. Its answers are left out until the test is closed, or
    /// whoever finished first could pass the solutions on.
    pub fn paper(&self, test: TestId) -> Result<Option<Paper>> {
        let test = self.class.test(test)?;
        let Some(mut paper) = self.class.paper(self.id, &test)? else { return Ok(None) };
        if !test.is_closed {
            paper.answers.clear();
        }
        for answer in &mut paper.answers {
            answer.suggestion = None;
        }
        Ok(Some(paper))
    }
}
