//! A learner's rows as JSON.

use rusqlite::Row;
use rusqlite::types::Value as Cell;
use serde_json::{Map, Value};

use super::Store;
use crate::Result;
use crate::ids::LearnerId;

/// Every part of a learner's data but their evidence, which is packed.
const PARTS: &[(&str, &str)] = &[
    (
        "profile",
        "SELECT name, field, ability, deviation, placed, created, is_teacher
        FROM learners JOIN memberships ON learner = id WHERE id = ? ORDER BY class",
    ),
    (
        "questions",
        "SELECT word, key AS sense, purpose, exercise, solution, asked, answered, reply, correct
        FROM questions q JOIN senses s ON s.id = q.sense WHERE learner = ? AND answered IS NOT NULL
        ORDER BY q.id",
    ),
    (
        "cards",
        "SELECT word, key AS sense, replace(replace(sentence, char(2), '*'), char(3),
        '*') AS sentence,
            added, due, reviewed, stability, difficulty, learned, shelved
        FROM (SELECT *, 0 AS shelved FROM cards WHERE learner = ?1 UNION ALL SELECT *, 1
        FROM shelved_cards WHERE learner = ?1) c
        JOIN senses ON id = c.sense ORDER BY added, word, key",
    ),
    (
        "texts",
        "SELECT title, added, text IS NOT NULL AS offered, approved, body
        FROM texts LEFT JOIN offers ON text = id WHERE learner = ? ORDER BY id",
    ),
    ("comments", "SELECT word, sense, body, added FROM comments WHERE learner = ? ORDER BY id"),
    (
        "tests",
        "SELECT title, number + 1 AS question, reply, iif(closed
        AND NOT is_suggestion, mark, NULL) AS mark,
            iif(closed, overridden, NULL) AS overridden
        FROM test_answers JOIN tests ON id = test WHERE learner = ?",
    ),
    ("history", "SELECT day * 86400 AS day, ability FROM history WHERE learner = ?"),
];

fn object(row: &Row) -> rusqlite::Result<Value> {
    let mut fields = Map::new();
    for name in row.as_ref().column_names() {
        let value = match row.get(name)? {
            Cell::Integer(number) => number.into(),
            Cell::Real(number) => number.into(),
            Cell::Text(text) => text.into(),
            Cell::Null | Cell::Blob(_) => Value::Null,
        };
        fields.insert(name.to_owned(), value);
    }
    Ok(fields.into())
}

impl Store {
    /// An object with a list of rows for each part.
    pub fn export(&self, id: LearnerId) -> Result<Value> {
        let mut parts = Map::new();
        for &(part, sql) in PARTS {
            parts.insert(part.to_owned(), self.each(sql, [id.0], object)?.into());
        }
        Ok(parts.into())
    }
}
