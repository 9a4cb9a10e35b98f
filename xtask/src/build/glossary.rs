//! The glosses, example, synonyms, sounds and label of each entry.

use evls::Pos;
use evls::nlp::build::Glossary;
use evls::nlp::{Caution, Entry, Language, Meaning, Rating};

use super::Corpora;
use super::variants::Variants;
use crate::sources::lexicon::{Label, Rated};
use crate::sources::wordnet::{OPEN_CLASSES, Synset};

const MOST_SYNONYMS: usize = 5;
/// A synonym's rating is at least this much higher than the word's own.
const BETTER_KNOWN_BY: f64 = 10.0;
/// This many of a word's first senses are its main ones.
const MAIN_SENSES: usize = 3;

pub fn of_entries(
    corpora: &Corpora,
    language: &Language,
    variants: &Variants,
    ratings: &[Rating],
) -> Glossary {
    let meaning = |(entry, rating): (Entry, &Rating)| {
        let phonemes = corpora.pronunciations.get(&entry.lemma.to_lowercase());
        let mut meaning = Meaning {
            phonemes: phonemes.into_iter().flatten().map(String::as_str).collect(),
            synonyms: synonyms(corpora, entry, rating.percent()),
            ..Meaning::default()
        };
        if let Some(rated) = corpora.rated_spellings(language, variants, entry).first() {
            meaning.glosses = rated.glosses.iter().map(String::as_str).collect();
            meaning.example = rated.example.as_deref();
        }
        if let Some(Rated { label: Label::Own(label), .. }) = corpora.rated(entry.lemma, entry.pos)
        {
            meaning.label = Some(label);
        }
        meaning
    };
    Glossary::new(language.entries().zip(ratings).map(meaning))
}

/// Better-known words for the entry's first sense, which must be a main sense of theirs too.
fn synonyms(corpora: &Corpora, entry: Entry, rating: f64) -> Vec<&str> {
    let net = &corpora.wordnet;
    let Some(first) = net.senses(entry.lemma, entry.pos).next() else { return Vec::new() };
    // With no gloss to say which meaning is meant, any delicate one of its spelling counts.
    let mut all_senses = OPEN_CLASSES.into_iter().flat_map(|pos| net.senses(entry.lemma, pos));
    let may_be_delicate = corpora.rated(entry.lemma, entry.pos).is_none()
        && all_senses.any(|sense| sense.is_delicate);
    if may_be_delicate || is_delicate(corpora, first, entry.pos) {
        return Vec::new();
    }
    let mut close_senses = vec![first];
    if entry.pos == Pos::Adj
        && let Some(head_of_cluster) = net.ancestors(first).next()
    {
        close_senses.push(head_of_cluster);
    }
    let mut found = Vec::new();
    for sense in close_senses {
        for word in sense.words.iter().filter(|word| *word != entry.lemma) {
            let Some(rated) = corpora.rated(word, entry.pos) else { continue };
            let is_main =
                net.senses(word, entry.pos).take(MAIN_SENSES).any(|own| std::ptr::eq(own, sense));
            let is_better_known = rated.rating >= rating + BETTER_KNOWN_BY;
            // Any label, `(old use)` too, makes a word a poor stand-in.
            let has_label = rated.glosses.iter().any(|gloss| gloss.starts_with('('));
            if is_main && is_better_known && !has_label && !is_ever_a_slur(corpora, word) {
                found.push((rated.rating, word.as_str()));
            }
        }
    }
    found.sort_by(|(a_rating, a), (b_rating, b)| b_rating.total_cmp(a_rating).then(a.cmp(b)));
    found.dedup();
    found.into_iter().take(MOST_SYNONYMS).map(|(_, word)| word).collect()
}

/// Whether a sense, or one above it, is that of a word that has only delicate meanings. The other
/// words of such a sense look innocent, as `seed` and `grass` do, and are no less delicate in it.
fn is_delicate(corpora: &Corpora, sense: &Synset, pos: Pos) -> bool {
    let is_always_delicate = |word: &String| {
        let Some(Rated { glosses, .. }) = corpora.rated(word, pos) else { return false };
        !glosses.is_empty() && glosses.iter().all(|gloss| Caution::of(gloss).is_some())
    };
    let mut senses = [sense].into_iter().chain(corpora.wordnet.ancestors(sense));
    sense.is_delicate || senses.any(|sense| sense.words.iter().any(is_always_delicate))
}

/// Whether a spelling is a slur in any part of speech.
fn is_ever_a_slur(corpora: &Corpora, word: &str) -> bool {
    let mut glosses = OPEN_CLASSES
        .iter()
        .filter_map(|&pos| corpora.rated(word, pos))
        .flat_map(|rated| &rated.glosses);
    glosses.any(|gloss| Caution::of(gloss) == Some(Caution::Offensive))
}
