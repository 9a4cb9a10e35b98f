//! Passwords, sessions and one-time links. Of a token, only its digest is stored.

use super::Store;
use super::rows::row;
use crate::Result;
use crate::ids::LearnerId;
use crate::secrets::digest;

row! {
    /// Someone who is signed in.
    #[derive(Debug, Clone, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Account {
        /// Their number. A teacher can study too.
        pub id: LearnerId,
        /// Their name.
        pub name: String,
        /// Whether they are a teacher.
        pub is_teacher: bool,
    }
}

row! {
    /// Whose link it is. The one that makes the first teacher is nobody's.
    pub struct LinkRow {
        pub learner: Option<LearnerId>,
        pub name: Option<String>,
    }
}

impl Store {
    /// The hash of a learner's password.
    pub fn password(&self, id: LearnerId) -> Result<Option<String>> {
        self.value("SELECT password FROM learners WHERE id = ? AND password IS NOT NULL", [id.0])
    }

    /// Sets or removes the hash, and ends the learner's sessions and links.
    pub fn set_password(&self, id: LearnerId, hashed: Option<&str>) -> Result<()> {
        self.run("UPDATE learners SET password = ? WHERE id = ?", (hashed, id.0))?;
        self.run("DELETE FROM sessions WHERE learner = ?", [id.0])?;
        self.delete_links(Some(id))
    }

    pub fn account_count(&self) -> Result<usize> {
        self.count("SELECT count(password) FROM learners", [])
    }

    /// Adds a session that lasts `life` seconds, and drops the learner's expired ones.
    pub fn add_session(&self, id: LearnerId, token: &str, life: i64) -> Result<()> {
        self.run("DELETE FROM sessions WHERE learner = ? AND expires <= ?", (id.0, self.now()))?;
        self.run("INSERT INTO sessions VALUES (?, ?, ?)", (digest(token), id.0, self.now() + life))
    }

    pub fn delete_session(&self, token: &str) -> Result<()> {
        self.run("DELETE FROM sessions WHERE token = ?", [digest(token)])
    }

    pub fn account(&self, session: &str) -> Result<Option<Account>> {
        let sql = "SELECT id, name, is_teacher
            FROM sessions JOIN memberships USING (learner) JOIN learners ON id = learner
            WHERE token = ? AND expires > ? ORDER BY class";
        self.one(sql, (digest(session), self.now()))
    }

    /// Adds a link that lasts `life` seconds, in place of the owner's earlier ones.
    pub fn add_link(&self, owner: Option<LearnerId>, token: &str, life: i64) -> Result<()> {
        self.delete_links(owner)?;
        self.run(
            "INSERT INTO links VALUES (?, ?, ?)",
            (digest(token), owner.map(|id| id.0), self.now() + life),
        )
    }

    pub fn delete_links(&self, owner: Option<LearnerId>) -> Result<()> {
        self.run("DELETE FROM links WHERE learner IS ?", [owner.map(|id| id.0)])
    }

    pub fn link(&self, token: &str) -> Result<Option<LinkRow>> {
        let sql = "SELECT learner, name FROM links LEFT JOIN learners ON id = learner
            WHERE token = ? AND expires > ?";
        self.one(sql, (digest(token), self.now()))
    }
}
