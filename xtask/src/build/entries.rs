//! Chooses the entries of the lexicon.

use std::cmp::Reverse;

use anyhow::Result;
use evls::Pos;
use evls::nlp::build::{Vocabulary, is_fused};
use evls::nlp::{Entry, normalize};

use rustc_hash::FxHashSet;

use super::Corpora;
use crate::sources::Map;

pub fn is_open(pos: Pos) -> bool {
    matches!(pos, Pos::Noun | Pos::Verb | Pos::Adj | Pos::Adv)
}

fn is_plain_word(word: &str) -> bool {
    word.len() > 2
        && word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.ends_with(|c: char| c.is_ascii_lowercase())
        && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-' || byte == b'\'')
        && !word.ends_with("'s")
}

/// Our own lexicon, WordNet's single words, and the lemmas that the treebank uses more than once.
pub fn choose(corpora: &Corpora, rejected: &[(String, Pos)]) -> Result<Vocabulary> {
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
    let others = corpora
        .wordnet
        .senses
        .keys()
        .filter(|(lemma, _)| is_plain_word(lemma))
        .chain(counts.keys());
    let mut taken: FxHashSet<_> = rejected.iter().cloned().collect();
    taken.extend(corpora.rated.keys().map(|(lemma, pos)| (lemma.to_lowercase(), *pos)));
    let all =
        others.filter(|key| !taken.contains(key) && !is_fused(&key.0)).chain(corpora.rated.keys());
    let mut entries: Vec<_> = all.map(|(lemma, pos)| (lemma.as_str(), *pos)).collect();
    // In coarse bands of frequency, since the alphabetical order inside a band packs better.
    let band = |lemma: &str| {
        Reverse((2.0 * corpora.frequencies.zipf(&lemma.to_lowercase()).max(3.0)) as u8)
    };
    entries.sort_by_cached_key(|&(lemma, pos)| (band(lemma), lemma, pos));
    entries.dedup();
    Ok(Vocabulary::new(&entries)?)
}

/// The share of each lemma's uses that each of its entries has, by SemCor, senses and subtitles.
pub fn pos_shares(corpora: &Corpora, vocabulary: &Vocabulary) -> Vec<f64> {
    let weight = |Entry { lemma, pos, .. }: Entry| {
        let usual =
            corpora.subtitles.lemmas.get(&lemma.to_lowercase()).and_then(|counts| counts.pos);
        let evidence = corpora.wordnet.tagged(lemma, pos)
            + 0.5 * corpora.wordnet.senses(lemma, pos).count() as f64;
        if usual == Some(pos) {
            2.0 * evidence + if is_open(pos) { 6.0 } else { 500.0 }
        } else {
            evidence + 0.5
        }
    };
    let share =
        |entry: Entry| weight(entry) / vocabulary.homographs(entry.lemma).map(weight).sum::<f64>();
    vocabulary.entries().map(share).collect()
}
