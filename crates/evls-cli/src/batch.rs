//! Many documents in one call. A bad one is reported, and the others are still done.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

/// A page or a deck holds its texts whole, each up to this many bytes.
pub const LARGEST_TEXT: usize = 256 << 20;

#[derive(Args)]
pub struct Documents {
    /// Text, Markdown, HTML, subtitles, EPUB, DOCX, PDF or JSON Lines, or folders of them; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,
}

/// How many files failed, and of how many.
#[must_use]
pub struct Failures {
    failed: usize,
    files: usize,
}

impl Failures {
    pub fn is_total(&self) -> bool {
        self.failed == self.files
    }

    pub fn into_result(self) -> Result<()> {
        ensure!(self.failed == 0, "{} of {} files could not be read", self.failed, self.files);
        Ok(())
    }
}

impl Documents {
    pub fn are_several(&self) -> bool {
        self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir())
    }

    /// A failure to write, or of the only file, is returned at once.
    pub fn each(&self, mut work: impl FnMut(&Path) -> evls::Result<()>) -> Result<Failures> {
        let files: Vec<_> = self.paths.iter().flat_map(|path| evls_io::files_in(path)).collect();
        let mut failures = Failures { failed: 0, files: files.len() };
        for file in files {
            let Err(error) = file.and_then(|path| work(&path)) else { continue };
            if failures.files == 1 || matches!(error, evls::Error::Output(_)) {
                return Err(error.into());
            }
            crate::report(&error.into());
            failures.failed += 1;
        }
        Ok(failures)
    }
}
