use std::cmp::Reverse;

use evls::core::Features;
use evls::core::ndarray::Array2;
use evls::{Error, Result};

use super::{Row, Sheet, number};

impl Sheet {
    /// Some columns as features. An empty cell, `NA` or `?` is missing. A column that is mostly
    /// words gives a feature of 1 and 0 for each of its 20 commonest words that come more than once.
    pub fn features(&self, columns: impl IntoIterator<Item = usize>) -> Result<Features> {
        let (mut names, mut values) = (Vec::new(), Vec::new());
        for (column, name) in
            columns.into_iter().filter_map(|column| Some((column, self.header.get(column)?)))
        {
            let cell = |row: &Row| {
                Some(row.cell(column).to_lowercase())
                    .filter(|cell| !["", "na", "n/a", "nan", "?", "-"].contains(&&**cell))
            };
            let cells: Vec<Option<String>> = self.rows.iter().map(cell).collect();
            let mut words: Vec<&String> =
                cells.iter().flatten().filter(|cell| number(cell).is_none()).collect();
            if 2 * words.len() <= cells.iter().flatten().count() {
                for (row, cell) in self.rows.iter().zip(&cells) {
                    let wrong = || {
                        Error::data(
                            self.place(row),
                            format!("`{name}` is not a number; write one, or leave it empty"),
                        )
                    };
                    values.push(cell.as_deref().map_or(Some(f64::NAN), number).ok_or_else(wrong)?);
                }
                names.push(name.clone());
                continue;
            }
            words.sort();
            let mut kinds: Vec<_> =
                words.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).collect();
            kinds.sort_by_key(|same| Reverse(same.len()));
            for word in kinds.into_iter().take(20).map(|same| same[0]) {
                values.extend(
                    cells
                        .iter()
                        .map(|cell| cell.as_ref().map_or(f64::NAN, |cell| f64::from(cell == word))),
                );
                names.push(format!("{name}.{word}"));
            }
        }
        let height = self.rows.len();
        let values = Array2::from_shape_fn((height, names.len()), |(row, column)| {
            values[column * height + row]
        });
        Features::dense(names, values)
    }
}
