//! Counts each entry in the encyclopedia, with our own analyzer.

use std::collections::BTreeMap;

use evls::nlp::build::{LetterCounts, PairCounts};
use evls::nlp::{Kind, Language};
use rustc_hash::FxHashSet;

use super::Corpora;

#[derive(Clone, Default)]
pub struct Usage<'a> {
    pub uses: f64,
    pub articles: f64,
    pub by_subject: BTreeMap<&'a str, f64>,
    /// The different entries that stand next to it.
    pub neighbours: f64,
}

pub fn count<'a>(corpora: &'a Corpora, language: &Language) -> (Vec<Usage<'a>>, PairCounts) {
    let mut usage = vec![Usage::default(); language.entries().len()];
    let mut pair_counts = PairCounts::default();
    let mut seen_pairs = FxHashSet::default();
    for article in &corpora.articles {
        let tokens = language.analyze(&article.text);
        let mut seen_in_article = FxHashSet::default();
        for token in &tokens {
            if let Kind::Entry(id) = token.kind {
                let entry = &mut usage[id.index()];
                entry.uses += 1.0;
                if seen_in_article.insert(id) {
                    entry.articles += 1.0;
                }
                *entry.by_subject.entry(&article.category).or_default() += 1.0;
            }
        }
        for [first, second] in tokens.array_windows().filter(|[a, b]| a.sentence == b.sentence) {
            pair_counts.add(&first.lemma, &second.lemma);
            if let (Kind::Entry(a), Kind::Entry(b)) = (first.kind, second.kind)
                && seen_pairs.insert((a, b))
            {
                usage[a.index()].neighbours += 1.0;
                usage[b.index()].neighbours += 1.0;
            }
        }
    }
    (usage, pair_counts)
}

/// The letters of the common lemmas.
pub fn letters(corpora: &Corpora, language: &Language) -> LetterCounts {
    let mut letters = LetterCounts::default();
    for entry in language.entries().filter(|entry| corpora.frequencies.zipf(entry.lemma) >= 3.0) {
        letters.add(entry.lemma);
    }
    letters
}
