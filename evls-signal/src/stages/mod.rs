//! The stages that read a series for each row.

mod plmsst;
mod sckf;
mod segments;

use evls_core::{Error, Result, Signals};
pub use plmsst::{Plmsst, Transform};
pub use sckf::{Sckf, SeriesKind, Smoothing};
pub use segments::Segments;

/// An error that names the first sample that is not `allowed`.
fn require_samples(
    stage: &str,
    signals: &Signals,
    rule: &str,
    allowed: impl Fn(f64) -> bool,
) -> Result<()> {
    for (row, series) in signals.iter().enumerate() {
        if let Some(sample) = series.iter().find(|&&sample| !allowed(sample)) {
            return Err(Error::data(stage, format!("row {} has {sample}; give {rule}", row + 1)));
        }
    }
    Ok(())
}
