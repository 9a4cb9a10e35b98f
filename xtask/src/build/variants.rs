//! Entries that are two spellings of one word, and so share their counts and their grade.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use evls::nlp::build::Vocabulary;
use evls::nlp::{Entry, EntryId};

use super::Corpora;
use crate::sources::lexicon::Label;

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

/// Each other spelling with the main one, whose sense keys it shares. The lexicon's text says which
/// that is. An entry that is not in the text follows a variant that is, or else its first variant.
pub fn main_spellings(
    corpora: &Corpora,
    vocabulary: &Vocabulary,
    variants: &Variants,
) -> Result<Vec<(EntryId, EntryId)>> {
    let rated = |id| {
        let entry = vocabulary.entry(id);
        corpora.rated(entry.lemma, entry.pos)
    };
    let mut pairs = Vec::new();
    for entry in vocabulary.entries() {
        let leader = if rated(entry.id).is_some() {
            entry.id
        } else {
            let rank = |&id: &EntryId| (rated(id).is_none(), vocabulary.entry(id).lemma);
            variants.of(entry.id).min_by_key(rank).unwrap_or(entry.id)
        };
        let main = match rated(leader).map(|rated| &rated.label) {
            Some(Label::SpellingOf(main)) => {
                let has_label = |&id: &EntryId| {
                    matches!(rated(id).map(|rated| &rated.label), Some(Label::Own(_)))
                };
                let found = vocabulary.find(main, entry.pos).filter(has_label);
                found.with_context(|| {
                    format!("{}: ={main} names no entry with a label of its own", entry.lemma)
                })?
            }
            _ => leader,
        };
        if main != entry.id {
            pairs.push((entry.id, main));
        }
    }
    // Among entries outside the text, a leader may follow another in turn. Those keep their own keys.
    let followers: BTreeSet<EntryId> = pairs.iter().map(|&(other, _)| other).collect();
    pairs.retain(|(_, main)| !followers.contains(main));
    Ok(pairs)
}
