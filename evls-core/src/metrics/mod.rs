//! Measures of agreement between predictions and the truth.
//!
//! A measure that the data leave undefined, such as the correlation with a constant, is `None`.

mod confusion;
mod correlation;
mod roc;

pub use confusion::{ClassCounts, Confusion};
pub use correlation::{pearson, ranks, rmse, spearman};
pub use roc::{Roc, RocPoint, log_loss};

use crate::{Error, Result};

fn require_pairs(measure: &str, truth: usize, predicted: usize) -> Result<()> {
    if truth == 0 || truth != predicted {
        let problem =
            format!("{truth} true values and {predicted} predicted; give one or more pairs");
        return Err(Error::data(measure, problem));
    }
    Ok(())
}

fn require_finite(measure: &str, values: &[f64]) -> Result<()> {
    match values.iter().find(|value| !value.is_finite()) {
        Some(value) => {
            Err(Error::data(measure, format!("a value is {value}; give finite numbers")))
        }
        None => Ok(()),
    }
}
