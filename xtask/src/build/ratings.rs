//! The rating of each entry. A network estimates it for those that have none.

use std::sync::Arc;

use anyhow::Result;
use evls::core::{FillMissing, ZScore};
use evls::gan::Wgan;
use evls::nlp::{Entry, Language, Lexical, Rating};
use evls::{Pipeline, Targets, Training, WordRow, Words};

use super::variants::Variants;
use super::{Corpora, SEED};

fn row(entry: Entry) -> WordRow {
    WordRow::new(entry.lemma).with_pos(entry.pos)
}

/// In the order of the entries. All the spellings of a word have the highest of their ratings.
pub fn of_entries(
    corpora: &Corpora,
    language: &Language,
    variants: &Variants,
) -> Result<Vec<Rating>> {
    let labelled = |entry: Entry| {
        let spellings = corpora.rated_spellings(language, variants, entry);
        spellings.iter().map(|rated| rated.rating).reduce(f64::max)
    };
    let (rows, ratings): (Vec<WordRow>, Vec<f64>) =
        language.entries().filter_map(|entry| Some((row(entry), labelled(entry)?))).unzip();
    let data = Training::labelled(rows.into_iter().collect::<Words>(), Targets::scores(ratings)?)?;
    let estimator = Pipeline::builder()
        .features(Lexical::default())
        .preprocess(FillMissing::default())
        .preprocess(ZScore::default())
        .classifier(Wgan {
            adversarial: 0.0,
            hidden: vec![128, 64],
            batch: 256,
            epochs: 30,
            decay: 0.1,
            jitter: 0.15,
            ..Wgan::default()
        })
        .resource(Arc::new(language.clone()))
        .seed(SEED)
        .fit(&data.grouped_by_word())?;
    let estimates = estimator.predict(&language.entries().map(row).collect::<Words>())?;
    let rating = |(entry, &estimated)| Rating { labelled: labelled(entry), estimated };
    Ok(language.entries().zip(estimates.scores()).map(rating).collect())
}
