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
const SEPARATORS: [u8; 4] = *b",\t;|";

/// The rows that are not empty, and not the fence of a table that was pasted from Markdown.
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
    let is_fence = |record: &csv::StringRecord| record.len() == 1 && record[0].starts_with("```");
    records
        .filter(move |record| {
            record.iter().any(|cell| !cell.trim().is_empty()) && !is_fence(record)
        })
        .map(row)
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

struct Header {
    cells: Vec<String>,
    at: usize,
    separator: u8,
}

/// The row near the top that names most of the `columns`.
fn find_header(text: &str, columns: &[Names]) -> Option<Header> {
    let main = columns[0];
    let names = |row: &Row, names: Names| header::find(&row.cells, names).is_some();
    let width = |row: &Row| row.cells.iter().filter(|cell| !cell.trim().is_empty()).count();
    let mut found = Vec::new();
    for separator in SEPARATORS {
        let top: Vec<Row> = rows(text, separator).take(HEADER_ROWS).collect();
        for (at, row) in top.iter().enumerate() {
            let is_header = if row.cells.len() == 1 {
                // In a bare list, `term` and `level` are words, and so is `word` below another.
                let is_title = |above: &Row| !above.cell(0).chars().all(char::is_alphabetic);
                at < 3 && names(row, &main[..main.len().min(3)]) && top[..at].iter().all(is_title)
            } else {
                // Below a header, `phrase,sentence` is data. Right below a title, it is not.
                !top[..at].iter().enumerate().any(|(place, above)| {
                    width(above) >= width(row).max(2)
                        && names(above, if place + 1 == at { &main[..1] } else { main })
                })
            };
            let known = header::count(&row.cells, columns);
            if is_header && known > 0 {
                found.push((known, Header { cells: row.cells.clone(), at, separator }));
            }
        }
    }
    let best = found
        .into_iter()
        .min_by_key(|(known, one)| (Reverse(*known), one.cells.len() == 1, one.at));
    best.map(|(_, header)| header)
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
        let best = find_header(text, columns);
        let has_header = best.is_some();
        let (header, rows) = match best {
            Some(Header { cells, at, separator }) => {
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
}
