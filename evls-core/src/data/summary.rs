//! The mean, spread and shape of each column of features.

use super::{Batch, Features};

/// The moments of one column, with missing values left out. They divide by `count`, not by one less.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ColumnSummary {
    /// The values that are present. If there are none, the figures below are NaN.
    pub count: usize,
    /// The values that are missing.
    pub missing: usize,
    /// The least value.
    pub min: f64,
    /// The greatest value.
    pub max: f64,
    /// The mean.
    pub mean: f64,
    /// The variance.
    pub variance: f64,
    /// The skewness, which a constant column lacks.
    pub skewness: Option<f64>,
    /// The kurtosis less 3, which a constant column lacks.
    pub excess_kurtosis: Option<f64>,
}

impl ColumnSummary {
    /// The standard deviation.
    pub fn deviation(&self) -> f64 {
        self.variance.sqrt()
    }

    /// The standard deviation over the size of the mean, unless the mean is zero.
    pub fn coefficient_of_variation(&self) -> Option<f64> {
        let ratio = self.deviation() / self.mean.abs();
        if ratio.is_finite() { Some(ratio) } else { None }
    }

    /// Summarizes the `stored` values, with the `zeros` that a sparse column leaves out.
    fn of(stored: &[f64], zeros: usize) -> Self {
        let present = || stored.iter().copied().filter(|value| !value.is_nan());
        let count = present().count() + zeros;
        let start = if zeros > 0 { 0.0 } else { f64::NAN };
        let min = present().fold(start, f64::min);
        let max = present().fold(start, f64::max);
        // A constant such as 0.1 would otherwise leave a rounding residue as its variance.
        let mean = if min == max { min } else { present().sum::<f64>() / count as f64 };
        let moment = |power| {
            let of_zeros = if zeros > 0 { zeros as f64 * (-mean).powi(power) } else { 0.0 };
            (present().map(|value| (value - mean).powi(power)).sum::<f64>() + of_zeros)
                / count as f64
        };
        let variance = moment(2);
        Self {
            count,
            missing: stored.len() + zeros - count,
            min,
            max,
            mean,
            variance,
            skewness: (variance > 0.0).then(|| moment(3) / variance.powf(1.5)),
            excess_kurtosis: (variance > 0.0).then(|| moment(4) / variance.powi(2) - 3.0),
        }
    }
}

impl Features {
    /// A summary of each column.
    ///
    /// ```
    /// use evls_core::{Features, ndarray::array};
    ///
    /// let column = Features::from(array![[1.0], [3.0], [f64::NAN]]).summaries()[0];
    /// assert_eq!((column.mean, column.missing), (2.0, 1));
    /// assert_eq!(column.coefficient_of_variation(), Some(0.5));
    /// ```
    pub fn summaries(&self) -> Vec<ColumnSummary> {
        let columns = self.stored_columns();
        columns.iter().map(|stored| ColumnSummary::of(stored, self.len() - stored.len())).collect()
    }

    /// The stored cells of each column. The rest of a column is zeros.
    pub(crate) fn stored_columns(&self) -> Vec<Vec<f64>> {
        let mut columns = vec![Vec::new(); self.width()];
        for (column, value) in (0..self.len()).flat_map(|row| self.cells(row)) {
            columns[column].push(value);
        }
        columns
    }
}
