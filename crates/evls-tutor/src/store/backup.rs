//! A copy of the database.

use std::path::Path;

use super::{Store, failed};
use crate::{Error, Result};

impl Store {
    pub fn back_up(&self, path: &Path) -> Result<()> {
        let refused = |problem: &str| Error::refused(format!("{}: {problem}", path.display()));
        let unwritable = |cause| evls::Error::io(path, cause);
        if path.exists() {
            return Err(refused("this file exists already; choose another name, or remove it"));
        }
        let absolute = std::path::absolute(path).map_err(unwritable)?;
        // A temporary file is private from the start, and goes again if anything fails.
        let folder = absolute.parent().unwrap_or(&absolute);
        let draft = tempfile::NamedTempFile::new_in(folder).map_err(unwritable)?;
        let name = draft
            .path()
            .to_str()
            .ok_or_else(|| refused("its path is not Unicode; choose another"))?;
        self.db.execute("VACUUM INTO ?", [name]).map_err(failed)?;
        draft.as_file().sync_all().map_err(unwritable)?;
        draft.persist_noclobber(path).map_err(|cause| unwritable(cause.error))?;
        Ok(())
    }
}
