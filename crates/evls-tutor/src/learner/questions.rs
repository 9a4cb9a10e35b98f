//! Asking and answering. A question waits in the database, so its solution never leaves it.

use evls::core::{Context, Rng, seeded};

use super::LearnerHandle;
use crate::exercises::Solved;
use crate::store::{Json, Purpose};
use crate::words::Headword;
use crate::{Error, Exercise, QuestionId, Reply, Result, WordEntry};

/// An exercise that waits for a learner's reply.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Its number.
    pub id: QuestionId,
    /// What is asked.
    pub exercise: Exercise,
}

/// What a learner is told after answering.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Feedback {
    /// Whether the reply was right.
    pub is_correct: bool,
    /// The reply, which is empty if they did not know.
    pub reply: String,
    /// The right reply.
    pub solution: String,
    /// The word that was asked about.
    pub entry: WordEntry,
}

impl LearnerHandle<'_> {
    /// A generator that differs for each learner and each step, so one history gives one result.
    pub(super) fn rng(&self) -> Result<Rng> {
        let context = Context::default().with_seed(self.id.0 as u64);
        Ok(seeded(
            context.seed_for(&self.store().now().to_string(), self.store().questions_asked()?),
        ))
    }

    pub(super) fn waiting_question(&self, purpose: Purpose) -> Result<Option<Question>> {
        let Some(row) = self.store().unanswered_question(self.id, purpose)? else {
            return Ok(None);
        };
        let Json(exercise) = row.exercise;
        Ok(Some(Question { id: row.id, exercise }))
    }

    /// Stores a question, unless another connection has just asked one.
    pub(super) fn ask(
        &self,
        purpose: Purpose,
        about: &Headword,
        solved: Solved,
    ) -> Result<Question> {
        self.store().write_lightly(|| {
            if let Some(question) = self.waiting_question(purpose)? {
                return Ok(question);
            }
            let id = self.store().add_question(
                self.id,
                purpose,
                about,
                &solved.exercise,
                &solved.solution,
            )?;
            Ok(Question { id, exercise: solved.exercise })
        })
    }

    /// Marks a reply, and stores all that follows from it. Only the first reply to a question
    /// counts; any later one gets the same feedback.
    pub fn answer(&self, question: QuestionId, reply: &Reply) -> Result<Feedback> {
        let store = self.store();
        store.write(|| {
            let asked = store
                .question(self.id, question)?
                .ok_or_else(|| Error::missing("such question"))?;
            if asked.is_correct.is_some() {
                return Ok(());
            }
            let Json(exercise) = asked.exercise;
            let written = reply.written(&exercise.options)?;
            let is_correct = self.dictionary()?.is_solution(&written, &asked.solution);
            store.set_answer(question, &written, is_correct)?;
            if asked.is_study {
                return self.review(&asked.headword, is_correct);
            }
            self.observe(&asked.headword.sense, is_correct)?;
            self.end_placement_if_complete()
        })?;
        self.feedback(question)
    }

    /// The feedback on one of their answered questions.
    pub fn feedback(&self, question: QuestionId) -> Result<Feedback> {
        let missing = || Error::missing("such question");
        let asked = self.store().question(self.id, question)?.ok_or_else(missing)?;
        Ok(Feedback {
            is_correct: asked.is_correct.ok_or_else(missing)?,
            reply: asked.reply.unwrap_or_default(),
            solution: asked.solution,
            entry: self.dictionary()?.entry(&asked.headword)?,
        })
    }
}
