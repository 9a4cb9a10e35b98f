//! The folder of public data sets, which `EVLS_DATA` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use evls::{Cefr, WordRow};
use evls_io::Table;
use sha2::{Digest, Sha256};

/// The number of folds of the CEFR lists.
pub const FOLDS: u8 = 5;

/// The path of a file in the data folder.
pub fn path(name: &str) -> Result<PathBuf> {
    let folder = std::env::var_os("EVLS_DATA")
        .context("set EVLS_DATA to the data folder (see docs/model.md)")?;
    Ok(Path::new(&folder).join(name))
}

/// The text of a file.
pub fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| path.display().to_string())
}

/// The cells of each row below the header of a TSV file without quoting.
pub fn rows(path: &Path) -> Result<Vec<Vec<String>>> {
    Ok(read(path)?
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect())
}

/// All the entries of CEFR-J and Octanove.
pub fn cefr() -> Result<Vec<(WordRow, Cefr)>> {
    let mut entries = Vec::new();
    for file in ["cefrj-vocabulary-profile-1.5.csv", "octanove-vocabulary-profile-c1c2-1.0.csv"] {
        let levels = Table::open(&path("cefr")?.join(file))?.levels()?;
        entries.extend(levels.into_iter().map(|(row, grade)| (row, grade.cefr())));
    }
    Ok(entries)
}

/// The fold of an entry: the first byte of the SHA-256 of its lower-cased first headword, modulo 5.
pub fn fold(row: &WordRow) -> u8 {
    let headword = row.word.split('/').next().unwrap_or("");
    Sha256::digest(headword.to_lowercase())[0] % FOLDS
}
