//! Comments on senses.

use evls::SenseKey;

use super::Store;
use super::rows::row;
use crate::Result;
use crate::ids::{ClassId, CommentId, LearnerId};
use crate::words::Headword;

row! {
    /// What someone in the class wrote about a word.
    #[derive(Debug, Clone, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Comment {
        /// Its number.
        pub id: CommentId,
        /// The word.
        pub word: String,
        /// The sense of the word.
        pub sense: SenseKey,
        /// Who wrote it.
        pub author: LearnerId,
        /// Their name.
        pub name: String,
        /// What they wrote.
        pub body: String,
    }
}

impl Store {
    /// The same comment is added once.
    pub fn add_comment(
        &self,
        class: ClassId,
        id: LearnerId,
        about: &Headword,
        body: &str,
    ) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO comments (class, sense, word, learner, body, added)
            VALUES (?, ?, ?, ?, ?, ?)";
        self.run(sql, (class.0, about.sense.to_string(), &about.word, id.0, body, self.now()))
    }

    pub fn comments_since(&self, id: LearnerId, since: i64) -> Result<usize> {
        self.count("SELECT count(*) FROM comments WHERE learner = ? AND added > ?", (id.0, since))
    }

    /// The comments on one sense or on any, the latest first.
    pub fn comments(
        &self,
        class: ClassId,
        sense: Option<&SenseKey>,
        most: usize,
    ) -> Result<Vec<Comment>> {
        let sql = "SELECT c.id, word, sense, learner AS author, name, body
            FROM comments c JOIN learners l ON l.id = learner
            WHERE class = ? AND sense = coalesce(?, sense) ORDER BY c.id DESC LIMIT ?";
        self.all(sql, (class.0, sense.map(SenseKey::to_string), most))
    }

    /// Deletes a comment by one `author` or by any, and tells whether there was one.
    pub fn delete_comment(
        &self,
        class: ClassId,
        comment: CommentId,
        author: Option<LearnerId>,
    ) -> Result<bool> {
        let sql =
            "DELETE FROM comments WHERE class = ? AND id = ? AND learner = coalesce(?, learner)";
        self.changes(sql, (class.0, comment.0, author.map(|id| id.0)))
    }
}
