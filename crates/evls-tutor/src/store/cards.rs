//! The senses that learners are studying, and those that are planned next.

use super::Store;
use super::rows::{Json, row};
use crate::ids::LearnerId;
use crate::words::Headword;
use crate::{Motive, Result};

row! {
    pub struct Card {
        pub headword: Headword,
        /// Where the learner met it.
        pub sentence: Option<String>,
        pub added: i64,
        pub reviewed: Option<i64>,
    }
}

row! {
    /// How well a card is remembered, in the terms of FSRS. Until its first review, it has only a sense.
    pub struct Memory {
        pub sense: u32,
        pub stability: Option<f32>,
        pub difficulty: Option<f32>,
        pub reviewed: Option<i64>,
        /// Since when it has been answered rightly.
        pub learned: Option<i64>,
    }
}

row! {
    pub struct CardCounts {
        pub cards: usize,
        pub learned: usize,
        pub due: usize,
        pub added_lately: usize,
    }
}

row! {
    pub struct Plan {
        pub headword: Headword,
        pub reason: Json<Motive>,
    }
}

/// What a review has decided.
pub struct Schedule {
    pub stability: f32,
    pub difficulty: f32,
    pub due: i64,
    pub is_learned: bool,
}

/// The cards of learner `?1`.
const CARDS: &str = "SELECT key AS headword, word, sentence, added, reviewed
    FROM cards JOIN senses ON id = sense WHERE learner = ?1";
const MEMORIES: &str =
    "SELECT sense, stability, difficulty, reviewed, learned FROM cards WHERE learner = ?1";

impl Store {
    /// Adds a card that is due now, unless the learner has one for the sense.
    pub fn add_card(
        &self,
        id: LearnerId,
        headword: &Headword,
        sentence: Option<&str>,
    ) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO cards (learner, sense, word, sentence, added, due)
            VALUES (?1, ?2, ?3, ?4, ?5, ?5)";
        self.run(
            sql,
            (id.0, self.add_sense(&headword.sense)?, &headword.word, sentence, self.now()),
        )
    }

    /// A learner's cards, the earliest first.
    pub fn cards(&self, id: LearnerId) -> Result<Vec<Card>> {
        self.all(&format!("{CARDS} ORDER BY added"), [id.0])
    }

    pub fn latest_cards(&self, id: LearnerId, count: usize) -> Result<Vec<Card>> {
        self.all(&format!("{CARDS} ORDER BY added DESC LIMIT ?2"), (id.0, count))
    }

    /// The card that has been due longest. Those added after `lately` come after all others.
    pub fn next_due_card(&self, id: LearnerId, lately: i64) -> Result<Option<Card>> {
        let sql =
            format!("{CARDS} AND due <= ?2 ORDER BY added > ?3, due, reviewed IS NOT NULL LIMIT 1");
        self.one(&sql, (id.0, self.now(), lately))
    }

    pub fn card_counts(&self, id: LearnerId, lately: i64) -> Result<CardCounts> {
        let sql = "SELECT count(*) AS cards, count(learned) AS learned,
            count(*) FILTER (WHERE due <= ?2) AS due,
            count(*) FILTER (WHERE added > ?3) AS added_lately FROM cards WHERE learner = ?1";
        self.only(sql, (id.0, self.now(), lately))
    }

    pub fn memories(&self, id: LearnerId) -> Result<Vec<Memory>> {
        self.all(MEMORIES, [id.0])
    }

    pub fn memory(&self, id: LearnerId, sense: u32) -> Result<Option<Memory>> {
        self.one(&format!("{MEMORIES} AND sense = ?2"), (id.0, sense))
    }

    pub fn reschedule(&self, id: LearnerId, sense: u32, next: &Schedule) -> Result<()> {
        let sql = "UPDATE cards SET stability = ?1, difficulty = ?2, reviewed = ?3, due = ?4,
            learned = iif(?5, coalesce(learned, ?3), NULL) WHERE learner = ?6 AND sense = ?7";
        self.run(
            sql,
            (next.stability, next.difficulty, self.now(), next.due, next.is_learned, id.0, sense),
        )
    }

    /// Takes a card out of study, and keeps it whole.
    pub fn shelve_card(&self, id: LearnerId, sense: u32) -> Result<()> {
        self.run(
            "REPLACE INTO shelved_cards SELECT * FROM cards WHERE learner = ? AND sense = ?",
            (id.0, sense),
        )?;
        self.run("DELETE FROM cards WHERE learner = ? AND sense = ?", (id.0, sense))
    }

    /// Brings a shelved card back. Of two for two spellings, it is the one that was reviewed last.
    pub fn restore_card(&self, id: LearnerId, sense: u32) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO cards SELECT * FROM shelved_cards
            WHERE learner = ? AND sense = ? ORDER BY reviewed DESC";
        self.run(sql, (id.0, sense))?;
        self.run("DELETE FROM shelved_cards WHERE learner = ? AND sense = ?", (id.0, sense))
    }

    pub fn add_plan(&self, id: LearnerId, headword: &Headword, reason: &Motive) -> Result<()> {
        let sql = "INSERT INTO plans (learner, sense, word, reason) VALUES (?, ?, ?, ?)";
        self.run(sql, (id.0, headword.sense.to_string(), &headword.word, Json(reason)))
    }

    pub fn first_plan(&self, id: LearnerId) -> Result<Option<Plan>> {
        self.one(
            "SELECT sense AS headword, word, reason FROM plans WHERE learner = ? ORDER BY id",
            [id.0],
        )
    }

    /// Drops the plan for a word, in any of its senses and spellings.
    pub fn delete_plan(&self, id: LearnerId, headword: &Headword) -> Result<()> {
        let sql = "DELETE FROM plans WHERE learner = ? AND (sense = ? OR word = ?)";
        self.run(sql, (id.0, headword.sense.to_string(), &headword.word))
    }

    pub fn delete_plans(&self, id: LearnerId) -> Result<()> {
        self.run("DELETE FROM plans WHERE learner = ?", [id.0])
    }

    pub fn delete_all_plans(&self) -> Result<()> {
        self.run("DELETE FROM plans", [])
    }
}
