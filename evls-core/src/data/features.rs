//! The batch of numbers under named columns.

use std::sync::Arc;

use ndarray::{Array2, Axis, CowArray, Ix2, concatenate};
use rayon::iter::Either;

use super::{Batch, SparseMatrix, number_key};
use crate::{Error, Result};

/// A batch of rows of numbers under named columns, dense or sparse. NaN is a missing value.
///
/// A name of the form `group.column` puts its column in a feature group.
///
/// ```
/// use evls_core::{Batch, Features};
///
/// let features = Features::from_rows(["letters", "syllables"].map(String::from), vec![3., 1., 9., 3.])?;
/// assert_eq!((features.len(), features.width()), (2, 2));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Features {
    names: Arc<[String]>,
    matrix: Matrix,
}

#[derive(Debug, Clone, PartialEq)]
enum Matrix {
    Dense(Array2<f64>),
    Sparse(SparseMatrix),
}

impl Features {
    /// Names the columns of a dense matrix.
    pub fn dense(names: impl Into<Arc<[String]>>, values: Array2<f64>) -> Result<Self> {
        Self::named(names.into(), values.ncols(), Matrix::Dense(values))
    }

    /// Names the columns of a sparse matrix.
    pub fn sparse(names: impl Into<Arc<[String]>>, values: SparseMatrix) -> Result<Self> {
        Self::named(names.into(), values.width(), Matrix::Sparse(values))
    }

    /// Dense features from their values, written one row after another.
    pub fn from_rows(names: impl Into<Arc<[String]>>, values: Vec<f64>) -> Result<Self> {
        let names = names.into();
        let count = values.len();
        let width = names.len();
        let Ok(values) = Array2::from_shape_vec((count / width.max(1), width), values) else {
            let problem = format!("{count} values do not fill rows of {width} columns");
            return Err(Error::data("features", problem));
        };
        Self::dense(names, values)
    }

    fn named(names: Arc<[String]>, width: usize, matrix: Matrix) -> Result<Self> {
        if names.len() != width {
            let problem = format!("{} names for {width} columns; give one each", names.len());
            return Err(Error::data("features", problem));
        }
        Ok(Self { names, matrix })
    }

    /// The names of the columns.
    pub fn names(&self) -> &Arc<[String]> {
        &self.names
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// Whether zeros are left out of storage.
    pub fn is_sparse(&self) -> bool {
        matches!(self.matrix, Matrix::Sparse(_))
    }

    /// The values as an array: borrowed if they are dense, written out if they are sparse.
    pub fn to_dense(&self) -> CowArray<'_, f64, Ix2> {
        match &self.matrix {
            Matrix::Dense(values) => values.view().into(),
            Matrix::Sparse(values) => values.to_dense().into(),
        }
    }

