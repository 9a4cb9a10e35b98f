//! The versions of the database.

use rusqlite::Connection;

use crate::{Error, Result};

/// `EVLS`, which marks the file as ours.
const APPLICATION: i32 = 0x4556_4c53;

/// Each step leads from one version to the next. A released step never changes.
pub const MIGRATIONS: &[&str] =
    &[include_str!("1.sql"), include_str!("2.sql"), include_str!("3.sql")];

/// The version of the file. It refuses one that is not ours, or is too new, before anything is written.
pub fn version(db: &Connection) -> Result<usize> {
    let (application, version, tables): (i32, usize, usize) = db.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    if application != APPLICATION && (application, version, tables) != (0, 0, 0) {
        return Err(Error::refused("it is another program's database; name another file"));
    }
    if version > MIGRATIONS.len() {
        let known = MIGRATIONS.len();
        return Err(Error::refused(format!(
            "it has version {version}, and this release reads up to {known}; upgrade evls"
        )));
    }
    Ok(version)
}

/// Brings the file up to date. It is run inside a transaction.
pub fn migrate(db: &Connection) -> Result<()> {
    MIGRATIONS[version(db)?..].iter().try_for_each(|step| db.execute_batch(step))?;
    db.pragma_update(None, "application_id", APPLICATION)?;
    Ok(db.pragma_update(None, "user_version", MIGRATIONS.len())?)
}
