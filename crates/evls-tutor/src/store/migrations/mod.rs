//! The versions of the database, and the steps between them.

mod evidence;

use evls::Grader;
use rusqlite::functions::FunctionFlags;

use super::Store;
use super::rows::row;
use crate::words::Dictionary;
use crate::{Error, Result};

/// `EVLS`, which marks the file as ours.
const APPLICATION: i64 = 0x4556_4c53;

/// Each step leads from one version to the next. A released step never changes.
const STEPS: &[&str] =
    &[include_str!("1.sql"), include_str!("2.sql"), include_str!("3.sql"), include_str!("4.sql")];
/// The version from which senses take the place of lemmas.
const WITH_SENSES: usize = 4;

row! {
    struct Header {
        application_id: i64,
        user_version: usize,
        tables: usize,
    }
}

impl Store {
    /// The version of the file. It refuses one that is not ours, or is too new.
    fn version(&self) -> Result<usize> {
        let sql =
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) AS tables
            FROM pragma_application_id, pragma_user_version";
        let Header { application_id, user_version, tables } = self.only(sql, [])?;
        let is_new = application_id == 0 && user_version == 0 && tables == 0;
        if application_id != APPLICATION && !is_new {
            return Err(Error::refused("it is another program's database; name another file"));
        }
        if user_version > STEPS.len() {
            return Err(Error::refused(format!(
                "it has version {user_version}, and this release reads up to {}; upgrade evls",
                STEPS.len()
            )));
        }
        Ok(user_version)
    }

    /// Brings the file up to date in one transaction.
    pub(super) fn migrate(&self) -> Result<()> {
        if self.version()? == STEPS.len() {
            return Ok(());
        }
        self.add_sense_key_function()?;
        // Otherwise, replacing a table would delete the rows that refer to it.
        self.batch("PRAGMA foreign_keys = OFF")?;
        self.write(|| {
            // Another process may have got here first.
            for (done, step) in STEPS.iter().enumerate().skip(self.version()?) {
                self.batch(step)?;
                if done + 1 == WITH_SENSES {
                    self.move_evidence_to_senses(&Grader::english())?;
                }
            }
            let version = STEPS.len();
            self.batch(&format!(
                "PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {version}"
            ))
        })?;
        self.batch("PRAGMA foreign_keys = ON")
    }

    /// Lets a step ask for `sense_key(word, pos)`.
    fn add_sense_key_function(&self) -> Result<()> {
        let dictionary = Dictionary::new(Grader::english());
        let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
        let added = self.db.create_scalar_function("sense_key", 2, flags, move |call| {
            let word: String = call.get(0)?;
            let pos = call.get::<Option<String>>(1)?.and_then(|tag| tag.parse().ok());
            Ok(dictionary.headword_as_written(&word, pos).sense.to_string())
        });
        added.map_err(super::failed)
    }
}
