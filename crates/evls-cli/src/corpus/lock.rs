//! Lets one process at a time write a corpus, so that none loses what another has added.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use same_file::Handle;

/// A lock on a file beside the corpus, which itself is replaced each time that it is written.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for any other writer of `corpus`.
    pub fn take(corpus: &Path) -> Result<Self> {
        let corpus = corpus.canonicalize().unwrap_or_else(|_| corpus.to_owned());
        let mut name = OsString::from(".");
        name.extend([corpus.file_name().unwrap_or_default(), ".lock".as_ref()]);
        let path = corpus.with_file_name(name);
        let failed = || format!("{}: it cannot be locked for writing", corpus.display());
        loop {
            let file =
                File::options().create(true).append(true).open(&path).with_context(failed)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    eprintln!("Waiting for another evls to finish with {}.", corpus.display());
                    file.lock().with_context(failed)?;
                }
                other => other.with_context(failed)?,
            }
            // The writer before us removes the file as it leaves, and then this lock guards nothing.
            let held = Handle::from_file(file).with_context(failed)?;
            if Handle::from_path(&path).is_ok_and(|present| present == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays behind does no harm: the next writer locks and removes it.
        fs::remove_file(&self.path).ok();
    }
}
