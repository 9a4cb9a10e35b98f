//! Finds the separator, the header and the rows.

use std::cmp::Reverse;
use std::path::Path;

use evls::{Error, Result};

use super::{Row, Sheet};
use crate::Input;
use crate::header::{self, Names};
use crate::read::LARGEST;

/// The header is among this many rows, empty ones apart.
const HEADER_ROWS: usize = 20;
/// A header of one cell is among this many rows.
const LIST_HEADER_ROWS: usize = 3;
const SEPARATORS: [u8; 4] = *b",\t;|";

/// The rows that are not empty, and not the fence of a table that was pasted from Markdown.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    // In a TSV file a quotation mark is usually text, and need not be closed.
    let quoting =
        separator != b'\t' || text.lines().all(|line| line.split('\t').all(is_well_quoted));
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).quoting(quoting).has_headers(false).flexible(true);
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(has_content).map(|record| Row {
        line: line_number(text, &record),
        cells: record.iter().map(str::to_owned).collect(),
    })
}

fn has_content(record: &csv::StringRecord) -> bool {
    let is_fence = record.len() == 1 && record[0].starts_with("```");
    !is_fence && record.iter().any(|cell| !cell.trim().is_empty())
}

/// The line that a record starts on. The position that `csv` gives is before any blank lines.
fn line_number(text: &str, record: &csv::StringRecord) -> u64 {
    let start = record.position().map_or(0, |at| at.byte() as usize);
    let line_ends = text[start..].bytes().take_while(|byte| b"\r\n".contains(byte));
    let blank_lines = line_ends.filter(|&byte| byte == b'\n').count();
    record.position().map_or(1, |at| at.line()) + blank_lines as u64
}

/// Whether a cell has no quotation marks, or has them as a spreadsheet writes them.
fn is_well_quoted(cell: &str) -> bool {
    match cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')) {
        Some(inner) => !inner.replace("\"\"", "").contains('"'),
        None => !cell.contains('"'),
    }
}

/// Whether the last cell of a row has swallowed the rows below it.
fn is_unclosed(cell: &str, row_is_short: bool) -> bool {
    cell.contains('\n')
        && (row_is_short || (cell.ends_with('\n') && cell.trim_end().contains('\n')))
}

/// A row that may be the header.
struct Header {
    cells: Vec<String>,
    /// How many rows are above it.
    at: usize,
    separator: u8,
    /// How many of the expected columns it names.
    columns_named: usize,
}

fn names_column(row: &Row, names: Names) -> bool {
    header::find(&row.cells, names).is_some()
}

fn filled_cells(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// Whether a row of one cell can head a bare list of the `main` column.
fn can_head_list(row: &Row, above: &[Row], main: Names) -> bool {
    // In a bare list, `term` and `level` are words, and so is `word` below another.
    let is_title = |row: &Row| !row.cell(0).chars().all(char::is_alphabetic);
    above.len() < LIST_HEADER_ROWS
        && names_column(row, header::surest(main))
        && above.iter().all(is_title)
}

/// Whether a row has a header above it: a row at least as wide that names the `main` column.
fn is_below_header(row: &Row, above: &[Row], main: Names) -> bool {
    above.iter().enumerate().any(|(at, earlier)| {
        // The row right above may be a title, so there only the column's first name counts.
        let names = if at + 1 == above.len() { &main[..1] } else { main };
        filled_cells(earlier) >= filled_cells(row).max(2) && names_column(earlier, names)
    })
}

/// The row near the top that names most of the `columns`.
fn find_header(text: &str, columns: &[Names]) -> Option<Header> {
    let main = columns[0];
    let mut candidates = Vec::new();
    for separator in SEPARATORS {
        let top: Vec<Row> = rows(text, separator).take(HEADER_ROWS).collect();
        for (at, row) in top.iter().enumerate() {
            let can_be_header = if row.cells.len() == 1 {
                can_head_list(row, &top[..at], main)
            } else {
                // Below a header, a row such as `phrase,sentence` is data.
                !is_below_header(row, &top[..at], main)
            };
            let columns_named = header::count(&row.cells, columns);
            if can_be_header && columns_named > 0 {
                candidates.push(Header { cells: row.cells.clone(), at, separator, columns_named });
            }
        }
    }
    // Among equals, a row of several cells wins, and then the highest.
    candidates
        .into_iter()
        .min_by_key(|header| (Reverse(header.columns_named), header.cells.len() == 1, header.at))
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
                let sheet = sheet.as_ref().ok()?;
                Some((header::count(&sheet.header, columns), !sheet.rows.is_empty()))
            };
            return sheets
                .min_by_key(|sheet| Reverse(merit(sheet)))
                .unwrap_or_else(|| Self::parse(&name, "", columns));
        }
        Self::parse(&name, &input.raw().read_all(LARGEST)?, columns)
    }

    /// As [`Sheet::open`], from text. Errors call it `name`.
    pub fn parse(name: &str, text: &str, columns: &[Names]) -> Result<Self> {
        if columns.is_empty() || columns.iter().any(|names| names.is_empty()) {
            return Err(Error::settings("sheet", "no column is expected; name at least one"));
        }
        let main = columns[0];
        let best = find_header(text, columns);
        let has_header = best.is_some();
        let (header, rows) = match best {
            Some(Header { cells, at, separator, .. }) => {
                (cells, rows(text, separator).skip(at + 1).collect())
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
        for row in &mut self.rows {
            if let Some(problem) = row_problem(row, width, has_header, columns) {
                return Err(Error::data(format!("{}, line {}", self.name, row.line), problem));
            }
            row.cells.resize(width, String::new());
        }
        Ok(())
    }
}

/// Why a row does not fit a table of `width` columns, if it does not.
fn row_problem(row: &Row, width: usize, has_header: bool, columns: &[Names]) -> Option<String> {
    let is_too_wide = row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty());
    if !has_header && (is_too_wide || row.cells[0].contains(['\t', ';', '|'])) {
        let usual: Vec<&str> = columns.iter().map(|names| names[0]).collect();
        return Some(format!(
            "no column is named `{}`; add a header row that names the columns: {}",
            usual[0],
            usual.join(", ")
        ));
    }
    let problem = if is_too_wide {
        "the row has more cells than the header; put quotes round any cell with a separator in it"
    } else if row.cells.last().is_some_and(|cell| is_unclosed(cell, row.cells.len() < width)) {
        "a quotation mark is not closed; close it, or write it twice inside quotes"
    } else {
        return None;
    };
    Some(problem.to_owned())
}
