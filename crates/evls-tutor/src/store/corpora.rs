//! The corpus that a class was given, and the lists of words that are drawn from it.

use super::Store;
use super::rows::Json;
use crate::Result;
use crate::ids::ClassId;

/// What a list of words is.
#[derive(Debug, Clone, Copy)]
pub enum ListKind {
    /// The words that matter in a field. The field of the whole corpus is empty.
    Keywords,
    /// The words that go with a word.
    Partners,
}

impl ListKind {
    fn name(self) -> &'static str {
        match self {
            Self::Keywords => "keywords",
            Self::Partners => "partners",
        }
    }
}

impl Store {
    pub fn corpus_file(&self, class: ClassId) -> Result<Option<Vec<u8>>> {
        self.value("SELECT file FROM corpora WHERE class = ?", [class.0])
    }

    pub fn set_corpus_file(&self, class: ClassId, file: &[u8]) -> Result<()> {
        self.run("REPLACE INTO corpora VALUES (?, ?)", (class.0, file))
    }

    pub fn add_word_list(
        &self,
        class: ClassId,
        kind: ListKind,
        subject: &str,
        words: &[&str],
    ) -> Result<()> {
        self.run(
            "INSERT INTO word_lists VALUES (?, ?, ?, ?)",
            (class.0, kind.name(), subject, Json(words)),
        )
    }

    pub fn delete_word_lists(&self, class: ClassId) -> Result<()> {
        self.run("DELETE FROM word_lists WHERE class = ?", [class.0])
    }

    pub fn word_list(&self, class: ClassId, kind: ListKind, subject: &str) -> Result<Vec<String>> {
        let sql = "SELECT value FROM word_lists, json_each(words)
            WHERE class = ? AND kind = ? AND subject = ?";
        self.column(sql, (class.0, kind.name(), subject))
    }

    /// The fields that have keywords.
    pub fn fields(&self, class: ClassId) -> Result<Vec<String>> {
        let sql = "SELECT subject FROM word_lists WHERE class = ? AND kind = ? AND subject != ''
            ORDER BY subject";
        self.column(sql, (class.0, ListKind::Keywords.name()))
    }
}
