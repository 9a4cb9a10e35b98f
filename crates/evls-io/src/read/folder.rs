//! The documents in a folder.

use std::path::{Path, PathBuf};

use evls::{Error, Result};

use super::Kind;

/// The files in and below a folder, by name, without the hidden ones.
fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~'])
    };
    let entries =
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    let paths = entries.map(move |entry| {
        entry.map(walkdir::DirEntry::into_path).map_err(|cause| Error::io(folder, cause.into()))
    });
    paths.filter(|path| match path {
        Ok(path) => path.is_file(),
        Err(_) => true,
    })
}

/// The path itself, or if it is a folder the documents in and below it, by name. Hidden files, and
/// those with other endings, are passed over.
pub fn files_in(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let mut files: Vec<_> = walk(path)
        .filter(|file| match file {
            Ok(file) => Kind::of_name(file).is_some(),
            Err(_) => true,
        })
        .collect();
    if files.is_empty() {
        let problem = "the folder has no documents; give text, HTML, subtitles, EPUB, DOCX or PDF";
        files.push(Err(Error::data(path.display().to_string(), problem)));
    }
    files
}

/// The files that [`files_in`] leaves out for their endings.
pub fn passed_over(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        walk(path).flatten().filter(|file| Kind::of_name(file).is_none()).collect()
    } else {
        Vec::new()
    }
}