    /// The stored `(column, value)` cells of a row. Any other cell is zero.
    ///
    /// # Panics
    /// If the row is out of range, as indexing does.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = (usize, f64)> + '_ {
        match &self.matrix {
            Matrix::Dense(values) => Either::Left(values.row(row).into_iter().copied().enumerate()),
            Matrix::Sparse(values) => Either::Right(values.row(row)),
        }
    }

    /// Applies `change(column, value)` to every cell. Sparse features stay so if zeros stay zero.
    pub fn map(&self, change: impl Fn(usize, f64) -> f64) -> Self {
        let stays_sparse = self.is_sparse() && (0..self.width()).all(|at| change(at, 0.0) == 0.0);
        let matrix = if stays_sparse {
            let mut changed = SparseMatrix::new(self.width() as u32);
            for row in 0..self.len() {
                changed.push_sorted(self.cells(row).map(|(at, value)| (at, change(at, value))));
            }
            Matrix::Sparse(changed)
        } else {
            let mut changed = self.to_dense().into_owned();
            for row in changed.rows_mut() {
                for (at, value) in row.into_iter().enumerate() {
                    *value = change(at, *value);
                }
            }
            Matrix::Dense(changed)
        };
        Self { names: Arc::clone(&self.names), matrix }
    }

    /// Puts the columns of `parts` side by side. The result is sparse if any part is.
    pub fn join(parts: &[&Features]) -> Result<Self> {
        let height = parts.first().map_or(0, |part| part.len());
        let mismatch =
            || Error::data("features", "the parts to join differ in their number of rows");
        if parts.iter().any(|part| part.len() != height) {
            return Err(mismatch());
        }
        let names: Vec<_> = parts.iter().flat_map(|part| part.names.iter().cloned()).collect();
        if !parts.iter().any(|part| part.is_sparse()) {
            let dense: Vec<_> = parts.iter().map(|part| part.to_dense()).collect();
            let views: Vec<_> = dense.iter().map(|part| part.view()).collect();
            return Self::dense(names, concatenate(Axis(1), &views).map_err(|_| mismatch())?);
        }
        let mut joined = SparseMatrix::new(names.len() as u32);
        for row in 0..height {
            let mut end = 0;
            joined.push_sorted(parts.iter().flat_map(|part| {
                let start = end;
                end += part.width();
                part.cells(row).map(move |(at, value)| (start + at, value))
            }));
        }
        Self::sparse(names, joined)
    }

    /// These columns, in this order. None may come twice.
    pub fn columns(&self, columns: &[usize]) -> Result<Self> {
        let mut places = vec![None; self.width()];
        for (place, &column) in columns.iter().enumerate() {
            if column >= self.width() || places[column].is_some() {
                let problem =
                    format!("column {column} is repeated, or not among the {}", self.width());
                return Err(Error::data("features", problem));
            }
            places[column] = Some(place);
        }
        let names: Vec<String> = columns.iter().map(|&column| self.names[column].clone()).collect();
        if !self.is_sparse() {
            let all = self.to_dense();
            let shape = (self.len(), columns.len());
            let kept = Array2::from_shape_fn(shape, |(row, at)| all[[row, columns[at]]]);
            return Self::dense(names, kept);
        }
        let mut kept = SparseMatrix::new(columns.len() as u32);
        for row in 0..self.len() {
            kept.push_row(
                self.cells(row).filter_map(|(column, value)| Some((places[column]?, value))),
            )?;
        }
        Self::sparse(names, kept)
    }

    /// An error from `stage` unless there are `fitted` columns.
    pub fn require_width(&self, stage: &str, fitted: usize) -> Result<()> {
        if self.width() == fitted {
            return Ok(());
        }
        let given = self.width();
        let problem = format!("fitted on {fitted} columns, given {given}; use the same features");
        Err(Error::data(stage, problem))
    }

    /// An error from `stage` if any value is missing or infinite.
    pub fn require_finite(&self, stage: &str) -> Result<()> {
        self.require_all(stage, f64::is_finite)
    }

    pub(crate) fn require_all(&self, stage: &str, allowed: impl Fn(f64) -> bool) -> Result<()> {
        for row in 0..self.len() {
            if let Some((column, value)) = self.cells(row).find(|&(_, value)| !allowed(value)) {
                let remedy =
                    if value.is_nan() { "put a `fill` stage first" } else { "give finite values" };
                let name = &self.names[column];
                let problem = format!("row {} has {value} for `{name}`; {remedy}", row + 1);
                return Err(Error::data(stage, problem));
            }
        }
        Ok(())
    }
}

/// Names the columns `x0`, `x1` and so on.
impl From<Array2<f64>> for Features {
    fn from(values: Array2<f64>) -> Self {
        let names = (0..values.ncols()).map(|column| format!("x{column}")).collect();
        Self { names, matrix: Matrix::Dense(values) }
    }
}

impl Batch for Features {
    const KIND: &'static str = "features";

    fn len(&self) -> usize {
        match &self.matrix {
            Matrix::Dense(values) => values.nrows(),
            Matrix::Sparse(values) => values.height(),
        }
    }

    fn select(&self, rows: &[usize]) -> Self {
        let matrix = match &self.matrix {
            Matrix::Dense(values) => Matrix::Dense(values.select(Axis(0), rows)),
            Matrix::Sparse(values) => {
                let mut selected = SparseMatrix::new(self.width() as u32);
                for &row in rows {
                    selected.push_sorted(values.row(row));
                }
                Matrix::Sparse(selected)
            }
        };
        Self { names: Arc::clone(&self.names), matrix }
    }

    fn row_key(&self, row: usize) -> Vec<u8> {
        self.cells(row)
            .filter(|&(_, value)| value != 0.0)
            .flat_map(|(column, value)| [(column as u64).to_le_bytes(), number_key(value)])
            .flatten()
            .collect()
    }
}
