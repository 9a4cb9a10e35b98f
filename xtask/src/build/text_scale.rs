//! Fits the score of whole texts to levels that teachers gave.

use anyhow::{Context, Result};
use evls::core::ndarray::{Array1, Array2, Axis};
use evls::core::seeded;
use evls::{Grader, TextScale};
use linfa_linalg::cholesky::SolveC;
use rand::seq::SliceRandom;

use super::SEED;
use crate::sources::{Folders, labels};

/// Sentences of one level are joined into passages of this many, since one alone is mostly noise.
const PASSAGE: usize = 12;
/// OneStop's versions, with the levels that its publisher aims them at, on CEFR-SP's scale of 1 to 6.
const VERSIONS: [(&str, f64); 3] = [("ele", 2.75), ("int", 3.75), ("adv", 4.75)];

pub fn fit(folders: &Folders, grader: &Grader) -> Result<TextScale> {
    let mut sentences = labels::sentences(folders)?;
    sentences.shuffle(&mut seeded(SEED));
    sentences.sort_by(|a, b| a.1.total_cmp(&b.1));
    let passage = |some: &[(String, f64)]| {
        (some.iter().map(|(text, _)| format!("{text}\n\n")).collect(), some[0].1)
    };
    let mut texts: Vec<(String, f64)> = sentences
        .chunk_by(|a, b| a.1 == b.1)
        .flat_map(|same| same.chunks(PASSAGE))
        .map(passage)
        .collect();
    // Every other article is left out, so that the ordering of versions can be measured on those.
    let mut articles = labels::onestop(folders)?;
    articles.sort();
    for [_, version, text] in articles.chunk_by(|a, b| a[0] == b[0]).step_by(2).flatten() {
        let level = VERSIONS
            .iter()
            .find(|(name, _)| name == version)
            .context("OneStop has a new version")?;
        texts.push((text.clone(), level.1));
    }
    let (measures, scores): (Vec<[f64; 2]>, Vec<f64>) = texts
        .iter()
        .filter_map(|(text, level)| Some((grader.profile(text).measures()?, (level - 0.5) / 6.0)))
        .unzip();
    least_squares(Array2::from(measures), Array1::from(scores))
}

fn least_squares(x: Array2<f64>, y: Array1<f64>) -> Result<TextScale> {
    let (means, mean) = x.mean_axis(Axis(0)).zip(y.mean()).context("there are no texts")?;
    let x = x - &means;
    let weights = x.t().dot(&x).solvec(&x.t().dot(&y).insert_axis(Axis(1)))?.remove_axis(Axis(1));
    Ok(TextScale { base: mean - weights.dot(&means), weights: [weights[0], weights[1]] })
}
