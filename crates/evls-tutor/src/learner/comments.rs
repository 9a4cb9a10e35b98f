//! Comments on words, which the whole class can read.

use super::LearnerHandle;
use crate::error::limited;
use crate::ids::CommentId;
use crate::store::{Comment, DAY};
use crate::{Error, Result, WordEntry};

const LONGEST_COMMENT: usize = 1000;
const MOST_IN_A_DAY: usize = 100;
const SHOWN: usize = 100;

impl LearnerHandle<'_> {
    /// Adds a comment that the whole class can read. The same one is added once.
    pub fn comment(&self, about: &WordEntry, body: &str) -> Result<()> {
        let body = limited("comment", body, LONGEST_COMMENT)?;
        let store = self.store();
        store.write(|| {
            if store.comments_since(self.id, store.now() - DAY)? >= MOST_IN_A_DAY {
                return Err(Error::refused(
                    "you are at the limit of 100 comments in a day; write more tomorrow",
                ));
            }
            store.add_comment(self.class.id, self.id, &about.headword(), body)
        })
    }

    /// The class's latest 100 comments on a sense, or on any, the latest first.
    pub fn comments(&self, about: Option<&WordEntry>) -> Result<Vec<Comment>> {
        self.store().comments(self.class.id, about.map(|entry| &entry.sense), SHOWN)
    }

    /// Deletes one of their own comments, or if they are a teacher anyone's in the class.
    pub fn delete_comment(&self, comment: CommentId) -> Result<()> {
        let author = if self.profile()?.is_teacher { None } else { Some(self.id) };
        if !self.store().delete_comment(self.class.id, comment, author)? {
            return Err(Error::missing("such comment"));
        }
        Ok(())
    }
}
