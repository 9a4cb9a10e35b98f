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

/// The word and the numbers of a line. Some of GloVe's words have spaces in them, so the numbers
/// are counted from the end.
fn parse_line(line: &str, dimensions: usize) -> Option<(&str, Vec<f32>)> {
    let (at, _) = line.trim_end().rmatch_indices([' ', '\t']).nth(dimensions - 1)?;
    let (word, numbers) = line.split_at(at);
    let has_too_many_numbers =
        word.rsplit_once([' ', '\t']).is_some_and(|(_, last)| last.parse::<f32>().is_ok());
    let vector: Vec<f32> =
        numbers.split_ascii_whitespace().map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
    if has_too_many_numbers || vector.len() != dimensions {
        return None;
    }
    Some((word, vector))
}

/// What the first line of a file tells of its size.
#[derive(Default)]
struct Shape {
    /// The number of words, if the line is a header. In GloVe's files it is already a vector.
    words: Option<usize>,
    dimensions: usize,
}

impl Shape {
    /// The shape that a line with something on it tells, unless no file of `format` starts so.
    fn of_first_line(line: &str, format: VectorFormat) -> Option<Self> {
        let cells: Vec<&str> = line.split_ascii_whitespace().collect();
        let shape = match (cells[0].parse(), cells[1..].join(" ").parse()) {
            (Ok(words), Ok(dimensions)) => Self { words: Some(words), dimensions },
            _ if format == VectorFormat::Binary => return None,
            _ => Self { words: None, dimensions: cells.len() - 1 },
        };
        (1..=MOST_DIMENSIONS).contains(&shape.dimensions).then_some(shape)
    }
}

/// The bytes up to and with `end`, but no more than the longest line. None are left at the end of a file.
fn read_until(source: &mut impl BufRead, end: u8) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(LONGEST_LINE).read_until(end, &mut bytes)?;
    Ok(bytes)
}

fn read_binary_vector(source: &mut impl Read, dimensions: usize) -> io::Result<Vec<f32>> {
    let mut bytes = vec![0; size_of::<f32>() * dimensions];
    source.read_exact(&mut bytes)?;
    let (floats, _) = bytes.as_chunks();
    Ok(floats.iter().copied().map(f32::from_le_bytes).collect())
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
        let mut terms = Terms::default();
        let mut values = Vec::new();
        // It has no dimensions until the first line is read.
        let mut shape = Shape::default();
        let mut found = 0;
        for number in 1.. {
            let wrong = |problem: &str| Error::data(format!("{name}, line {number}"), problem);
            let is_first = shape.dimensions == 0;
            // Even a binary file starts with a line of text.
            let is_binary = format == VectorFormat::Binary && !is_first;
            let end = if is_binary { b' ' } else { b'\n' };
            let bytes = read_until(&mut source, end).map_err(|cause| Error::io(name, cause))?;
            if bytes.is_empty() {
                break;
            }
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim_ascii();
            if line.is_empty() {
                continue;
            }
            if is_first {
                let problem = "this is no start of a vector file with 1 to 4096 dimensions";
                shape = Shape::of_first_line(line, format).ok_or_else(|| wrong(problem))?;
                if shape.words.is_some() {
                    continue;
                }
            }
            let dimensions = shape.dimensions;
            let (word, vector) = if is_binary {
                let vector = read_binary_vector(&mut source, dimensions)
                    .map_err(|_| wrong("the file ends inside a vector; copy it again"))?;
                (line, vector)
            } else {
                let problem =
                    format!("a word and {dimensions} numbers belong here; is the file binary?");
                parse_line(line, dimensions).ok_or_else(|| wrong(&problem))?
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
        let promised = shape.words.unwrap_or(found.max(1));
        match Array2::from_shape_vec((terms.len(), shape.dimensions), values) {
            Ok(values) if found == promised => Self::new(terms.words, values),
            _ => {
                let problem =
                    format!("it has {found} vectors, and should have {promised}; copy it again");
                Err(Error::data(name, problem))
            }
        }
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
                        if at == 0 {
                            out.write_all(b" ")?;
                        }
                        out.write_all(&value.to_le_bytes())?;
                    }
                }
            }
            out.write_all(b"\n")?;
        }
        out.flush()
    }
}
