//! The stages that turn words into features and signals.

mod context;
mod lexical;
mod ratings;
mod resolve;
mod sound;
mod usage;

use std::sync::Arc;

use evls_core::{Context, Error, Result, Training, Words};
pub use lexical::{Lexical, LexicalColumns};
pub use ratings::{RatingColumns, Ratings};
pub use sound::{Recordings, SoundSignal, Sounds};
pub use usage::{UsageSeries, UsageSignal};

use crate::Language;

/// The language that `stage` is to use, and whether the rows have sentences.
fn prepare(stage: &str, data: &Training<Words>, cx: &Context) -> Result<(Language, bool)> {
    data.require_rows(stage)?;
    Ok((language(stage, cx)?, data.rows().iter().any(|row| row.sentence.is_some())))
}

/// The language among the pipeline's resources, or an error from `stage`.
pub fn language(stage: &str, cx: &Context) -> Result<Language> {
    let remedy = "it needs a language; add one with `.resource(evls::english())`";
    cx.resource().map(Arc::unwrap_or_clone).ok_or_else(|| Error::settings(stage, remedy))
}

/// The mean, or NaN if there are no values.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for value in values {
        sum += value;
        count += 1.0;
    }
    sum / count
}
