//! Many documents in one call. A bad one is reported, and the others are still done.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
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
pub struct Failures(usize, usize);

impl Failures {
    pub fn is_total(&self) -> bool {
        self.0 == self.1
    }

    pub fn into_result(self) -> Result<()> {
        match self {
            Self(0, _) => Ok(()),
            Self(failed, all) => bail!("{failed} of {all} files could not be read"),
        }
    }
}

impl Documents {
    pub fn are_several(&self) -> bool {
        self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir())
    }

    /// A failure to write, or of the only file, is returned at once.
    pub fn each(&self, mut work: impl FnMut(&Path) -> evls::Result<()>) -> Result<Failures> {
        let files: Vec<_> = self.paths.iter().flat_map(|path| evls_io::files_in(path)).collect();
        let mut failures = Failures(0, files.len());
        for error in files.into_iter().filter_map(|file| file.and_then(|path| work(&path)).err()) {
            if failures.1 == 1 || matches!(error, evls::Error::Output(_)) {
                return Err(error.into());
            }
            crate::report(&error.into());
            failures.0 += 1;
        }
        Ok(failures)
    }
}
