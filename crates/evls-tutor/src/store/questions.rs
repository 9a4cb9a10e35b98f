//! Every question that was put to a learner in study or placement, with its answer.

use evls::SenseKey;

use super::Store;
use super::rows::{Json, row};
use crate::ids::{LearnerId, QuestionId};
use crate::words::Headword;
use crate::{Exercise, Result};

/// Why a question was asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Placement,
    Study,
}

impl Purpose {
    fn name(self) -> &'static str {
        match self {
            Self::Placement => "placement",
            Self::Study => "study",
        }
    }
}

row! {
    pub struct QuestionRow {
        pub id: QuestionId,
        pub headword: Headword,
        pub is_study: bool,
        pub exercise: Json<Exercise>,
        pub solution: String,
        pub reply: Option<String>,
        /// It is `None` until the question is answered.
        pub is_correct: Option<bool>,
    }
}

row! {
    pub struct PlacementAnswer {
        pub sense: SenseKey,
        pub is_correct: bool,
    }
}

/// The questions of learner `?1`.
const QUESTIONS: &str = "SELECT q.id, key AS headword, word,
    purpose = 'study' AS is_study, exercise, solution, reply, correct AS is_correct
    FROM questions q JOIN senses s ON s.id = sense WHERE learner = ?1";

impl Store {
    pub fn add_question(
        &self,
        id: LearnerId,
        purpose: Purpose,
        headword: &Headword,
        exercise: &Exercise,
        solution: &str,
    ) -> Result<QuestionId> {
        let sql = "INSERT INTO questions (learner, sense, word, purpose, exercise, solution, asked)
            VALUES (?, ?, ?, ?, ?, ?, ?)";
        let sense = self.add_sense(&headword.sense)?;
        let values =
            (id.0, sense, &headword.word, purpose.name(), Json(exercise), solution, self.now());
        self.insert(sql, values).map(QuestionId)
    }

    /// How many questions have ever been asked.
    pub fn questions_asked(&self) -> Result<usize> {
        self.count("SELECT seq FROM sqlite_sequence WHERE name = 'questions'", [])
    }

    pub fn question(&self, id: LearnerId, question: QuestionId) -> Result<Option<QuestionRow>> {
        self.one(&format!("{QUESTIONS} AND q.id = ?2"), (id.0, question.0))
    }

    pub fn unanswered_question(
        &self,
        id: LearnerId,
        purpose: Purpose,
    ) -> Result<Option<QuestionRow>> {
        self.one(
            &format!("{QUESTIONS} AND answered IS NULL AND purpose = ?2"),
            (id.0, purpose.name()),
        )
    }

    pub fn set_answer(&self, question: QuestionId, reply: &str, is_correct: bool) -> Result<()> {
        let sql = "UPDATE questions SET answered = ?, reply = ?, correct = ? WHERE id = ?";
        self.run(sql, (self.now(), reply, is_correct, question.0))
    }

    pub fn misses_since(&self, id: LearnerId, sense: u32, since: i64) -> Result<usize> {
        // The plus sign keeps SQLite on the learner's index, which is the shorter way.
        let sql = "SELECT count(*) FROM questions
            WHERE learner = ? AND answered > ? AND +sense = ? AND NOT correct";
        self.count(sql, (id.0, since, sense))
    }

    /// Drops a waiting question in study if its card is gone.
    pub fn delete_cardless_question(&self, id: LearnerId) -> Result<()> {
        let sql =
            "DELETE FROM questions WHERE learner = ?1 AND answered IS NULL AND purpose = 'study'
            AND sense NOT IN (SELECT sense FROM cards WHERE learner = ?1)";
        self.run(sql, [id.0])
    }

    /// Starts a placement test, unless one is running.
    pub fn start_placement(&self, id: LearnerId) -> Result<()> {
        let sql = "UPDATE learners SET placing_after = (SELECT coalesce(max(id), 0) FROM questions)
            WHERE id = ? AND placing_after IS NULL";
        self.run(sql, [id.0])
    }

    /// The answers of the running placement test, if there is one.
    pub fn placement_answers(&self, id: LearnerId) -> Result<Option<Vec<PlacementAnswer>>> {
        let sql = "SELECT placing_after FROM learners WHERE id = ? AND placing_after IS NOT NULL";
        let Some(after) = self.value::<i64>(sql, [id.0])? else { return Ok(None) };
        let sql = "SELECT key AS sense, correct AS is_correct
            FROM questions q JOIN senses s ON s.id = q.sense
            WHERE learner = ? AND answered IS NOT NULL AND purpose = 'placement' AND q.id > ?";
        self.all(sql, (id.0, after)).map(Some)
    }

    /// Notes that a learner has a level, and ends any placement test.
    pub fn end_placement(&self, id: LearnerId) -> Result<()> {
        self.run(
            "DELETE FROM questions
            WHERE learner = ? AND answered IS NULL AND purpose = 'placement'",
            [id.0],
        )?;
        self.run(
            "UPDATE learners SET placing_after = NULL, placed = ? WHERE id = ?",
            (self.now(), id.0),
        )
    }
}
