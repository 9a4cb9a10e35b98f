use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::Write;
use std::path::Path;

use evls::core::{Features, ndarray::Array2};
use evls::{Error, Result};

use crate::escape::push_csv;
use crate::header::{self, Names};
use crate::read::LARGEST;
use crate::{Input, OUTPUT};

/// The header is among this many rows, empty ones apart.
const HEADER_ROWS: usize = 20;
const SEPARATORS: [u8; 4] = *b",\t;|";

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

pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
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

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    // In a TSV file a quotation mark is usually text, and need not be closed.
    let quoting =
        separator != b'\t' || text.lines().all(|line| line.split('\t').all(is_well_quoted));
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).quoting(quoting).has_headers(false).flexible(true);
    let row = |record: csv::StringRecord| {
        let start = record.position().map_or(0, |at| at.byte() as usize);
        let blank_lines =
            text[start..].bytes().take_while(|byte| b"\r\n".contains(byte)).filter(|&b| b == b'\n');
        let line = record.position().map_or(1, |at| at.line()) + blank_lines.count() as u64;
        Row { line, cells: record.iter().map(str::to_owned).collect() }
    };
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.trim().is_empty())).map(row)
}

/// Whether a cell has no quotation marks, or has them as a spreadsheet writes them.
fn is_well_quoted(cell: &str) -> bool {
    let inner = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    inner.map_or(!cell.contains('"'), |inner| !inner.replace("\"\"", "").contains('"'))
}

/// Whether the last cell of a row has swallowed the rows below it.
fn is_unclosed(cell: &str, row_is_short: bool) -> bool {
    cell.contains('\n') && (row_is_short || cell.ends_with('\n') && cell.trim_end().contains('\n'))
}

impl Sheet {
    /// Reads a file, or standard input for `-`. Of a workbook it reads the sheet with most of the
    /// `columns`. The first of them is required, and a bare list counts as that column.
    pub fn open(path: &Path, columns: &[Names]) -> Result<Self> {
        Self::read(Input::open(path)?, columns)
    }

    /// As [`Sheet::open`], from an opened file.
    pub fn read(input: Input, columns: &[Names]) -> Result<Self> {
        let name = input.name.clone();
        #[cfg(feature = "xlsx")]
        if input.kind == crate::read::Kind::Zip {
            let sheets = crate::read::xlsx::sheets(&name, &input.bytes()?)?;
            let sheets = sheets.iter().map(|sheet| Self::parse(&name, sheet, columns));
            // A sheet of notes can pass for a bare list, so one with more columns comes first.
            let merit = |sheet: &Result<Self>| {
                sheet.as_ref().ok().map(|s| (header::count(&s.header, columns), !s.rows.is_empty()))
            };
            return sheets
                .min_by_key(|sheet| Reverse(merit(sheet)))
                .unwrap_or_else(|| Self::parse(&name, "", columns));
        }
        Self::parse(&name, &input.raw().read_all(LARGEST)?, columns)
    }

