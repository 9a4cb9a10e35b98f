//! Chooses the entries of the lexicon.

use std::cmp::Reverse;

use anyhow::Result;
use evls::Pos;
use evls::nlp::build::{Vocabulary, is_fused};
use evls::nlp::{Entry, normalize};
use rustc_hash::FxHashSet;

use super::Corpora;
use crate::sources::Map;
use crate::sources::wordnet::OPEN_CLASSES;

/// Whether it is a part of speech of content words, and not of function words.
pub fn is_open(pos: Pos) -> bool {
    OPEN_CLASSES.contains(&pos)
}

fn is_plain_word(word: &str) -> bool {
    word.len() > 2
        && word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.ends_with(|c: char| c.is_ascii_lowercase())
        && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-' || byte == b'\'')
        && !word.ends_with("'s")
}

/// The lemmas that the treebank uses often enough to be trusted, with their counts.
fn treebank_lemmas(corpora: &Corpora) -> Map<(String, Pos), u32> {
    let mut counts: Map<(String, Pos), u32> = Map::default();
    for word in corpora.treebank.iter().flatten().filter(|word| !word.is_typo) {
        *counts.entry((word.lemma.clone(), word.tag.pos())).or_default() += 1;
    }
    counts.retain(|(lemma, pos), count| match pos {
        Pos::Propn | Pos::X => false,
        _ if is_open(*pos) => {
            *count >= 3 && is_plain_word(lemma) && corpora.frequencies.zipf(lemma) >= 2.5
        }
        _ => *count >= 2 && *lemma == normalize(lemma) && !lemma.contains(char::is_numeric),
    });
    counts
}

/// Our own lexicon, WordNet's single words, and the lemmas that the treebank uses more than once.
pub fn choose(corpora: &Corpora, rejected: &[(String, Pos)]) -> Result<Vocabulary> {
    let from_treebank = treebank_lemmas(corpora);
    let from_wordnet = corpora.wordnet.senses.keys().filter(|(lemma, _)| is_plain_word(lemma));
    // Our own lexicon has the last word on what it lists or rejects.
    let mut decided: FxHashSet<_> = rejected.iter().cloned().collect();
    decided.extend(corpora.rated.keys().map(|(lemma, pos)| (lemma.to_lowercase(), *pos)));
    let all = from_wordnet
        .chain(from_treebank.keys())
        .filter(|key| !decided.contains(key))
        .filter(|(lemma, _)| !is_fused(lemma))
        .chain(corpora.rated.keys());
    let mut entries: Vec<_> = all.map(|(lemma, pos)| (lemma.as_str(), *pos)).collect();
    // In coarse bands of frequency, since the alphabetical order inside a band packs better.
    let band = |lemma: &str| {
        Reverse((2.0 * corpora.frequencies.zipf(&lemma.to_lowercase()).max(3.0)) as u8)
    };
    entries.sort_by_cached_key(|&(lemma, pos)| (band(lemma), lemma, pos));
    entries.dedup();
    Ok(Vocabulary::new(&entries)?)
}

/// How much an entry seems to be used, by WordNet's counts and senses and by the subtitles.
fn pos_weight(corpora: &Corpora, Entry { lemma, pos, .. }: Entry) -> f64 {
    let usual_pos =
        corpora.subtitles.lemmas.get(&lemma.to_lowercase()).and_then(|counts| counts.pos);
    let senses = corpora.wordnet.senses(lemma, pos).count() as f64;
    let evidence = corpora.wordnet.tagged(lemma, pos) + 0.5 * senses;
    if usual_pos != Some(pos) {
        return evidence + 0.5;
    }
    // WordNet has no function words, so they get nothing from it and need a large bonus.
    let bonus = if is_open(pos) { 6.0 } else { 500.0 };
    2.0 * evidence + bonus
}

/// The share of each lemma's uses that each of its entries has.
pub fn pos_shares(corpora: &Corpora, vocabulary: &Vocabulary) -> Vec<f64> {
    let weight = |entry| pos_weight(corpora, entry);
    let share =
        |entry: Entry| weight(entry) / vocabulary.homographs(entry.lemma).map(weight).sum::<f64>();
    vocabulary.entries().map(share).collect()
}
