//! The senses that learners have met, and what their answers say of each one's difficulty.

use evls::{Grade, SenseKey};
use rustc_hash::FxHashSet;

use super::Store;
use super::rows::{Json, row};
use crate::Result;
use crate::knowledge::Item;

row! {
    pub struct NumberedSense {
        pub number: u32,
        pub key: SenseKey,
    }
}

row! {
    struct Difficulty {
        id: u32,
        shift: f64,
        slope: f64,
        information: f64,
    }
}

/// A sense as the model of knowledge sees it.
#[derive(Debug, Clone, Copy)]
pub struct SenseItem {
    /// It has none until someone has met it.
    pub number: Option<u32>,
    pub item: Item,
    /// The precision that the answers have added to its difficulty.
    pub information: f64,
}

impl Store {
    pub fn sense_number(&self, key: &SenseKey) -> Result<Option<u32>> {
        self.value("SELECT id FROM senses WHERE key = ?", [key.to_string()])
    }

    /// The number of a sense, which is added if it is new.
    pub fn add_sense(&self, key: &SenseKey) -> Result<u32> {
        match self.sense_number(key)? {
            Some(number) => Ok(number),
            None => {
                Ok(self.insert("INSERT INTO senses (key) VALUES (?)", [key.to_string()])? as u32)
            }
        }
    }

    /// The difficulty that `grade` implies, moved by the answers.
    pub fn sense_item(&self, key: &SenseKey, grade: Grade) -> Result<SenseItem> {
        let prior = Item::from(grade);
        let sql = "SELECT id, shift, slope, information FROM senses WHERE key = ?";
        Ok(match self.one(sql, [key.to_string()])? {
            Some(Difficulty { id, shift, slope, information }) => {
                let item = Item { difficulty: prior.difficulty + shift, slope };
                SenseItem { number: Some(id), item, information }
            }
            None => SenseItem { number: None, item: prior, information: 0.0 },
        })
    }

    /// Every sense, by number.
    pub fn senses(&self) -> Result<Vec<NumberedSense>> {
        self.all("SELECT id AS number, key FROM senses ORDER BY id", [])
    }

    /// The senses that have these numbers, in the same order.
    pub fn senses_numbered(&self, numbers: &[u32]) -> Result<Vec<NumberedSense>> {
        let sql = "SELECT s.id AS number, s.key
            FROM json_each(?) wanted JOIN senses s ON s.id = wanted.value ORDER BY wanted.key";
        self.all(sql, [Json(numbers)])
    }

    pub fn highest_sense_number(&self) -> Result<usize> {
        self.count("SELECT coalesce(max(id), 0) FROM senses", [])
    }

    pub fn move_difficulty(&self, number: u32, step: f64, information: f64) -> Result<()> {
        self.run(
            "UPDATE senses SET shift = shift + ?, information = ? WHERE id = ?",
            (step, information, number),
        )
    }

    pub fn set_difficulty(
        &self,
        number: u32,
        shift: f64,
        slope: f64,
        information: f64,
    ) -> Result<()> {
        self.run(
            "UPDATE senses SET shift = ?, slope = ?, information = ? WHERE id = ?",
            (shift, slope, information, number),
        )
    }

    pub fn clear_shift(&self, key: &SenseKey) -> Result<()> {
        self.run("UPDATE senses SET shift = 0 WHERE key = ?", [key.to_string()])
    }

    /// Deletes the senses that nothing refers to.
    pub fn delete_unused_senses(&self) -> Result<()> {
        let sql = "SELECT id FROM senses EXCEPT SELECT sense FROM cards EXCEPT SELECT sense
            FROM shelved_cards EXCEPT SELECT sense FROM questions";
        let mut unused: FxHashSet<u32> = self.column(sql, [])?.into_iter().collect();
        for learner in self.learners_with_evidence()? {
            for record in self.evidence(learner)?.records() {
                unused.remove(&record.sense);
            }
        }
        self.run(
            "DELETE FROM senses WHERE id IN (SELECT value FROM json_each(?))",
            [Json(Vec::from_iter(unused))],
        )
    }
}
