//! Learners who delete their own accounts.

use crate::store::{DAY, Json};
use crate::{LearnerId, Result, Tutor};

/// That someone left the class. Their name is deleted with the rest of their data.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    /// Its number. Later ones have higher numbers.
    pub number: i64,
    /// How many whole days ago it was.
    pub days_ago: i64,
    /// The titles of the tests whose papers went with them.
    pub tests: Vec<String>,
}

impl Tutor {
    /// As [`Tutor::delete_learner`], at the learner's own wish. The teachers are told that someone left.
    pub fn leave(&self, id: LearnerId) -> Result<()> {
        self.delete_learner_after(id, || {
            let sql = "SELECT title FROM tests JOIN test_answers ON test = id WHERE learner = ? AND number = 0 ORDER BY id";
            let tests: Vec<String> = self.column(sql, [id])?;
            self.run("INSERT INTO departures (time, tests) VALUES (?, ?)", (self.now(), Json(tests)))?;
            Ok(())
        })
    }

    /// The departures that no teacher has dismissed, the earliest first.
    pub fn departures(&self) -> Result<Vec<Departure>> {
        let departure = |(number, time, Json(tests)): (i64, i64, _)| Departure {
            number,
            days_ago: (self.now() - time).max(0) / DAY,
            tests,
        };
        let rows = self.all("SELECT id, time, tests FROM departures ORDER BY id", [])?;
        Ok(rows.into_iter().map(departure).collect())
    }

    /// Forgets the departures up to this number, which a teacher has seen.
    pub fn dismiss_departures(&self, last: i64) -> Result<()> {
        self.run("DELETE FROM departures WHERE id <= ?", [last]).map(drop)
    }
}
