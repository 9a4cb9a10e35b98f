//! The batches that flow between stages.

mod column_names;
mod features;
mod pos;
mod predictions;
mod rows;
mod sparse;
mod summary;
mod targets;
mod training;

pub use column_names::ColumnNames;
pub use features::Features;
pub use pos::Pos;
pub use predictions::Predictions;
pub use rows::{Documents, Signals, WordRow, Words};
pub use sparse::SparseMatrix;
pub use summary::ColumnSummary;
pub use targets::Targets;
pub use training::Training;

/// Rows of one kind, which a stage reads or writes together.
pub trait Batch: Clone + Send + Sync + 'static {
    /// The name of this kind of batch in errors.
    const KIND: &'static str;

    /// The number of rows.
    fn len(&self) -> usize;

    /// Whether there are no rows.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A copy of the given rows, in the given order.
    ///
    /// # Panics
    /// If a row is out of range, as indexing does.
    fn select(&self, rows: &[usize]) -> Self;

    /// Bytes that are equal for two rows exactly when the rows are.
    ///
    /// # Panics
    /// If the row is out of range, as indexing does.
    fn row_key(&self, row: usize) -> Vec<u8>;
}

fn pick<T: Clone>(items: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| items[row].clone()).collect()
}

/// The bytes of a number, with one form for zero and one for NaN.
fn number_key(value: f64) -> [u8; 8] {
    // Adding zero turns -0.0 into 0.0.
    let canonical = if value.is_nan() { f64::NAN } else { value + 0.0 };
    canonical.to_le_bytes()
}
