//! A matrix that leaves out its zeros.

use ndarray::Array2;

use crate::{Error, Result};

/// A matrix that stores only its non-zero cells, row by row.
///
/// ```
/// let mut counts = evls_core::SparseMatrix::new(50_000);
/// counts.push_row([(41_000, 1.0), (7, 2.0), (7, 1.0)])?;
/// assert_eq!(counts.row(0).collect::<Vec<_>>(), [(7, 3.0), (41_000, 1.0)]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SparseMatrix {
    width: usize,
    /// Where each row begins in `columns` and `values`, and then where the last one ends.
    row_starts: Vec<usize>,
    columns: Vec<u32>,
    values: Vec<f64>,
}

impl SparseMatrix {
    /// A matrix of `width` columns and no rows.
    pub fn new(width: u32) -> Self {
        Self { width: width as usize, row_starts: vec![0], columns: Vec::new(), values: Vec::new() }
    }

    /// A matrix from whole rows, each with its `(column, value)` cells in rising order of column.
    pub fn from_sorted_rows(width: u32, rows: &[Vec<(u32, f64)>]) -> Result<Self> {
        let mut matrix = Self::new(width);
        let cells = rows.iter().map(Vec::len).sum();
        matrix.columns.reserve_exact(cells);
        matrix.values.reserve_exact(cells);
        for row in rows {
            let rises = row.is_sorted_by(|(a, _), (b, _)| a < b);
            let overruns = row.last().is_some_and(|&(column, _)| column >= width);
            if !rises || overruns {
                let problem = format!("a row's columns must rise, and stay below {width}");
                return Err(Error::data("sparse matrix", problem));
            }
            matrix.push_sorted(row.iter().map(|&(column, value)| (column as usize, value)));
        }
        Ok(matrix)
    }

    /// Adds a row of `(column, value)` cells, in any order. Cells of one column are summed.
    pub fn push_row(&mut self, cells: impl IntoIterator<Item = (usize, f64)>) -> Result<()> {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_by_key(|&(column, _)| column);
        if let Some(&(column, _)) = cells.last()
            && column >= self.width
        {
            let problem = format!("column {column} is outside its {} columns", self.width);
            return Err(Error::data("sparse matrix", problem));
        }
        let summed = cells.chunk_by(|(a, _), (b, _)| a == b).map(|same_column| {
            let (column, _) = same_column[0];
            (column, same_column.iter().map(|&(_, value)| value).sum())
        });
        self.push_sorted(summed);
        Ok(())
    }

    pub(super) fn push_sorted(&mut self, cells: impl Iterator<Item = (usize, f64)>) {
        for (column, value) in cells.filter(|&(_, value)| value != 0.0) {
            self.columns.push(column as u32);
            self.values.push(value);
        }
        self.row_starts.push(self.values.len());
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.row_starts.len() - 1
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The non-zero `(column, value)` cells of a row, by column.
    ///
    /// # Panics
    /// If the row is out of range, as indexing does.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, f64)> + '_ {
        (self.row_starts[row]..self.row_starts[row + 1])
            .map(|cell| (self.columns[cell] as usize, self.values[cell]))
    }

    /// The same matrix with its zeros written out.
    pub fn to_dense(&self) -> Array2<f64> {
        let mut dense = Array2::zeros((self.height(), self.width));
        for row in 0..self.height() {
            for (column, value) in self.row(row) {
                dense[[row, column]] = value;
            }
        }
        dense
    }
}
