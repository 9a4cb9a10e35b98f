//! The vector files of word2vec and GloVe.

use std::io::{self, BufRead, Read, Write};

use evls_core::ndarray::Array2;
use evls_core::{Error, Result};

use super::WordVectors;
use super::terms::Terms;

pub const MOST_DIMENSIONS: usize = 4096;
const LONGEST_LINE: u64 = 1 << 18;

/// A format of word2vec. Both start with a line that counts the words and the dimensions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum VectorFormat {
    /// A line for each word, with its numbers. GloVe's files are this without the first line.
    Text,
    /// Each word, a space, and its numbers as little-endian floats.
    Binary,
}

fn numbers(line: &str) -> Option<Vec<f32>> {
    line.split_ascii_whitespace().map(|cell| cell.parse().ok()).collect()
}

/// The word and the numbers of a line. Some of GloVe's words have spaces in them.
fn split(line: &str, dimensions: usize) -> Option<(&str, Vec<f32>)> {
    let at = line.trim_end().rmatch_indices([' ', '\t']).nth(dimensions - 1)?.0;
    let is_cut_short =
        line[..at].rsplit_once([' ', '\t']).is_some_and(|(_, last)| last.parse::<f32>().is_ok());
    Some((
        &line[..at],
        numbers(&line[at..]).filter(|values| values.len() == dimensions && !is_cut_short)?,
    ))
}

impl WordVectors {
    /// Reads a word2vec or GloVe file, which errors call `name`. Of a repeated word, the first counts.
    ///
    /// ```
    /// use evls_nlp::documents::{VectorFormat, WordVectors};
    ///
    /// let glove = WordVectors::import("glove.txt", &b"cat 1 0\ndog 1 0.5\n"[..], VectorFormat::Text)?;
    /// let mut file = Vec::new();
    /// glove.export(&mut file, VectorFormat::Text)?;
    /// assert_eq!(file, b"2 2\ncat 1 0\ndog 1 0.5\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn import(name: &str, mut source: impl BufRead, format: VectorFormat) -> Result<Self> {
        let (mut terms, mut values) = (Terms::default(), Vec::new());
        let (mut promised, mut dimensions, mut found) = (None, 0, 0);
        for number in 1.. {
            let wrong = |problem: &str| Error::data(format!("{name}, line {number}"), problem);
            let (is_binary, mut bytes) =
                (format == VectorFormat::Binary && dimensions > 0, Vec::new());
            let read = source
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(if is_binary { b' ' } else { b'\n' }, &mut bytes);
            if read.map_err(|cause| Error::io(name, cause))? == 0 {
                break;
            }
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim_ascii();
            if line.is_empty() {
                continue;
            }
            if dimensions == 0 {
                let cells: Vec<&str> = line.split_ascii_whitespace().collect();
                let header = cells[0].parse::<usize>().ok().zip(cells[1..].join(" ").parse().ok());
                (promised, dimensions) =
                    header.map_or((None, cells.len() - 1), |(words, width)| (Some(words), width));
                if !(1..=MOST_DIMENSIONS).contains(&dimensions)
                    || header.is_none() && format == VectorFormat::Binary
                {
                    return Err(wrong(
                        "this is no start of a vector file with 1 to 4096 dimensions",
                    ));
                }
                if header.is_some() {
                    continue;
                }
            }
            let (word, vector) = if is_binary {
                let mut floats = vec![0; 4 * dimensions];
                source
                    .read_exact(&mut floats)
                    .map_err(|_| wrong("the file ends inside a vector; copy it again"))?;
                (line, floats.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
            } else {
                let problem =
                    format!("a word and {dimensions} numbers belong here; is the file binary?");
                split(line, dimensions).ok_or_else(|| wrong(&problem))?
            };
            if !vector.iter().all(|value: &f32| value.is_finite()) {
                return Err(wrong("a number is not finite; remove the word"));
            }
            if terms.get(word).is_none() {
                terms.add(word);
                values.extend(vector);
            }
            found += 1;
        }
        let promised = promised.unwrap_or(found.max(1));
        let values = Array2::from_shape_vec((terms.len(), dimensions), values)
            .ok()
            .filter(|_| found == promised);
        let problem = || {
            Error::data(
                name,
                format!("it has {found} vectors, and should have {promised}; copy it again"),
            )
        };
        Self::new(terms.words, values.ok_or_else(problem)?)
    }

    /// Writes a word2vec file. A space in a word becomes `_`.
    pub fn export(&self, mut out: impl Write, format: VectorFormat) -> io::Result<()> {
        writeln!(out, "{} {}", self.words().len(), self.dimensions())?;
        for word in self.words() {
            out.write_all(word.replace(char::is_whitespace, "_").as_bytes())?;
            for (at, value) in self.get(word).into_iter().flatten().enumerate() {
                match format {
                    VectorFormat::Text => write!(out, " {value}")?,
                    VectorFormat::Binary => {
                        out.write_all(if at == 0 { b" " } else { b"" })?;
                        out.write_all(&value.to_le_bytes())?;
                    }
                }
            }
            out.write_all(b"\n")?;
        }
        out.flush()
    }
}
