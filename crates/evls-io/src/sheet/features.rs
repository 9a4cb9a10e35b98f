//! Turns the columns of a sheet into numbers that a model can learn from.

use std::cmp::Reverse;

use evls::core::Features;
use evls::core::ndarray::Array2;
use evls::{Error, Result};

use super::{Row, Sheet, number};

/// The ways to write that a value is missing, in lower case.
const MISSING: [&str; 6] = ["", "na", "n/a", "nan", "?", "-"];
/// A column of words gives at most this many features.
const MOST_WORDS: usize = 20;

impl Sheet {
    /// Some columns as features. An empty cell, `NA` or `?` is missing. A column that is mostly
    /// words gives a feature of 1 and 0 for each of its 20 commonest words that come more than once.
    pub fn features(&self, columns: impl IntoIterator<Item = usize>) -> Result<Features> {
        let mut names = Vec::new();
        // One feature after another, each with a value for every row.
        let mut values = Vec::new();
        for column in columns {
            let Some(name) = self.header.get(column) else { continue };
            let cells: Vec<Option<String>> =
                self.rows.iter().map(|row| given_cell(row, column)).collect();
            let words: Vec<&String> =
                cells.iter().flatten().filter(|cell| number(cell).is_none()).collect();
            let is_mostly_words = 2 * words.len() > cells.iter().flatten().count();
            if is_mostly_words {
                for word in commonest(words) {
                    values.extend(cells.iter().map(|cell| match cell {
                        Some(cell) if cell == word => 1.0,
                        Some(_) => 0.0,
                        None => f64::NAN,
                    }));
                    names.push(format!("{name}.{word}"));
                }
            } else {
                for (row, cell) in self.rows.iter().zip(&cells) {
                    values.push(self.number_or_missing(row, name, cell.as_deref())?);
                }
                names.push(name.clone());
            }
        }
        let height = self.rows.len();
        let values = Array2::from_shape_fn((height, names.len()), |(row, column)| {
            values[column * height + row]
        });
        Features::dense(names, values)
    }

    /// A cell of the column `name` as a number, or NaN if it is missing.
    fn number_or_missing(&self, row: &Row, name: &str, cell: Option<&str>) -> Result<f64> {
        let Some(cell) = cell else { return Ok(f64::NAN) };
        number(cell).ok_or_else(|| {
            let problem = format!("`{name}` is not a number; write one, or leave it empty");
            Error::data(self.place(row), problem)
        })
    }
}

/// A cell in lower case, unless its value is missing.
fn given_cell(row: &Row, column: usize) -> Option<String> {
    let cell = row.cell(column).to_lowercase();
    if MISSING.contains(&cell.as_str()) { None } else { Some(cell) }
}

/// The commonest of the words that come more than once. Ties are in alphabetical order.
fn commonest(mut words: Vec<&String>) -> Vec<&String> {
    words.sort();
    let mut repeats: Vec<_> = words.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).collect();
    repeats.sort_by_key(|same| Reverse(same.len()));
    repeats.into_iter().take(MOST_WORDS).map(|same| same[0]).collect()
}
