//! Counts each entry in the encyclopedia, with our own analyzer.

use std::collections::BTreeMap;

use evls::nlp::build::NgramCounts;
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

pub fn count<'a>(corpora: &'a Corpora, language: &Language) -> (Vec<Usage<'a>>, NgramCounts) {
    let (mut usage, mut ngrams) =
        (vec![Usage::default(); language.entries().len()], NgramCounts::default());
    let mut pairs = FxHashSet::default();
    for article in &corpora.articles {
        let (tokens, mut seen) = (language.analyze(&article.text), FxHashSet::default());
        for token in &tokens {
            if let Kind::Entry(id) = token.kind {
                let entry = &mut usage[id.index()];
                entry.uses += 1.0;
                entry.articles += f64::from(seen.insert(id));
                *entry.by_subject.entry(&article.category).or_default() += 1.0;
            }
        }
        for [first, second] in tokens.array_windows().filter(|[a, b]| a.sentence == b.sentence) {
            ngrams.add_pair(&first.lemma, &second.lemma);
            if let (Kind::Entry(a), Kind::Entry(b)) = (first.kind, second.kind)
                && pairs.insert((a, b))
            {
                [a, b].iter().for_each(|id| usage[id.index()].neighbours += 1.0);
            }
        }
    }
    let common = language.entries().filter(|entry| corpora.frequencies.zipf(entry.lemma) >= 3.0);
    common.for_each(|entry| ngrams.add_spelling(entry.lemma));
    (usage, ngrams)
}
