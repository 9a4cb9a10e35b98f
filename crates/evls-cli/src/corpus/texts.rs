//! The documents that a command is pointed at, with their categories.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use evls::nlp::corpus::Document;
use evls_io::corpus::read_documents;

use crate::progress;

#[derive(Args)]
pub struct Texts {
    /// Documents, folders of them, or JSON Lines and tables with `text` and `category`; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// Take each line of a plain text as a document
    #[arg(long)]
    lines: bool,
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
            let others = evls_io::passed_over(path);
            if !others.is_empty() {
                let some: Vec<_> =
                    others.iter().take(5).map(|file| file.to_string_lossy()).collect();
                eprintln!(
                    "Files passed over for their endings: {}, such as {}. A table counts only if it is named.",
                    others.len(),
                    evls_io::for_terminal(&some.join(", "))
                );
            }
            for file in evls_io::files_in(path) {
                let file = file?;
                // A file may be named twice, or be inside two of the folders.
                if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                    continue;
                }
                let folder = self.category(path, &file)?;
                read_documents(progress::input(&file, true)?, self.lines, |documents| {
                    for one in documents {
                        size += one.text.len();
                        batch.push(if one.category.is_empty() {
                            one.in_category(&*folder)
                        } else {
                            one
                        });
                    }
                    // Small files are gathered, so that every thread has work.
                    if size < 1 << 20 {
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
