//! Learners' texts, the senses in them, and their offers to the class.

use evls::{Grade, SenseKey};
use rusqlite::Row;

use super::Store;
use super::rows::{FromColumn, row};
use crate::Result;
use crate::ids::{ClassId, LearnerId, TextId};
use crate::words::Headword;

/// How far an offered text has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OfferState {
    /// Teachers can read it, and have not decided.
    Waiting,
    /// The class can read it, and it feeds the recommendations.
    Approved,
    /// It is its owner's alone again.
    Rejected,
}

/// The column is `approved`, with -1 in place of null.
impl FromColumn for OfferState {
    fn read(row: &Row, column: &str) -> rusqlite::Result<Self> {
        Ok(match row.get(column)? {
            1 => Self::Approved,
            0 => Self::Rejected,
            _ => Self::Waiting,
        })
    }
}

row! {
    /// A learner's text, without its body.
    #[derive(Debug, Clone, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Text {
        /// Its number.
        pub id: TextId,
        /// Its title.
        pub title: String,
        /// The grade of the whole.
        pub grade: Grade,
        /// Its number of words.
        pub words: u64,
        /// Whose it is.
        pub owner: LearnerId,
        /// Whether it was offered to the class.
        pub offer: Option<OfferState>,
    }
}

row! {
    /// A sense as one text has it.
    pub struct TextSense {
        pub headword: Headword,
        pub grade: Grade,
        pub count: u32,
        pub sentence: String,
    }
}

row! {
    #[derive(PartialEq)]
    pub struct OfferRow {
        pub text: TextId,
        pub owner: String,
        pub field: String,
    }
}

const TEXTS: &str = "SELECT id, title, grade, length AS words, learner AS owner,
    iif(text IS NULL, NULL, coalesce(approved, -1)) AS offer
    FROM texts LEFT JOIN offers ON text = id";

impl Store {
    pub fn add_text(
        &self,
        id: LearnerId,
        title: &str,
        grade: Grade,
        words: u64,
        body: &str,
    ) -> Result<TextId> {
        let sql = "INSERT INTO texts (learner, title, grade, length, added, body)
            VALUES (?, ?, ?, ?, ?, ?)";
        self.insert(sql, (id.0, title, grade.thousandths(), words, self.now(), body)).map(TextId)
    }

    pub fn add_text_sense(&self, text: TextId, used: &TextSense) -> Result<()> {
        let TextSense { headword, grade, count, sentence } = used;
        let values = (
            text.0,
            headword.sense.to_string(),
            &headword.word,
            grade.thousandths(),
            count,
            sentence,
        );
        self.run("INSERT INTO text_senses VALUES (?, ?, ?, ?, ?, ?)", values)
    }

    /// The learner's text that has this body. Its number of `words` spares reading the others.
    pub fn find_text(&self, id: LearnerId, words: u64, body: &str) -> Result<Option<TextId>> {
        self.value(
            "SELECT id FROM texts WHERE learner = ? AND length = ? AND body = ?",
            (id.0, words, body),
        )
    }

    pub fn make_latest_text(&self, text: TextId) -> Result<()> {
        self.run("UPDATE texts SET added = ? WHERE id = ?", (self.now(), text.0))
    }

    pub fn delete_text(&self, text: TextId) -> Result<()> {
        self.run("DELETE FROM texts WHERE id = ?", [text.0])
    }

    pub fn own_text(&self, id: LearnerId, text: TextId) -> Result<Option<Text>> {
        self.one(&format!("{TEXTS} WHERE id = ? AND learner = ?"), (text.0, id.0))
    }

    /// A text that was offered to this class, whatever came of it.
    pub fn offered_text(&self, class: ClassId, text: TextId) -> Result<Option<Text>> {
        self.one(&format!("{TEXTS} WHERE id = ? AND class = ?"), (text.0, class.0))
    }

    /// A learner's texts, the latest first.
    pub fn texts(&self, id: LearnerId) -> Result<Vec<Text>> {
        self.all(&format!("{TEXTS} WHERE learner = ? ORDER BY added DESC, id DESC"), [id.0])
    }

    pub fn text_body(&self, text: TextId) -> Result<String> {
        Ok(self.value("SELECT body FROM texts WHERE id = ?", [text.0])?.unwrap_or_default())
    }

    /// The commonest senses of a text, from one grade up.
    pub fn text_senses(&self, text: TextId, easiest: Grade, most: usize) -> Result<Vec<TextSense>> {
        let sql = "SELECT sense AS headword, word, grade, count, sentence FROM text_senses
            WHERE text = ? AND grade >= ? ORDER BY count DESC LIMIT ?";
        self.all(sql, (text.0, easiest.thousandths(), most))
    }

    /// The sentence in which a learner last met a sense.
    pub fn sentence_met(&self, id: LearnerId, sense: &SenseKey) -> Result<Option<String>> {
        let sql = "SELECT sentence FROM texts JOIN text_senses ON text = id
            WHERE learner = ? AND sense = ? ORDER BY added DESC, id DESC";
        self.value(sql, (id.0, sense.to_string()))
    }

    /// Offers a text. One that was rejected waits again.
    pub fn add_offer(&self, class: ClassId, text: TextId, field: &str) -> Result<()> {
        let sql = "INSERT INTO offers (class, text, field) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET approved = nullif(approved, 0)";
        self.run(sql, (class.0, text.0, field))
    }

    pub fn decide_offer(&self, text: TextId, is_approved: bool, field: &str) -> Result<()> {
        self.run(
            "UPDATE offers SET approved = ?, field = ? WHERE text = ?",
            (is_approved, field, text.0),
        )
    }

    /// The offers in one state, the latest first.
    pub fn offers(&self, class: ClassId, state: OfferState) -> Result<Vec<OfferRow>> {
        let approved = match state {
            OfferState::Waiting => None,
            OfferState::Approved => Some(true),
            OfferState::Rejected => Some(false),
        };
        let sql = "SELECT text, name AS owner, o.field
            FROM offers o JOIN texts t ON t.id = text JOIN learners l ON l.id = t.learner
            WHERE class = ? AND approved IS ? ORDER BY text DESC";
        self.all(sql, (class.0, approved))
    }
}
