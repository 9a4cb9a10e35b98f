//! Builds the model that marks translations.

use std::path::Path;

use anyhow::Result;
use evls_assess::Marker;

use crate::sources;

/// Fits the marker on the model-labelled translations, with the meanings that are built in.
pub fn build(lexicon: &Path, out: &Path) -> Result<()> {
    let rows =
        sources::rows(&lexicon.join("translations.tsv"), |[reference, translation, mark]| {
            Ok((translation.to_owned(), reference.to_owned(), mark.parse::<f64>()?))
        })?;
    let marked: Vec<_> = rows
        .iter()
        .map(|(translation, reference, mark)| (translation.as_str(), reference.as_str(), *mark))
        .collect();
    Ok(Marker::fit(&marked, 0)?.save(out)?)
}
