//! The database, and the few ways in which all the rest reaches it.

mod backup;
mod cells;
mod schema;

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use evls::Grader;
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};

pub(crate) use cells::{Json, id};

use crate::words::Catalogue;
use crate::{Error, Result};

pub const DAY: i64 = 86_400;
const PATIENCE: Duration = Duration::from_secs(60);

/// Tells the time, in seconds since 1970.
pub type Clock = Arc<dyn Fn() -> i64 + Send + Sync>;

/// A connection to a tutor's database. The [crate] page has an example.
///
/// Each change is one transaction, and is on disk when its method returns. Only the counting of the
/// class corpus follows in a second. Several processes may use one file. For another thread, make
/// another connection with [`Tutor::connect`].
pub struct Tutor {
    db: Connection,
    path: PathBuf,
    /// Threads queue here to write, since SQLite's own waiting sleeps for milliseconds at a time.
    writing: Arc<Mutex<()>>,
    clock: Clock,
    pub(crate) catalogue: Arc<Catalogue>,
}

fn connection(path: &Path) -> Result<Connection> {
    let db = Connection::open(path)?;
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(128);
    db.execute_batch(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;",
    )?;
    Ok(db)
}

fn system_time() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

impl Tutor {
    /// Opens a database, or makes one that only its owner can read. An older one is migrated.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::prepare(path).map_err(|error| match error {
            Error::Evls(_) => error,
            other => evls::Error::data(path.display().to_string(), other.to_string()).into(),
        })
    }

    fn prepare(path: &Path) -> Result<Self> {
        let failed = |cause| evls::Error::io(path, cause);
        // Closing a handle on an existing file would drop the locks of this process's connections.
        if !path.exists() {
            let mut options = OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            options.create(true).append(true).open(path).map_err(failed)?;
        }
        let path = std::path::absolute(path).map_err(failed)?;
        let (db, catalogue) = (connection(&path)?, Arc::new(Catalogue::new(Grader::english())));
        let tutor =
            Self { db, path, writing: Arc::default(), clock: Arc::new(system_time), catalogue };
        if schema::version(&tutor.db)? < schema::MIGRATIONS.len() {
            tutor.write(|| schema::migrate(&tutor.db))?;
        }
        // SQLite does not wait for other processes over this change. They are making the same one.
        match tutor.db.pragma_update(None, "journal_mode", "WAL") {
            Err(cause) if cause.sqlite_error_code() != Some(rusqlite::ErrorCode::DatabaseBusy) => {
                Err(cause.into())
            }
            _ => Ok(tutor),
        }
    }

    /// Another connection to the same file, which shares this one's word lists and clock.
    pub fn connect(&self) -> Result<Self> {
        let Self { path, writing, clock, catalogue, .. } = self;
        Ok(Self {
            db: connection(path)?,
            path: path.clone(),
            writing: writing.clone(),
            clock: clock.clone(),
            catalogue: catalogue.clone(),
        })
    }

    /// Uses another grader than the shipped one as the prior for words.
    pub fn with_grader(self, grader: Grader) -> Self {
        Self { catalogue: Arc::new(Catalogue::new(grader)), ..self }
    }

    /// Uses another clock than the system's, as in a simulation.
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Builds the word lists now, which the first question would otherwise wait for.
    pub fn warm_up(&self) {
        self.catalogue.all();
        self.catalogue.counted_words();
    }

    /// The grader.
    pub fn grader(&self) -> &Grader {
        &self.catalogue.grader
    }

    /// The time, in seconds since 1970.
    pub fn now(&self) -> i64 {
        (self.clock)()
    }

    /// Does all of `work`, or none of it. Inside another write, it is part of that one.
    pub(crate) fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.db.is_autocommit() {
            return work();
        }
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
        let result = work()?;
        transaction.commit()?;
        Ok(result)
    }

    /// As [`Tutor::write`], without waiting for the disk. It is for what can be made again after a
    /// power cut, such as a question that has no answer yet.
    pub(crate) fn write_lightly<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.db.execute_batch("PRAGMA synchronous = NORMAL")?;
        let result = self.write(work);
        self.db.execute_batch("PRAGMA synchronous = FULL")?;
        result
    }

    /// Does `work`, which must not write, on one state of the database.
    pub(crate) fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _snapshot =
            self.db.is_autocommit().then(|| self.db.unchecked_transaction()).transpose()?;
        work()
    }

    /// Runs a statement, and gives the number of rows that it changed.
    pub(crate) fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        self.write(|| Ok(self.db.prepare_cached(sql)?.execute(values)?))
    }

    /// Adds a row, and gives its id.
    pub(crate) fn insert(&self, sql: &str, values: impl Params) -> Result<i64> {
        self.run(sql, values).map(|_| self.db.last_insert_rowid())
    }

    /// Every row of a query, each as a tuple.
    pub(crate) fn all<T>(&self, sql: &str, values: impl Params) -> Result<Vec<T>>
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        Ok(self
            .db
            .prepare_cached(sql)?
            .query_map(values, |row| T::try_from(row))?
            .collect::<Result<_, _>>()?)
    }

    /// The first row of a query, as a tuple.
    pub(crate) fn one<T>(&self, sql: &str, values: impl Params) -> Result<Option<T>>
    where
        T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>,
    {
        Ok(self.db.prepare_cached(sql)?.query_row(values, |row| T::try_from(row)).optional()?)
    }

    /// The first cell of a query.
    pub(crate) fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.one(sql, values)?.map(|(value,)| value))
    }

    /// The first cell of each row of a query.
    pub(crate) fn column<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        Ok(self.all(sql, values)?.into_iter().map(|(value,)| value).collect())
    }

    /// The rows of a query as JSON objects.
    pub(crate) fn objects(&self, sql: &str, values: impl Params) -> Result<serde_json::Value> {
        use rusqlite::types::Value::{Integer, Real, Text};
        let mut statement = self.db.prepare(sql)?;
        let names: Vec<String> = statement.column_names().into_iter().map(String::from).collect();
        let cell = |row: &Row, name: &String| {
            let value = match row.get(name.as_str())? {
                Integer(number) => number.into(),
                Real(number) => number.into(),
                Text(text) => text.into(),
                _ => serde_json::Value::Null,
            };
            Ok((name.clone(), value))
        };
        let objects = statement.query_map(values, |row| {
            names.iter().map(|name| cell(row, name)).collect::<Result<serde_json::Value, _>>()
        })?;
        Ok(objects.collect::<Result<_, _>>()?)
    }

    /// Empties the write-ahead log, which would otherwise keep what was deleted. It gives way to a
    /// long read, such as a backup, so a server should call it again from time to time.
    pub fn scrub(&self) -> Result<()> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        self.db.busy_timeout(Duration::from_millis(50))?;
        let emptied = self.db.pragma_update(None, "wal_checkpoint", "TRUNCATE");
        Ok(self.db.busy_timeout(PATIENCE).and(emptied)?)
    }
}

impl std::fmt::Debug for Tutor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Tutor").field(&self.path).finish()
    }
}
