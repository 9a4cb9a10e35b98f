//! The database. All the SQL is in this folder, with a file for each kind of thing that is stored.
//!
//! The store decides nothing: the rules, and who may do what, are with the handles that call it.

mod accounts;
mod backup;
mod cards;
mod class_tests;
mod class_words;
mod classes;
mod comments;
mod corpora;
mod export;
mod learners;
mod migrations;
mod papers;
mod questions;
mod rows;
mod senses;
mod statistics;
mod texts;

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use rusqlite::{
    Connection, ErrorCode, OptionalExtension, Params, Row, Transaction, TransactionBehavior,
};

pub use accounts::{Account, LinkRow};
pub use cards::{Card, Schedule};
pub use class_tests::Test;
pub use classes::Membership;
pub use comments::Comment;
pub use corpora::ListKind;
pub use learners::{LearnerRow, Side};
pub use papers::AutomaticMark;
pub use questions::{PlacementAnswer, Purpose};
pub use rows::Json;
use rows::{FromColumn, FromRow};
pub use senses::SenseItem;
pub use statistics::Behaviour;
pub use texts::{OfferState, Text, TextSense};

use crate::{Error, Result};

/// A day, in seconds.
pub const DAY: i64 = 86_400;
/// How long a write waits for another program's.
const PATIENCE: Duration = Duration::from_secs(60);

/// Tells the time, in seconds since 1970.
pub type Clock = Arc<dyn Fn() -> i64 + Send + Sync>;

/// One connection to the database.
pub struct Store {
    db: Connection,
    pub path: PathBuf,
    /// Threads queue here to write, since SQLite's own waiting sleeps for milliseconds at a time.
    writing: Arc<Mutex<()>>,
    pub clock: Clock,
}

fn failed(cause: rusqlite::Error) -> Error {
    match cause.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => {
            Error::refused("it is no tutor database; name another file")
        }
        Some(ErrorCode::DatabaseBusy) => {
            Error::refused("another program is writing to the database; try again")
        }
        _ => Error::Database(cause.into()),
    }
}

fn connection(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open(path)?;
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(128);
    db.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;",
    )?;
    Ok(db)
}

/// Makes a file that only its owner can read, unless there is one.
fn create_private(path: &Path) -> std::io::Result<()> {
    // Closing a handle on an existing file would drop the locks of this process's connections.
    if !path.exists() {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.create(true).append(true).open(path)?;
    }
    Ok(())
}

fn system_time() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

fn first_column<T: FromColumn>(row: &Row) -> rusqlite::Result<T> {
    T::read(row, row.as_ref().column_name(0)?)
}

/// Opening, and transactions.
impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let unreachable = |cause| evls::Error::io(path, cause);
        create_private(path).map_err(unreachable)?;
        let path = std::path::absolute(path).map_err(unreachable)?;
        let db = connection(&path).map_err(failed)?;
        let store = Self { db, path, writing: Arc::default(), clock: Arc::new(system_time) };
        store.migrate()?;
        // SQLite does not wait for other processes over this change. They are making the same one.
        match store.db.pragma_update(None, "journal_mode", "WAL") {
            Err(cause) if cause.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) => {
                Err(failed(cause))
            }
            _ => Ok(store),
        }
    }

    /// Another connection to the same file.
    pub fn connect(&self) -> Result<Self> {
        Ok(Self {
            db: connection(&self.path).map_err(failed)?,
            path: self.path.clone(),
            writing: Arc::clone(&self.writing),
            clock: Arc::clone(&self.clock),
        })
    }

    pub fn now(&self) -> i64 {
        (self.clock)()
    }

    fn is_in_transaction(&self) -> bool {
        !self.db.is_autocommit()
    }

    /// Does all of `work`, or none of it. Inside another write, it is part of that one.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_in_transaction() {
            return work();
        }
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction =
            Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate).map_err(failed)?;
        let result = work()?;
        transaction.commit().map_err(failed)?;
        Ok(result)
    }

    /// As [`Store::write`], without waiting for the disk. It is for what can be made again after a
    /// power cut, such as a question that has no answer yet.
    pub fn write_lightly<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.batch("PRAGMA synchronous = NORMAL")?;
        let result = self.write(work);
        self.batch("PRAGMA synchronous = FULL")?;
        result
    }

    /// Does `work`, which must not write, on one state of the database.
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.is_in_transaction() {
            return work();
        }
        let _snapshot = self.db.unchecked_transaction().map_err(failed)?;
        work()
    }

    /// Empties the write-ahead log, unless a long read is using it.
    pub fn scrub(&self) -> Result<()> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        self.db.busy_timeout(Duration::from_millis(50)).map_err(failed)?;
        let emptied = self.db.pragma_update(None, "wal_checkpoint", "TRUNCATE");
        self.db.busy_timeout(PATIENCE).and(emptied).map_err(failed)
    }
}

/// The ways to run SQL. They are private, which keeps it in this folder.
impl Store {
    fn batch(&self, sql: &str) -> Result<()> {
        self.db.execute_batch(sql).map_err(failed)
    }

    /// Runs a statement, and tells whether it changed any row.
    fn changes(&self, sql: &str, values: impl Params) -> Result<bool> {
        self.write(|| {
            let mut statement = self.db.prepare_cached(sql).map_err(failed)?;
            Ok(statement.execute(values).map_err(failed)? > 0)
        })
    }

    fn run(&self, sql: &str, values: impl Params) -> Result<()> {
        self.changes(sql, values).map(drop)
    }

    /// Adds a row, and gives its id.
    fn insert(&self, sql: &str, values: impl Params) -> Result<i64> {
        self.run(sql, values)?;
        Ok(self.db.last_insert_rowid())
    }

    fn each<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.db.prepare_cached(sql).map_err(failed)?;
        statement.query_map(values, read).and_then(Iterator::collect).map_err(failed)
    }

    fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        let mut statement = self.db.prepare_cached(sql).map_err(failed)?;
        statement.query_row(values, read).optional().map_err(failed)
    }

    /// Every row of a query.
    fn all<T: FromRow>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        self.each(sql, values, T::from_row)
    }

    /// The first row of a query.
    fn one<T: FromRow>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        self.first(sql, values, T::from_row)
    }

    /// The row of a query that always has one, such as a count.
    fn only<T: FromRow>(&self, sql: &str, values: impl Params) -> Result<T> {
        self.one(sql, values)?.ok_or_else(|| failed(rusqlite::Error::QueryReturnedNoRows))
    }

    /// Every value of a query with one column.
    fn column<T: FromColumn>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        self.each(sql, values, first_column)
    }

    /// The first value of a query with one column.
    fn value<T: FromColumn>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        self.first(sql, values, first_column)
    }

    fn count(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.value(sql, values)?.unwrap_or(0))
    }

    /// Whether a query has any row.
    fn finds(&self, sql: &str, values: impl Params) -> Result<bool> {
        Ok(self.first(sql, values, |_| Ok(()))?.is_some())
    }
}
