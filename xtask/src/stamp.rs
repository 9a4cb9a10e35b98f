//! Which lexicon the shipped packs were built from, so that a test can tell when they are stale.

use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

// These paths start at the root of the workspace.
pub const STAMP: &str = "xtask/packs.sha256";
pub const GRADING: &str = "crates/evls-data/english.evls";
pub const MEANINGS: &str = "crates/evls-data-meanings/meanings.evls";
pub const TRAINING: &str = "crates/evls-data-training/training.evls";
pub const SIMILARITY: &str = "crates/evls-data-similarity/similarity.evls";
pub const MARKER: &str = "crates/evls-data-similarity/marker.evls";

/// The SHA-256 of each file of the lexicon and of each pack, as `sha256sum` lists them.
pub fn of_files(root: &Path) -> Result<String> {
    let mut names = Vec::new();
    for file in root.join("lexicon").read_dir()? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".tsv") {
            names.push(format!("lexicon/{name}"));
        }
    }
    names.sort();
    names.extend([GRADING, MEANINGS, TRAINING, SIMILARITY, MARKER].map(String::from));
    let mut lines = String::new();
    for name in names {
        let bytes = std::fs::read(root.join(&name)).with_context(|| name.clone())?;
        lines += &format!("{:x}  {name}\n", Sha256::digest(bytes));
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_packs_were_built_from_this_lexicon() {
        let root = crate::root();
        let stamped = std::fs::read_to_string(root.join(STAMP)).unwrap();
        assert_eq!(
            of_files(&root).unwrap(),
            stamped,
            "the packs are stale; run `cargo xtask model`"
        );
    }
}
