//! Learners, their abilities, and their evidence.

use super::rows::row;
use super::{DAY, Store};
use crate::ids::{ClassId, LearnerId};
use crate::knowledge::{Ability, Evidence};
use crate::{Result, Style};

row! {
    pub struct LearnerRow {
        pub id: LearnerId,
        pub name: String,
        pub field: String,
        /// Its place in `Style::ALL`.
        pub style: usize,
        pub ability: f64,
        pub deviation: f64,
        /// When the ability was last set.
        pub updated: i64,
        pub has_level: bool,
        pub is_teacher: bool,
    }
}

row! {
    /// A learner's ability at the end of a day, counted from 1970.
    pub struct DailyAbility {
        pub day: i64,
        pub ability: f64,
    }
}

row! {
    struct Moments {
        mean: f64,
        mean_square: f64,
    }
}

/// Where to look for a learner's peers.
#[derive(Clone, Copy)]
pub enum Side {
    Stronger,
    Weaker,
}

/// The members of class `?1`.
const MEMBERS: &str = "SELECT id, name, field, style, ability, deviation, updated,
    placed IS NOT NULL AS has_level, is_teacher
    FROM learners JOIN memberships ON learner = id WHERE class = ?1";

impl Store {
    /// The learner whose name in lower case is `key`.
    pub fn find_learner(&self, key: &str) -> Result<Option<LearnerId>> {
        self.value("SELECT id FROM learners WHERE key = ?", [key])
    }

    pub fn add_learner(&self, class: ClassId, name: &str, key: &str) -> Result<LearnerId> {
        let Ability { mean, deviation } = Ability::NEWCOMER;
        self.write(|| {
            let sql = "INSERT INTO learners (name, key, ability, deviation, updated, created)
                VALUES (?1, ?2, ?3, ?4, ?5, ?5)";
            let id = self.insert(sql, (name, key, mean, deviation, self.now()))?;
            self.run("INSERT INTO memberships (learner, class) VALUES (?, ?)", (id, class.0))?;
            Ok(LearnerId(id))
        })
    }

    /// Deletes a learner, and with them every row of theirs.
    pub fn delete_learner(&self, id: LearnerId) -> Result<()> {
        self.run("DELETE FROM learners WHERE id = ?", [id.0])
    }

    pub fn has_learners(&self) -> Result<bool> {
        self.finds("SELECT 1 FROM learners", [])
    }

    pub fn member(&self, class: ClassId, id: LearnerId) -> Result<Option<LearnerRow>> {
        self.one(&format!("{MEMBERS} AND id = ?2"), (class.0, id.0))
    }

    /// Everyone in a class, by name.
    pub fn members(&self, class: ClassId) -> Result<Vec<LearnerRow>> {
        self.all(&format!("{MEMBERS} ORDER BY key"), [class.0])
    }

    pub fn set_field(&self, id: LearnerId, field: &str) -> Result<()> {
        self.run("UPDATE learners SET field = ? WHERE id = ?", (field, id.0))
    }

    pub fn set_style(&self, id: LearnerId, style: Style) -> Result<()> {
        self.run("UPDATE learners SET style = ? WHERE id = ?", (style as u8, id.0))
    }

    /// Sets the ability, in today's history too.
    pub fn set_ability(&self, id: LearnerId, ability: Ability) -> Result<()> {
        self.run("REPLACE INTO history VALUES (?, ?, ?)", (id.0, self.now() / DAY, ability.mean))?;
        let sql = "UPDATE learners SET ability = ?, deviation = ?, updated = ? WHERE id = ?";
        self.run(sql, (ability.mean, ability.deviation, self.now(), id.0))
    }

    pub fn ability_history(&self, id: LearnerId) -> Result<Vec<DailyAbility>> {
        self.all("SELECT day, ability FROM history WHERE learner = ?", [id.0])
    }

    /// The other learners on one side of an ability, the nearest first.
    pub fn peers(
        &self,
        id: LearnerId,
        ability: f64,
        side: Side,
        most: usize,
    ) -> Result<Vec<LearnerId>> {
        let sql = match side {
            Side::Stronger => {
                "SELECT id FROM learners WHERE ability >= ? AND id != ? ORDER BY ability LIMIT ?"
            }
            Side::Weaker => {
                "SELECT id FROM learners WHERE ability < ? AND id != ?
                ORDER BY ability DESC LIMIT ?"
            }
        };
        self.column(sql, (ability, id.0, most))
    }

    /// The ability of a learner who is drawn at random, if there are at least `least` of them.
    pub fn average_ability(&self, least: usize) -> Result<Option<Ability>> {
        let sql = "SELECT avg(ability) AS mean,
            avg(ability * ability + deviation * deviation) AS mean_square
            FROM learners HAVING count(*) >= ?";
        let Some(Moments { mean, mean_square }) = self.one(sql, [least])? else { return Ok(None) };
        Ok(Some(Ability { mean, deviation: (mean_square - mean * mean).sqrt() }))
    }

    pub fn evidence(&self, id: LearnerId) -> Result<Evidence> {
        let records = self.value("SELECT records FROM evidence WHERE learner = ?", [id.0])?;
        Ok(Evidence(records.unwrap_or_default()))
    }

    pub fn set_evidence(&self, id: LearnerId, evidence: &Evidence) -> Result<()> {
        self.run("REPLACE INTO evidence VALUES (?, ?)", (id.0, &evidence.0))
    }

    pub fn learners_with_evidence(&self) -> Result<Vec<LearnerId>> {
        self.column("SELECT learner FROM evidence ORDER BY learner", [])
    }
}
