//! Ratings, glosses and synonyms. A network estimates the rating of entries that have none.

use std::sync::Arc;

use anyhow::Result;
use evls::core::{FillMissing, ZScore};
use evls::gan::Wgan;
use evls::nlp::build::Glossary;
use evls::nlp::{Caution, Entry, Language, Lexical, Meaning, Rating};
use evls::{Pipeline, Pos, Targets, Training, WordRow, Words};

use super::variants::Variants;
use super::{Corpora, SEED};
use crate::sources::lexicon::Rated;
use crate::sources::wordnet::Synset;

const MOST_SYNONYMS: usize = 5;
const OPEN: [Pos; 4] = [Pos::Noun, Pos::Verb, Pos::Adj, Pos::Adv];

fn row(entry: &Entry) -> WordRow {
    WordRow::new(entry.lemma).with_pos(entry.pos)
}

pub fn add(corpora: &Corpora, language: Language, variants: &Variants) -> Result<Language> {
    let spellings = |entry: Entry| {
        let all =
            [entry.id].into_iter().chain(variants.of(entry.id).filter(move |&id| id != entry.id));
        all.map(|id| language.entry(id)).filter_map(|entry| corpora.rated(entry.lemma, entry.pos))
    };
    let labelled = |entry: Entry| {
        let ratings: Vec<f64> = spellings(entry).map(|rated| rated.rating).collect();
        ratings.into_iter().reduce(f64::max)
    };
    let rated: Vec<(Entry, f64)> =
        language.entries().filter_map(|entry| Some((entry, labelled(entry)?))).collect();
    let targets = Targets::scores(rated.iter().map(|&(_, rating)| rating))?;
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
        .fit(
            &Training::labelled(
                rated.iter().map(|(entry, _)| row(entry)).collect::<Words>(),
                targets,
            )?
            .grouped_by_word(),
        )?;
    let estimates =
        estimator.predict(&language.entries().map(|entry| row(&entry)).collect::<Words>())?;
    let item = |(entry, &estimated): (Entry, &f64)| {
        let own = spellings(entry).next();
        let meaning = Meaning {
            glosses: own.iter().flat_map(|rated| &rated.glosses).map(String::as_str).collect(),
            example: own.and_then(|rated| rated.example.as_deref()),
            phonemes: corpora
                .pronunciations
                .get(&entry.lemma.to_lowercase())
                .into_iter()
                .flatten()
                .map(String::as_str)
                .collect(),
            synonyms: synonyms(corpora, entry, labelled(entry).unwrap_or(estimated)),
        };
        (Rating { labelled: labelled(entry), estimated }, meaning)
    };
    let glossary = Glossary::new(language.entries().zip(estimates.scores()).map(item));
    Ok(language.clone().with_glossary(glossary))
}

/// Better-known words for the entry's first sense, which must be a main sense of theirs too.
fn synonyms<'a>(corpora: &'a Corpora, entry: Entry, rating: f64) -> Vec<&'a str> {
    let net = &corpora.wordnet;
    let Some(first) = net.senses(entry.lemma, entry.pos).next() else { return Vec::new() };
    // With no gloss to say which meaning is meant, any delicate one of its spelling counts.
    let mut all_senses = OPEN.into_iter().flat_map(|pos| net.senses(entry.lemma, pos));
    let may_be_delicate = corpora.rated(entry.lemma, entry.pos).is_none()
        && all_senses.any(|sense| sense.is_delicate);
    if may_be_delicate || is_delicate(corpora, first, entry.pos) {
        return Vec::new();
    }
    let close =
        [first].into_iter().chain(net.ancestors(first).take(usize::from(entry.pos == Pos::Adj)));
    let mut found = Vec::new();
    for sense in close {
        for word in sense.words.iter().filter(|word| *word != entry.lemma) {
            let is_main = net.senses(word, entry.pos).take(3).any(|own| std::ptr::eq(own, sense));
            // Any label, `(old use)` too, makes a word a poor stand-in.
            let is_plain = |rated: &&Rated| !rated.glosses.iter().any(|g| g.starts_with('('));
            let better = corpora
                .rated(word, entry.pos)
                .filter(is_plain)
                .filter(|_| !is_ever_a_slur(corpora, word))
                .filter(|r| is_main && r.rating >= rating + 10.0);
            found.extend(better.map(|rated| (rated.rating, word.as_str())));
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    found.dedup();
    found.into_iter().take(MOST_SYNONYMS).map(|(_, word)| word).collect()
}

/// Whether a sense, or one above it, is that of a word that has only delicate meanings. The other
/// words of such a sense look innocent, as `seed` and `grass` do, and are no less delicate in it.
fn is_delicate(corpora: &Corpora, sense: &Synset, pos: Pos) -> bool {
    let is_always_delicate = |word: &String| {
        let glosses = corpora.rated(word, pos).map_or(&[][..], |rated| &rated.glosses);
        !glosses.is_empty() && glosses.iter().all(|gloss| Caution::of(gloss).is_some())
    };
    let mut senses = [sense].into_iter().chain(corpora.wordnet.ancestors(sense));
    sense.is_delicate || senses.any(|sense| sense.words.iter().any(is_always_delicate))
}

/// Whether a spelling is a slur in any part of speech.
fn is_ever_a_slur(corpora: &Corpora, word: &str) -> bool {
    let mut glosses =
        OPEN.iter().filter_map(|&pos| corpora.rated(word, pos)).flat_map(|rated| &rated.glosses);
    glosses.any(|gloss| Caution::of(gloss) == Some(Caution::Offensive))
}
