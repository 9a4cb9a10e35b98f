//! Entries that are two spellings of one word, and so share their counts and their grade.

use std::collections::BTreeSet;

use evls::nlp::build::Vocabulary;
use evls::nlp::{Entry, EntryId};

use super::Corpora;

/// British spellings, and the American ones.
const SWAPS: [(&str, &str); 22] = [
    ("our", "or"),
    ("ise", "ize"),
    ("isa", "iza"),
    ("isi", "izi"),
    ("yse", "yze"),
    ("tre", "ter"),
    ("bre", "ber"),
    ("gre", "ger"),
    ("ogue", "og"),
    ("ence", "ense"),
    ("ae", "e"),
    ("oe", "e"),
    ("ll", "l"),
    ("l", "ll"),
    ("mme", "m"),
    ("gement", "gment"),
    ("oul", "ol"),
    ("scep", "skep"),
    ("ough", "ow"),
    ("ium", "um"),
    ("grey", "gray"),
    ("-", ""),
];

/// For each entry, itself and its other spellings.
pub struct Variants(Vec<BTreeSet<EntryId>>);

impl Variants {
    pub fn of(&self, id: EntryId) -> impl Iterator<Item = EntryId> + Clone {
        self.0[id.index()].iter().copied()
    }
}

/// Two lemmas are variants if one swap turns one into the other and they share a first sense.
pub fn find(corpora: &Corpora, vocabulary: &Vocabulary) -> Variants {
    let mut sets: Vec<_> = vocabulary.entries().map(|entry| BTreeSet::from([entry.id])).collect();
    for Entry { id, lemma, pos } in vocabulary.entries() {
        for (from, to) in SWAPS {
            for (at, _) in lemma.match_indices(from) {
                let other = format!("{}{to}{}", &lemma[..at], &lemma[at + from.len()..]);
                let Some(other_id) = vocabulary.find(&other, pos) else { continue };
                let first_sense = corpora.wordnet.senses(lemma, pos).next();
                if first_sense.is_some_and(|sense| sense.words.contains(&other)) {
                    sets[id.index()].insert(other_id);
                    sets[other_id.index()].insert(id);
                }
            }
        }
    }
    Variants(sets)
}
