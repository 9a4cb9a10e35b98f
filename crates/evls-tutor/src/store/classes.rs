//! Classes: who is in them, who may join, and who has left.

use super::Store;
use super::rows::{Json, row};
use crate::Result;
use crate::ids::{ClassId, LearnerId};

row! {
    pub struct Membership {
        pub class: ClassId,
        pub is_teacher: bool,
    }
}

row! {
    pub struct Invitation {
        pub class: ClassId,
        pub code: String,
    }
}

row! {
    pub struct DepartureRow {
        pub id: i64,
        pub time: i64,
        pub tests: Json<Vec<String>>,
    }
}

impl Store {
    /// A learner's place in their class. Of several, it is the oldest class.
    pub fn membership(&self, id: LearnerId) -> Result<Option<Membership>> {
        self.one(
            "SELECT class, is_teacher FROM memberships WHERE learner = ? ORDER BY class",
            [id.0],
        )
    }

    pub fn make_teacher(&self, class: ClassId, id: LearnerId) -> Result<()> {
        self.run(
            "UPDATE memberships SET is_teacher = 1 WHERE class = ? AND learner = ?",
            (class.0, id.0),
        )
    }

    pub fn teacher_count(&self, class: ClassId) -> Result<usize> {
        self.count("SELECT count(*) FROM memberships WHERE class = ? AND is_teacher", [class.0])
    }

    /// Whether anyone else in the class can sign in, or has a link that will let them.
    pub fn has_other_accounts(&self, class: ClassId, id: LearnerId) -> Result<bool> {
        let sql = "SELECT 1 FROM learners JOIN memberships ON learner = id
            WHERE class = ? AND id != ? AND (password IS NOT NULL OR id IN (SELECT learner
            FROM links))";
        self.finds(sql, (class.0, id.0))
    }

    pub fn is_open(&self, class: ClassId) -> Result<bool> {
        self.finds("SELECT 1 FROM classes WHERE id = ? AND is_open", [class.0])
    }

    /// Closing a class drops its invitation.
    pub fn set_open(&self, class: ClassId, is_open: bool) -> Result<()> {
        self.run(
            "UPDATE classes SET is_open = ?1, invitation = iif(?1, invitation, NULL) WHERE id = ?2",
            (is_open, class.0),
        )
    }

    /// Gives an open class this invitation, unless it has one.
    pub fn add_invitation(&self, class: ClassId, code: &str) -> Result<()> {
        self.run(
            "UPDATE classes SET invitation = ? WHERE id = ? AND is_open AND invitation IS NULL",
            (code, class.0),
        )
    }

    pub fn invitations(&self) -> Result<Vec<Invitation>> {
        self.all(
            "SELECT id AS class, invitation AS code FROM classes WHERE invitation IS NOT NULL",
            [],
        )
    }

    /// Notes that someone is leaving, with the titles of the tests that they handed in.
    pub fn add_departure(&self, class: ClassId, id: LearnerId) -> Result<()> {
        let sql = "SELECT title FROM tests JOIN test_answers ON test = id
            WHERE class = ? AND learner = ? AND number = 0 ORDER BY id";
        let tests: Vec<String> = self.column(sql, (class.0, id.0))?;
        self.run(
            "INSERT INTO departures (class, time, tests) VALUES (?, ?, ?)",
            (class.0, self.now(), Json(tests)),
        )
    }

    pub fn departures(&self, class: ClassId) -> Result<Vec<DepartureRow>> {
        self.all("SELECT id, time, tests FROM departures WHERE class = ? ORDER BY id", [class.0])
    }

    pub fn delete_departures(&self, class: ClassId, last: i64) -> Result<()> {
        self.run("DELETE FROM departures WHERE class = ? AND id <= ?", (class.0, last))
    }
}
