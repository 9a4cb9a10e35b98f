//! Readers for the published files that the model is made from.

pub mod cmudict;
pub mod glove;
pub mod labels;
pub mod lexicon;
pub mod treebank;
pub mod tubelex;
pub mod wikipedia;
pub mod wordfreq;
pub mod wordnet;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

/// A map whose order is the same in every run.
pub type Map<K, V> = FxHashMap<K, V>;

pub struct Folders {
    pub data: PathBuf,
    pub packages: PathBuf,
    pub lexicon: PathBuf,
}

fn unpack(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("gz") => flate2::read::MultiGzDecoder::new(file).read_to_end(&mut bytes)?,
        Some("xz") => liblzma::read::XzDecoder::new(file).read_to_end(&mut bytes)?,
        _ => file.read_to_end(&mut bytes)?,
    };
    Ok(bytes)
}

/// The contents of a file, unpacked if its name ends in `.gz` or `.xz`.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    unpack(path).with_context(|| format!("{} (docs/model.md says where to get it)", path.display()))
}

pub fn text(path: &Path) -> Result<String> {
    String::from_utf8(bytes(path)?).with_context(|| path.display().to_string())
}

/// Reads each row below the header of a TSV file without quoting. Missing cells are empty.
pub fn rows<T, const N: usize>(
    path: &Path,
    mut read: impl FnMut([&str; N]) -> Result<T>,
) -> Result<Vec<T>> {
    let row = |(at, line): (usize, &str)| {
        let mut cells = line.split('\t');
        read(std::array::from_fn(|_| cells.next().unwrap_or("")))
            .with_context(|| format!("{}, line {}", path.display(), at + 1))
    };
    text(path)?.lines().enumerate().skip(1).map(row).collect()
}
