//! Each entry's counts in slices of the encyclopedia, ordered from easy to hard without any label.

use evls::nlp::build::CorpusCounts;
use evls::nlp::{EntryId, Kind, Language};

use super::Corpora;

/// The text is cut into passages of this many words, which are sorted by their mean word frequency.
const PASSAGE: usize = 100;
/// The frequency of function words is capped, or their share would decide the order.
const HIGHEST_ZIPF: f64 = 5.5;
/// Entries without a frequency, such as phrases, count as middling.
const MIDDLING_ZIPF: f64 = 4.0;

pub fn count(corpora: &Corpora, language: &Language) -> Vec<[u32; CorpusCounts::SLICES]> {
    let zipfs: Vec<f64> = language
        .entries()
        .map(|entry| corpora.frequencies.zipf(&entry.lemma.to_lowercase()))
        .collect();
    let tokens = corpora.articles.iter().flat_map(|article| language.analyze(&article.text));
    let ids: Vec<EntryId> = tokens
        .filter_map(|token| if let Kind::Entry(id) = token.kind { Some(id) } else { None })
        .collect();
    let ease = |id: &EntryId| {
        let zipf = zipfs[id.index()].min(HIGHEST_ZIPF);
        if zipf > 0.0 { zipf } else { MIDDLING_ZIPF }
    };
    let mut passages: Vec<(f64, &[EntryId])> =
        ids.chunks_exact(PASSAGE).map(|ids| (ids.iter().map(ease).sum(), ids)).collect();
    passages.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let mut counts = vec![[0; CorpusCounts::SLICES]; zipfs.len()];
    for (rank, (_, ids)) in passages.iter().enumerate() {
        let slice = rank * CorpusCounts::SLICES / passages.len();
        for id in *ids {
            counts[id.index()][slice] += 1;
        }
    }
    counts
}
