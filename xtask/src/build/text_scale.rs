//! Fits the score of whole texts to levels that teachers gave.

use anyhow::{Context, Result};
use evls::core::ndarray::{Array1, Array2, Axis};
use evls::core::seeded;
use evls::{Grader, TextScale};
use linfa_linalg::cholesky::SolveC;
use rand::seq::SliceRandom;

use super::SEED;
use crate::sources::Folders;
use crate::sources::labels::{self, LevelledText};

/// Sentences of one level are joined into passages of this many, since one alone is mostly noise.
const PASSAGE: usize = 12;
/// OneStop's versions, with the levels that its publisher aims them at, on CEFR-SP's scale of 1 to 6.
const VERSIONS: [(&str, f64); 3] = [("ele", 2.75), ("int", 3.75), ("adv", 4.75)];

/// CEFR-SP's sentences, joined at random into passages of one level.
fn passages(folders: &Folders) -> Result<Vec<LevelledText>> {
    let mut sentences = labels::sentences(folders)?;
    sentences.shuffle(&mut seeded(SEED));
    sentences.sort_by(|a, b| a.level.total_cmp(&b.level));
    let join = |some: &[LevelledText]| LevelledText {
        text: some.iter().map(|sentence| format!("{}\n\n", sentence.text)).collect(),
        level: some[0].level,
    };
    let by_level = sentences.chunk_by(|a, b| a.level == b.level);
    Ok(by_level.flat_map(|same| same.chunks(PASSAGE)).map(join).collect())
}

/// Every other OneStop article is left out, so that the ordering of versions can be measured on those.
fn articles(folders: &Folders) -> Result<Vec<LevelledText>> {
    let mut all = labels::onestop(folders)?;
    all.sort();
    let mut texts = Vec::new();
    for article in all.chunk_by(|a, b| a.title == b.title).step_by(2).flatten() {
        let &(_, level) = VERSIONS
            .iter()
            .find(|&&(name, _)| name == article.version)
            .context("OneStop has a new version")?;
        texts.push(LevelledText { text: article.text.clone(), level });
    }
    Ok(texts)
}

pub fn fit(folders: &Folders, grader: &Grader) -> Result<TextScale> {
    let mut texts = passages(folders)?;
    texts.extend(articles(folders)?);
    let mut measures = Vec::new();
    let mut scores = Vec::new();
    for LevelledText { text, level } in &texts {
        if let Some(measured) = grader.profile(text).measures() {
            measures.push(measured);
            // The middle of the level's sixth of the scale.
            scores.push((level - 0.5) / 6.0);
        }
    }
    least_squares(Array2::from(measures), Array1::from(scores))
}

fn least_squares(x: Array2<f64>, y: Array1<f64>) -> Result<TextScale> {
    let x_means = x.mean_axis(Axis(0)).context("there are no texts")?;
    let y_mean = y.mean().context("there are no texts")?;
    let x = x - &x_means;
    let weights = x.t().dot(&x).solvec(&x.t().dot(&y).insert_axis(Axis(1)))?.remove_axis(Axis(1));
    Ok(TextScale { base: y_mean - weights.dot(&x_means), weights: [weights[0], weights[1]] })
}
