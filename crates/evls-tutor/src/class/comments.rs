use crate::error::limited;
use crate::store::{DAY, id};
use crate::{Error, LearnerId, Result, Tutor};

const MOST_IN_A_DAY: usize = 100;
const SHOWN: usize = 100;

id! {
    /// The number of a comment.
    CommentId
}

/// What someone in the class wrote about a word.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment {
    /// Its number.
    pub id: CommentId,
    /// The word.
    pub word: String,
    /// Who wrote it.
    pub author: LearnerId,
    /// Their name.
    pub name: String,
    /// What they wrote.
    pub body: String,
}

impl Tutor {
    /// Adds a comment that the whole class can read. The same one is added once.
    pub fn comment(&self, id: LearnerId, word: &str, body: &str) -> Result<()> {
        let (word, body) = (self.lemma(word)?, limited("comment", body, 1000)?);
        self.write(|| {
            if self.value(
                "SELECT count(*) FROM comments WHERE learner = ? AND added > ?",
                (id, self.now() - DAY),
            )? >= Some(MOST_IN_A_DAY)
            {
                return Err(Error::refused(
                    "you are at the limit of 100 comments in a day; write more tomorrow",
                ));
            }
            self.run(
                "INSERT OR IGNORE INTO comments (word, learner, body, added) VALUES (?, ?, ?, ?)",
                (word, id, body, self.now()),
            )
            .map(drop)
        })
    }

    /// The latest 100 comments on a word, or on any word, the latest first.
    pub fn comments(&self, word: Option<&str>) -> Result<Vec<Comment>> {
        let sql = "SELECT c.id, word, learner, name, body FROM comments c JOIN learners l ON l.id = learner WHERE word = coalesce(?, word) ORDER BY c.id DESC LIMIT ?";
        let rows = self.all(sql, (word.map(|word| self.lemma(word)).transpose()?, SHOWN))?;
        Ok(rows
            .into_iter()
            .map(|(id, word, author, name, body)| Comment { id, word, author, name, body })
            .collect())
    }

    /// Deletes one of the learner's own comments, or if they are a teacher anyone's.
    pub fn delete_comment(&self, id: LearnerId, comment: CommentId) -> Result<()> {
        let sql = "DELETE FROM comments WHERE id = ?2 AND (learner = ?1 OR (SELECT is_teacher FROM learners WHERE id = ?1))";
        if self.run(sql, (id, comment))? == 0 {
            Err(Error::missing("such comment"))
        } else {
            Ok(())
        }
    }
}
