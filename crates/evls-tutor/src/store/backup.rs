//! A copy of the database.

use std::path::Path;

use crate::{Error, Result, Tutor};

impl Tutor {
    /// Writes a copy of the database that only its owner can read. It is safe while others use the
    /// database, and it never replaces a file.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// let tutor = evls_tutor::Tutor::open(folder.path().join("class.db"))?;
    /// tutor.enrol("Ada")?;
    /// tutor.back_up(folder.path().join("copy.db"))?;
    /// assert!(evls_tutor::Tutor::open(folder.path().join("copy.db"))?.find_learner("Ada")?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn back_up(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let refused = |problem: &str| Error::refused(format!("{}: {problem}", path.display()));
        let failed = |cause| evls::Error::io(path, cause);
        if path.exists() {
            return Err(refused("this file exists already; choose another name, or remove it"));
        }
        let absolute = std::path::absolute(path).map_err(failed)?;
        // A temporary file is private from the start, and goes again if anything fails.
        let draft = tempfile::NamedTempFile::new_in(absolute.parent().unwrap_or(&absolute));
        let draft = draft.map_err(failed)?;
        let name = draft
            .path()
            .to_str()
            .ok_or_else(|| refused("its path is not Unicode; choose another"))?;
        self.db.execute("VACUUM INTO ?", [name])?;
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist_noclobber(path).map_err(|cause| failed(cause.error))?;
        Ok(())
    }
}
