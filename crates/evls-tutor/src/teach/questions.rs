//! Asking and answering. A question waits in the database, so its solution never leaves it.

use evls::core::{Context, Rng, seeded};
use evls::nlp::normalize;

use crate::store::{Json, id};
use crate::{Error, Exercise, LearnerId, Result, Tutor, WordEntry};

pub const PLACEMENT: &str = "placement";
pub const STUDY: &str = "study";

id! {
    /// The number of a question that was put to a learner.
    QuestionId
}

/// An exercise that waits for a learner's reply.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Its number.
    pub id: QuestionId,
    /// What is asked.
    pub exercise: Exercise,
}

/// What a learner answers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// The option at this place, from 0.
    Option(usize),
    /// What they typed.
    Text(String),
    /// That they do not know.
    DontKnow,
}

impl Reply {
    /// The reply in words. Not knowing is empty.
    pub(crate) fn written(&self, options: &[String]) -> Result<String> {
        match self {
            Self::Option(at) => options
                .get(*at)
                .cloned()
                .ok_or_else(|| Error::refused("that is not one of the options; choose one")),
            Self::Text(text) => Ok(text.trim().chars().take(1500).collect()),
            Self::DontKnow => Ok(String::new()),
        }
    }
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

impl Tutor {
    /// A generator that differs for each learner and each step, so one history gives one result.
    pub(crate) fn rng(&self, id: LearnerId) -> Result<Rng> {
        let asked: Option<usize> =
            self.value("SELECT seq FROM sqlite_sequence WHERE name = 'questions'", [])?;
        Ok(seeded(
            Context::default()
                .with_seed(id.0 as u64)
                .seed_for(&self.now().to_string(), asked.unwrap_or(0)),
        ))
    }

    pub(super) fn pending(&self, id: LearnerId, purpose: &str) -> Result<Option<Question>> {
        let row = self.one("SELECT id, exercise FROM questions WHERE learner = ? AND answered IS NULL AND purpose = ?", (id, purpose))?;
        Ok(row.map(|(id, Json(exercise))| Question { id, exercise }))
    }

    /// Stores a question, unless another connection has just asked one.
    pub(super) fn ask(
        &self,
        id: LearnerId,
        purpose: &str,
        word: &str,
        (exercise, solution): (Exercise, String),
    ) -> Result<Question> {
        self.write_lightly(|| {
 if let Some(question) = self.pending(id, purpose)? {
                return Ok(question);
            }
            let sql = "INSERT INTO questions (learner, word, purpose, exercise, solution, asked) VALUES (?, ?, ?, ?, ?, ?)";
            let number = self.insert(sql, (id, self.word_id(word)?, purpose, Json(&exercise), solution, self.now()))?;
            Ok(Question { id: QuestionId(number), exercise })
        })
    }

    /// Whether a reply is the solution. Letter case, and the other side of the Atlantic's spelling, pass.
    pub(crate) fn is_solution(&self, reply: &str, solution: &str) -> bool {
        let plain = |text: &str| normalize(text).split([' ', '-', '.']).collect::<String>();
        let neutral = |text: &str| {
            let pairs = [
                ("our", "or"),
                ("ise", "ize"),
                ("isation", "ization"),
                ("yse", "yze"),
                ("tre", "ter"),
                ("ence", "ense"),
                ("ll", "l"),
            ];
            pairs
                .iter()
                .fold(plain(text), |text, (british, american)| text.replace(british, american))
        };
        let grade = |word: &str| {
            self.catalogue
                .entry(&normalize(word), None)
                .and_then(|entry| self.grader().grade_entry(entry.id))
        };
        plain(reply) == plain(solution)
            || neutral(reply) == neutral(solution)
                && grade(reply).is_some_and(|own| Some(own) == grade(solution))
    }

    /// Marks a reply, and stores all that follows from it. Only the first reply to a question
    /// counts; any later one gets the same feedback.
    pub fn answer(&self, id: LearnerId, question: QuestionId, reply: &Reply) -> Result<Feedback> {
        self.write(|| {
            let sql = "SELECT w.word, purpose, exercise, solution FROM questions q JOIN words w ON w.id = q.word WHERE q.id = ? AND learner = ? AND answered IS NULL";
            let Some((word, purpose, Json(exercise), solution)): Option<(String, String, Json<Exercise>, String)> = self.one(sql, (question, id))? else {
                return Ok(());
            };
            let written = reply.written(&exercise.options)?;
            let is_correct = self.is_solution(&written, &solution);
            self.run("UPDATE questions SET answered = ?, reply = ?, correct = ? WHERE id = ?", (self.now(), &written, is_correct, question))?;
            if purpose == STUDY {
                return self.review(id, &word, is_correct);
            }
            self.observe(id, &word, is_correct)?;
            self.advance_placement(id)
        })?;
        self.feedback(id, question)
    }

    /// The feedback on one of the learner's answered questions.
    pub fn feedback(&self, id: LearnerId, question: QuestionId) -> Result<Feedback> {
        let sql = "SELECT w.word, c.pos, correct, reply, solution FROM questions q JOIN words w ON w.id = q.word
            LEFT JOIN cards c ON c.learner = q.learner AND c.word = q.word WHERE q.id = ? AND q.learner = ? AND answered IS NOT NULL";
        let (word, pos, is_correct, reply, solution): (String, Option<String>, _, _, _) =
            self.one(sql, (question, id))?.ok_or_else(|| Error::missing("such question"))?;
        Ok(Feedback {
            is_correct,
            reply,
            solution,
            entry: self.word(&word, pos.and_then(|pos| pos.parse().ok()))?,
        })
    }
}
