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
pub use resolve::resolve;
pub use sound::{Recordings, SoundSignal, Sounds};
pub use usage::{UsageSeries, UsageSignal};

use crate::Language;

/// The language that `stage` is to use, and whether the rows have sentences.
fn prepare(stage: &str, data: &Training<Words>, cx: &Context) -> Result<(Language, bool)> {
    data.require_rows(stage)?;
    Ok((language(stage, cx)?, data.rows().iter().any(|row| row.sentence.is_some())))
}

pub fn language(stage: &str, cx: &Context) -> Result<Language> {
    let remedy = "it needs a language; add one with `.resource(evls::english())`";
    cx.resource().map(Arc::unwrap_or_clone).ok_or_else(|| Error::settings(stage, remedy))
}

/// The mean, or NaN if there are no values.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
