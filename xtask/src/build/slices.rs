//! Each entry's counts in slices of the encyclopedia, ordered from easy to hard without any label.

use evls::nlp::build::Statistics;
use evls::nlp::{EntryId, Kind, Language};

use super::Corpora;

/// The text is cut into passages of this many words, which are sorted by their mean word frequency.
const PASSAGE: usize = 100;

pub fn count(corpora: &Corpora, language: &Language) -> Vec<[u32; Statistics::SLICES]> {
    let zipfs: Vec<f64> = language
        .entries()
        .map(|entry| corpora.frequencies.zipf(&entry.lemma.to_lowercase()))
        .collect();
    let tokens = corpora.articles.iter().flat_map(|article| language.analyze(&article.text));
    let ids: Vec<EntryId> = tokens
        .filter_map(|token| if let Kind::Entry(id) = token.kind { Some(id) } else { None })
        .collect();
    // Function words are capped, or their share would decide the order. Phrases count as middling.
    let ease =
        |id: &EntryId| Some(zipfs[id.index()].min(5.5)).filter(|&zipf| zipf > 0.0).unwrap_or(4.0);
    let mut passages: Vec<(f64, &[EntryId])> =
        ids.chunks_exact(PASSAGE).map(|ids| (ids.iter().map(ease).sum(), ids)).collect();
    passages.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut counts = vec![[0; Statistics::SLICES]; zipfs.len()];
    for (rank, (_, ids)) in passages.iter().enumerate() {
        ids.iter()
            .for_each(|id| counts[id.index()][rank * Statistics::SLICES / passages.len()] += 1);
    }
    counts
}