    /// As [`Sheet::open`], from text. Errors call it `name`.
    pub fn parse(name: &str, text: &str, columns: &[Names]) -> Result<Self> {
        let Some(main) = columns.first().filter(|_| columns.iter().all(|names| !names.is_empty()))
        else {
            return Err(Error::settings("sheet", "no column is expected; name at least one"));
        };
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            let first_rows = rows(text, separator).take(HEADER_ROWS).enumerate();
            first_rows
                .map(move |(at, row)| (header::count(&row.cells, columns), row, at, separator))
        });
        // In a bare list, `term` and `level` are words. Only `word`, near the top, is a header.
        let headers = candidates.filter(|(known, row, at, _)| {
            let is_list_header =
                *at < 3 && header::find(&row.cells, &main[..main.len().min(3)]).is_some();
            *known > 0 && (row.cells.len() > 1 || is_list_header)
        });
        let best =
            headers.min_by_key(|(known, row, at, _)| (Reverse(*known), row.cells.len() == 1, *at));
        let has_header = best.is_some();
        let (header, rows) = match best {
            Some((_, header, at, separator)) => {
                (header.cells, rows(text, separator).skip(at + 1).collect())
            }
            None => (vec![main[0].to_owned()], rows(text, b',').collect()),
        };
        let mut sheet = Self { name: name.to_owned(), header, rows };
        sheet.column(main)?;
        sheet.even_out(has_header, columns)?;
        Ok(sheet)
    }

    /// Gives every row the width of the header.
    fn even_out(&mut self, has_header: bool, columns: &[Names]) -> Result<()> {
        let width = self.header.len();
        let usual: Vec<&str> = columns.iter().map(|names| names[0]).collect();
        let no_header = format!(
            "no column is named `{}`; add a header row that names the columns: {}",
            usual[0],
            usual.join(", ")
        );
        for row in &mut self.rows {
            let has_separator = !has_header && row.cells[0].contains(['\t', ';', '|']);
            let problem = if has_separator
                || row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty())
            {
                match has_header {
                    true => {
                        "the row has more cells than the header; put quotes round any cell with a separator in it"
                    }
                    false => &no_header,
                }
            } else if row
                .cells
                .last()
                .is_some_and(|cell| is_unclosed(cell, row.cells.len() < width))
            {
                "a quotation mark is not closed; close it, or write it twice inside quotes"
            } else {
                row.cells.resize(width, String::new());
                continue;
            };
            return Err(Error::data(format!("{}, line {}", self.name, row.line), problem));
        }
        Ok(())
    }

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
        Some(row.cell(column)).filter(|cell| !cell.is_empty()).ok_or_else(|| {
            let name = self.header.get(column).map_or("", String::as_str);
            Error::data(
                self.place(row),
                format!("`{name}` is empty; fill it in, or remove the row"),
            )
        })
    }

    /// Every cell of a column.
    pub fn texts(&self, names: Names) -> Result<Vec<&str>> {
        self.column(names).map(|column| self.rows.iter().map(|row| row.cell(column)).collect())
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
        self.values(names, "a number; write one, such as 0.4", number)
    }

    /// Every cell of a column of 1 and 0, yes and no, or true and false.
    pub fn truths(&self, names: Names) -> Result<Vec<bool>> {
        self.values(names, "yes or no; write 1 or 0", |cell| match &*cell.to_lowercase() {
            "yes" | "y" | "true" | "t" | "known" | "right" | "correct" | "entailment" => Some(true),
            "no" | "n" | "false" | "f" | "unknown" | "wrong" | "incorrect" => Some(false),
            _ => {
                number(cell).filter(|&value| value == 0.0 || value == 1.0).map(|value| value == 1.0)
            }
        })
    }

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

    /// Writes the rows back as CSV with `added` columns, which replace any of those names. There
    /// must be `values` for each row. A sheet without rows writes nothing.
    pub fn write_with<const N: usize>(
        &self,
        added: [&str; N],
        values: impl ExactSizeIterator<Item = [String; N]>,
        out: impl Write,
    ) -> Result<()> {
        if values.len() != self.rows.len() {
            return Err(Error::data(
                &self.name,
                "the results do not fit its rows; give one for each",
            ));
        }
        let is_kept: Vec<bool> =
            self.header.iter().map(|name| !added.contains(&name.as_str())).collect();
        let header = (!self.rows.is_empty()).then(|| (&self.header, added.map(String::from)));
        let rows = header.into_iter().chain(self.rows.iter().map(|row| &row.cells).zip(values));
        let whole = rows.map(|(cells, more)| {
            let kept = cells.iter().zip(&is_kept).filter(|(_, is_kept)| **is_kept);
            kept.map(|(cell, _)| Cow::from(cell)).chain(more.map(Cow::from))
        });
        write_csv(whole, out)
    }
}

/// Writes rows as CSV. An apostrophe goes before a cell that a spreadsheet would run as a formula.
pub fn write_csv(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    mut out: impl Write,
) -> Result<()> {
    let mut bytes = Vec::new();
    for row in rows {
        for (at, cell) in row.into_iter().enumerate() {
            bytes.extend((at > 0).then_some(b','));
            push_csv(&mut bytes, cell.as_ref());
        }
        bytes.push(b'\n');
    }
    out.write_all(&bytes).and_then(|()| out.flush()).map_err(|cause| Error::io(OUTPUT, cause))
}
