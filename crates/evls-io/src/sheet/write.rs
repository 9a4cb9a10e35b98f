//! Writes tables as CSV.

use std::borrow::Cow;
use std::io::Write;

use evls::{Error, Result};

use super::Sheet;
use crate::escape::push_csv;

impl Sheet {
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
        let header =
            if self.rows.is_empty() { None } else { Some((&self.header, added.map(String::from))) };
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
            if at > 0 {
                bytes.push(b',');
            }
            push_csv(&mut bytes, cell.as_ref());
        }
        bytes.push(b'\n');
    }
    out.write_all(&bytes).map_err(Error::Output)?;
    out.flush().map_err(Error::Output)
}
