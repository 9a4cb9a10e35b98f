//! Reads and writes files of word vectors.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use evls::core::persist::write_atomically;
use evls::nlp::documents::{VectorFormat, WordVectors};
use evls::{Error, Result};

fn format(path: &Path) -> VectorFormat {
    let is_binary = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bin"));
    if is_binary { VectorFormat::Binary } else { VectorFormat::Text }
}

/// Reads word2vec's binary format if the name ends in `.bin`, or else its text format or GloVe's.
pub fn read_vectors(path: &Path) -> Result<WordVectors> {
    let file = File::open(path).map_err(|cause| Error::io(path, cause))?;
    WordVectors::import(&path.display().to_string(), BufReader::new(file), format(path))
}

/// Writes word2vec's binary format if the name ends in `.bin`, or else its text format.
pub fn write_vectors(vectors: &WordVectors, path: &Path) -> Result<()> {
    let mut bytes = Vec::new();
    vectors.export(&mut bytes, format(path)).map_err(|cause| Error::io(path, cause))?;
    write_atomically(path, &bytes)
}
