//! GloVe's vectors, reduced to their principal components.

use anyhow::{Context, Result};
use evls::core::ndarray::{Array1, Array2, Axis};
use evls::nlp::Language;
use evls::nlp::build::Column;
use linfa_linalg::eigh::{EigSort, Eigh};

use super::Corpora;
use crate::sources::Folders;
use crate::sources::glove::{self, DIMENSIONS};

const COMPONENTS: usize = 32;
/// In standard deviations. Coarse steps keep the crate small.
const STEP: f64 = 0.5;
/// Values are cut off at this many standard deviations.
const LIMIT: f64 = 4.0;
/// The components are found from the lemmas that are at least this common.
const SAMPLE_ZIPF: f64 = 2.5;

pub fn columns(folders: &Folders, corpora: &Corpora, language: &Language) -> Result<Vec<Column>> {
    let vectors = glove::read(folders)?;
    let vector = |word: &str| {
        let values = &vectors.get(&word.to_lowercase())?[..DIMENSIONS];
        Some(values.iter().map(|&value| f64::from(value)).collect::<Array1<f64>>())
    };
    let common =
        language.entries().filter(|entry| corpora.frequencies.zipf(entry.lemma) >= SAMPLE_ZIPF);
    let sample: Vec<f64> = common.filter_map(|entry| vector(entry.lemma)).flatten().collect();
    let sample = Array2::from_shape_vec((sample.len() / DIMENSIONS, DIMENSIONS), sample)?;
    let mean = sample.mean_axis(Axis(0)).context("no word has a vector")?;
    let centred = &sample - &mean;
    let covariance = centred.t().dot(&centred) / sample.nrows() as f64;
    let (variances, axes) = covariance.eigh()?.sort_eig_desc();
    let column = |at| Column {
        name: format!("embedding.{at}"),
        step: STEP,
        unknown: None,
        values: Vec::new(),
    };
    let mut columns: Vec<Column> = (0..COMPONENTS).map(column).collect();
    for entry in language.entries() {
        let of_part = || vector(language.parts(entry.lemma).last()?.lemma);
        let place = vector(entry.lemma).or_else(of_part).map(|vector| (vector - &mean).dot(&axes));
        for (at, column) in columns.iter_mut().enumerate() {
            let value = place.as_ref().map_or(0.0, |place| place[at] / variances[at].sqrt());
            column.values.push(value.clamp(-LIMIT, LIMIT));
        }
    }
    Ok(columns)
}
