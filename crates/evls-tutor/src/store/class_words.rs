//! What a class's teachers have corrected and recommended.

use evls::{Grade, SenseKey};

use super::Store;
use super::rows::row;
use crate::Result;
use crate::ids::ClassId;
use crate::words::Headword;

row! {
    pub struct CorrectionRow {
        pub sense: SenseKey,
        pub grade: Option<Grade>,
        pub gloss: Option<String>,
    }
}

impl Store {
    /// A number that changes with each of a class's corrections.
    pub fn revision(&self, class: ClassId) -> Result<i64> {
        Ok(self.value("SELECT revision FROM classes WHERE id = ?", [class.0])?.unwrap_or(0))
    }

    pub fn corrections(&self, class: ClassId) -> Result<Vec<CorrectionRow>> {
        let sql = "SELECT sense, grade, gloss FROM class_words
            WHERE class = ? AND coalesce(grade, gloss) IS NOT NULL ORDER BY id";
        self.all(sql, [class.0])
    }

    pub fn correction(&self, class: ClassId, sense: &SenseKey) -> Result<Option<CorrectionRow>> {
        self.one(
            "SELECT sense, grade, gloss FROM class_words WHERE class = ? AND sense = ?",
            (class.0, sense.to_string()),
        )
    }

    pub fn set_correction(
        &self,
        class: ClassId,
        headword: &Headword,
        grade: Option<Grade>,
        gloss: Option<&str>,
    ) -> Result<()> {
        let sql =
            "INSERT INTO class_words (class, sense, word, grade, gloss) VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT DO UPDATE SET grade = ?4, gloss = ?5";
        self.run(
            sql,
            (
                class.0,
                headword.sense.to_string(),
                &headword.word,
                grade.map(Grade::thousandths),
                gloss,
            ),
        )?;
        self.run("UPDATE classes SET revision = random() WHERE id = ?", [class.0])
    }

    pub fn set_recommended(
        &self,
        class: ClassId,
        headword: &Headword,
        is_recommended: bool,
    ) -> Result<()> {
        let since = is_recommended.then(|| self.now());
        let sql =
            "INSERT INTO class_words (class, sense, word, recommended) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO UPDATE SET word = ?3, recommended = ?4";
        self.run(sql, (class.0, headword.sense.to_string(), &headword.word, since))
    }

    /// The recommended senses, the earliest first.
    pub fn recommended(&self, class: ClassId) -> Result<Vec<Headword>> {
        let sql = "SELECT sense, word FROM class_words WHERE class = ? AND recommended IS NOT NULL
            ORDER BY recommended, id";
        self.column(sql, [class.0])
    }

    /// Whether a sense is recommended to a class, or is on a member's card.
    pub fn is_studied(&self, class: ClassId, sense: &SenseKey) -> Result<bool> {
        let sql = "SELECT 1 FROM class_words
            WHERE class = ?1 AND sense = ?2 AND recommended IS NOT NULL
            UNION ALL
            SELECT 1 FROM senses JOIN cards ON sense = id JOIN memberships USING (learner)
            WHERE class = ?1 AND key = ?2";
        self.finds(sql, (class.0, sense.to_string()))
    }
}
