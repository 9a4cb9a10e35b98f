use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};
use evls::Result;

use super::archive::{Archive, damaged};
use super::guard::guarded;

/// Cells further right than this are left out: one stray cell would widen every row.
const COLUMNS: u32 = 256;

/// Each sheet of a workbook as CSV, with its rows on their own lines.
pub fn sheets(name: &str, bytes: &[u8]) -> Result<Vec<String>> {
    let mut archive = Archive::new(name, bytes)?;
    let parts: Vec<String> =
        archive.zip.file_names().filter(|part| part.ends_with(".xml")).map(String::from).collect();
    // Reading them here applies the limits, which calamine does not have.
    parts.iter().try_for_each(|part| archive.bytes(part).map(drop))?;
    let read = || -> Result<Vec<String>, XlsxError> {
        let mut book = Xlsx::new(Cursor::new(bytes))?;
        book.sheet_names().iter().map(|sheet| csv(&mut book, sheet)).collect()
    };
    guarded(read)
        .ok_or_else(|| damaged(name, "it is no workbook"))?
        .map_err(|cause| damaged(name, cause))
}

fn csv(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<String, XlsxError> {
    const ROWS: u32 = 1 << 20;
    let (mut cells, mut reader) = (BTreeMap::new(), book.worksheet_cells_reader(sheet)?);
    while let Some(cell) = reader.next_cell()? {
        let ((row, column), value) = (cell.get_position(), Data::from(cell.get_value().clone()));
        if row < ROWS && column < COLUMNS && value != Data::Empty {
            cells.insert((row, column), value.to_string());
        }
    }
    let (mut text, left) = (String::new(), cells.keys().map(|place| place.1).min().unwrap_or(0));
    let mut at = (0, left);
    for ((row, column), value) in cells {
        let from = if row == at.0 { at.1 } else { left };
        text += &"\n".repeat((row - at.0) as usize);
        text += &",".repeat((column - from) as usize);
        text += &format!("\"{}\"", value.replace('"', "\"\""));
        at = (row, column);
    }
    Ok(text)
}
