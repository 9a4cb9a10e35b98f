//! The documents that a command is pointed at, with their categories.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use evls::nlp::corpus::Document;
use evls_io::corpus::read_documents;

use crate::progress;

/// Small files are gathered up to this many bytes, so that every thread has work.
const BATCH_BYTES: usize = 1 << 20;

#[derive(Args)]
pub struct Texts {
    /// Documents, folders of them, or JSON Lines and tables with `text` and `category`; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// Take each line of a plain text as a document
    #[arg(long)]
    lines: bool,
}

/// Names some of the files in a folder that will not be read.
fn tell_of_passed_over(folder: &Path) {
    let files = evls_io::passed_over(folder);
    if files.is_empty() {
        return;
    }
    let some: Vec<_> = files.iter().take(5).map(|file| file.to_string_lossy()).collect();
    eprintln!(
        "Files passed over for their endings: {}, such as {}. A table counts only if it is named.",
        files.len(),
        evls_io::for_terminal(&some.join(", "))
    );
}

impl Texts {
    /// The name of the folder that was given; or if that is the only one, of the folder in it that has the file.
    fn category(&self, given: &Path, file: &Path) -> Result<String> {
        let inside: Vec<_> = file.strip_prefix(given)?.iter().collect();
        let name = match inside[..] {
            [] => None,
            [first, _, ..] if self.paths.len() == 1 => Some(first.to_owned()),
            _ => given.canonicalize()?.file_name().map(ToOwned::to_owned),
        };
        Ok(name.unwrap_or_default().to_string_lossy().into_owned())
    }

    /// A document without a category takes that of its folder.
    pub fn each(&self, mut take: impl FnMut(Vec<Document>) -> evls::Result<()>) -> Result<()> {
        let mut batch = Vec::new();
        let mut size = 0;
        let mut seen = HashSet::new();
        for path in &self.paths {
            tell_of_passed_over(path);
            for file in evls_io::files_in(path) {
                let file = file?;
                // A file may be named twice, or be inside two of the folders.
                if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                    continue;
                }
                let folder = self.category(path, &file)?;
                read_documents(progress::input(&file, true)?, self.lines, |documents| {
                    for mut document in documents {
                        if document.category.is_empty() {
                            document = document.in_category(&*folder);
                        }
                        size += document.text.len();
                        batch.push(document);
                    }
                    if size < BATCH_BYTES {
                        return Ok(());
                    }
                    size = 0;
                    take(std::mem::take(&mut batch))
                })?;
            }
        }
        Ok(take(batch)?)
    }
}
