//! The two measures of Li and others (2006), which compare sentences over the words of both.

use super::overlap::{cosine, share};
use super::sentence::SentenceWord;

/// Below these, Li and others take a word to have no match in meaning, and none for word order.
const MEANING_THRESHOLD: f64 = 0.2;
const ORDER_THRESHOLD: f64 = 0.4;
/// The nearness of a word to itself. It is above a synonym's 1, so that the word itself is chosen.
const SAME_LEMMA: f64 = 2.0;

/// How alike two sentences are.
#[derive(Clone, Copy)]
pub struct JointSimilarity {
    pub meaning: f64,
    pub word_order: f64,
}

/// The word of a sentence that is nearest to one of the joint words.
struct BestMatch {
    /// How near it is, times the weights of both words, or 0 if it is too far.
    meaning: f64,
    /// Its place in the sentence from 1, or 0 if it is too far.
    place: f64,
}

impl JointSimilarity {
    pub fn of(first: &[SentenceWord], second: &[SentenceWord]) -> Self {
        let mut joint: Vec<&SentenceWord> = first.iter().chain(second).collect();
        joint.sort_by_key(|word| &word.lemma);
        joint.dedup_by_key(|word| &word.lemma);
        let matches: Vec<(BestMatch, BestMatch)> =
            joint.iter().map(|word| (best_match(word, first), best_match(word, second))).collect();
        let sum_of_places = length(matches.iter().map(|(a, b)| a.place + b.place));
        let gap_of_places = length(matches.iter().map(|(a, b)| a.place - b.place));
        Self {
            meaning: cosine(matches.iter().map(|(a, b)| (a.meaning, b.meaning))),
            word_order: share(sum_of_places - gap_of_places, sum_of_places),
        }
    }
}

/// The Euclidean length of a vector.
fn length(vector: impl Iterator<Item = f64>) -> f64 {
    vector.map(|value| value.powi(2)).sum::<f64>().sqrt()
}

fn wordnet_nearness(a: &SentenceWord, b: &SentenceWord) -> f64 {
    if a.lemma == b.lemma {
        SAME_LEMMA
    } else if a.is_content() && b.is_content() {
        a.meaning.path_similarity(&b.meaning)
    } else {
        // WordNet would read `a` as a vitamin, and `in` as an inch.
        0.0
    }
}

fn best_match(word: &SentenceWord, sentence: &[SentenceWord]) -> BestMatch {
    // Backwards, so that the first of equals wins.
    let candidates =
        sentence.iter().enumerate().rev().map(|(at, other)| (wordnet_nearness(word, other), at));
    let (best, at) = candidates.max_by(|(a, _), (b, _)| a.total_cmp(b)).unwrap_or_default();
    let meaning = if best > MEANING_THRESHOLD {
        best.min(1.0) * word.weight * sentence[at].weight
    } else {
        0.0
    };
    let place = if best > ORDER_THRESHOLD { at as f64 + 1.0 } else { 0.0 };
    BestMatch { meaning, place }
}
