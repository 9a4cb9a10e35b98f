//! A table of cells, whose columns are looked up by name.

mod features;
mod parse;
mod write;

use evls::{Error, Result};

pub use write::write_csv;

use crate::header::{self, Names};

/// A row of a [`Sheet`].
#[derive(Debug, Clone)]
pub struct Row {
    line: u64,
    cells: Vec<String>,
}

impl Row {
    /// A cell without the spaces round it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// A cell as a finite number, with a decimal point or a decimal comma.
    pub fn number(&self, column: usize) -> Option<f64> {
        number(self.cell(column))
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// A cell as yes or no. Spreadsheets write TRUE and FALSE in the language of their menus.
pub fn truth(cell: &str) -> Option<bool> {
    match &*cell.to_lowercase() {
        "yes" | "y" | "true" | "t" | "known" | "right" | "correct" | "entailment" => Some(true),
        "no" | "n" | "false" | "f" | "unknown" | "wrong" | "incorrect" => Some(false),
        "✓" | "✔" | "wahr" | "vrai" | "verdadero" | "verdadeiro" | "vero" => Some(true),
        "✗" | "✘" | "falsch" | "faux" | "falso" => Some(false),
        _ => match number(cell) {
            Some(1.0) => Some(true),
            Some(0.0) => Some(false),
            _ => None,
        },
    }
}

/// Whether the comma in a number could separate thousands, as in `1,250`.
fn could_be_thousands(cell: &str) -> bool {
    let Some((whole, rest)) = cell.trim_start_matches('-').split_once(',') else { return false };
    (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
}

/// Any table, as people save it: XLSX, or text with commas, tabs, semicolons or bars, a title above
/// the header, and empty rows. The columns that are expected find the header. The limit is 256 MB.
///
/// ```
/// const NAME: &[&str] = &["learner", "pupil"];
/// let sheet = evls_io::Sheet::parse("marks.csv", "Term 1\nPupil;Mark\nAda;7,5\n", &[NAME])?;
/// assert_eq!(sheet.texts(NAME)?, ["Ada"]);
/// assert_eq!(sheet.numbers(&["mark"])?, [7.5]);
/// # Ok::<(), evls::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Sheet {
    name: String,
    header: Vec<String>,
    rows: Vec<Row>,
}

impl Sheet {
    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of the columns, as they are written.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// The rows below the header.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Only the rows that pass a test.
    pub fn filtered(mut self, is_kept: impl FnMut(&Row) -> bool) -> Self {
        self.rows.retain(is_kept);
        self
    }

    /// With a new name for any column that is called exactly `old`.
    pub fn renamed(mut self, old: &str, new: &str) -> Self {
        for name in &mut self.header {
            if name == old {
                *name = new.to_owned();
            }
        }
        self
    }

    /// The place of a column, if there is one.
    pub fn find(&self, names: Names) -> Option<usize> {
        header::find(&self.header, names)
    }

    /// The place of a column that must be there.
    pub fn column(&self, names: Names) -> Result<usize> {
        self.find(names).ok_or_else(|| {
            let wanted = if names == header::LABEL {
                "level` or `score"
            } else {
                names.first().unwrap_or(&"")
            };
            let found = self.header.join(", ");
            Error::data(
                &self.name,
                format!("no column is named `{wanted}` (it has: {found}); add or rename one"),
            )
        })
    }

    /// The file and the line of a row.
    pub fn place(&self, row: &Row) -> String {
        format!("{}, line {}", self.name, row.line)
    }

    /// A cell that may not be empty.
    pub fn filled<'r>(&self, row: &'r Row, column: usize) -> Result<&'r str> {
        let cell = row.cell(column);
        if cell.is_empty() {
            let name = self.header.get(column).map_or("", String::as_str);
            let problem = format!("`{name}` is empty; fill it in, or remove the row");
            return Err(Error::data(self.place(row), problem));
        }
        Ok(cell)
    }

    /// Every cell of a column.
    pub fn texts(&self, names: Names) -> Result<Vec<&str>> {
        let column = self.column(names)?;
        Ok(self.rows.iter().map(|row| row.cell(column)).collect())
    }

    /// Every cell of a column, read by `parse`. An error names the line, and says what was `wanted`.
    pub fn values<T>(
        &self,
        names: Names,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let column = self.column(names)?;
        let read = |row| {
            let cell = self.filled(row, column)?;
            parse(cell)
                .ok_or_else(|| Error::data(self.place(row), format!("`{cell}` is not {wanted}")))
        };
        self.rows.iter().map(read).collect()
    }

    /// Every cell of a column of numbers.
    pub fn numbers(&self, names: Names) -> Result<Vec<f64>> {
        self.require_decimal_commas(self.column(names)?)?;
        self.values(names, "a number; write one, such as 0.4", number)
    }

    /// `1,250` is refused, unless another cell of its column shows that the comma is a decimal one.
    fn require_decimal_commas(&self, column: usize) -> Result<()> {
        let mut with_commas = self.rows.iter().filter(|row| row.cell(column).contains(','));
        match with_commas.clone().next() {
            Some(first) if with_commas.all(|row| could_be_thousands(row.cell(column))) => {
                let problem = format!(
                    "the comma in `{}` could mark decimals or thousands; write a point, or leave it out",
                    first.cell(column)
                );
                Err(Error::data(self.place(first), problem))
            }
            _ => Ok(()),
        }
    }

    /// Every cell of a column of 1 and 0, yes and no, or true and false.
    pub fn truths(&self, names: Names) -> Result<Vec<bool>> {
        self.values(names, "yes or no; write 1 or 0", truth)
    }
}
