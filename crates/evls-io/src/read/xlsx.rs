//! Turns the sheets of an Excel workbook into CSV.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};
use evls::Result;

use super::archive::{Archive, damaged};
use super::guard::guarded;

/// Cells further right than this are left out: one stray cell would widen every row.
const COLUMNS: u32 = 256;
/// The most rows that Excel allows.
const ROWS: u32 = 1 << 20;

/// The cells that are not empty, by row and column.
type Cells = BTreeMap<(u32, u32), String>;

/// Each sheet of a workbook as CSV, with its rows on their own lines.
pub fn sheets(name: &str, bytes: &[u8]) -> Result<Vec<String>> {
    let mut archive = Archive::new(name, bytes)?;
    let parts: Vec<String> =
        archive.zip.file_names().filter(|part| part.ends_with(".xml")).map(String::from).collect();
    // Reading them here applies the limits, which calamine does not have.
    for part in &parts {
        archive.bytes(part)?;
    }
    let read = || -> Result<Vec<String>, XlsxError> {
        let mut book = Xlsx::new(Cursor::new(bytes))?;
        book.sheet_names().iter().map(|sheet| cells(&mut book, sheet).map(csv)).collect()
    };
    guarded(read)
        .ok_or_else(|| damaged(name, "it is no workbook"))?
        .map_err(|cause| damaged(name, cause))
}

fn cells(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Cells, XlsxError> {
    let mut cells = Cells::new();
    let mut reader = book.worksheet_cells_reader(sheet)?;
    while let Some(cell) = reader.next_cell()? {
        let (row, column) = cell.get_position();
        let value = Data::from(cell.get_value().clone());
        if row < ROWS && column < COLUMNS && value != Data::Empty {
            cells.insert((row, column), value.to_string());
        }
    }
    Ok(cells)
}

/// The cells as CSV, without the empty columns on their left.
fn csv(cells: Cells) -> String {
    let first_column = cells.keys().map(|&(_, column)| column).min().unwrap_or(0);
    let mut text = String::new();
    let mut last_row = 0;
    let mut last_column = first_column;
    for ((row, column), value) in cells {
        if row != last_row {
            last_column = first_column;
        }
        text += &"\n".repeat((row - last_row) as usize);
        text += &",".repeat((column - last_column) as usize);
        text += &format!("\"{}\"", value.replace('"', "\"\""));
        last_row = row;
        last_column = column;
    }
    text
}
