//! The measures that compare spellings.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::sentence::SentenceWord;

/// `part / whole`, or 0 if there is no whole.
pub fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// The cosine of two vectors, given as pairs of their values.
pub fn cosine(pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
    let mut product = 0.0;
    let mut a_squares = 0.0;
    let mut b_squares = 0.0;
    for (a, b) in pairs {
        product += a * b;
        a_squares += a * a;
        b_squares += b * b;
    }
    share(product, f64::sqrt(a_squares * b_squares))
}

/// The weight of each item in the first sequence and in the second.
fn tally<T: Hash + Eq>(
    both: [impl Iterator<Item = (T, f64)>; 2],
) -> impl Iterator<Item = (f64, f64)> {
    let mut weights: FxHashMap<T, [f64; 2]> = FxHashMap::default();
    for (side, items) in both.into_iter().enumerate() {
        for (item, weight) in items {
            weights.entry(item).or_default()[side] += weight;
        }
    }
    weights.into_values().map(|[a, b]| (a, b))
}

/// The F-score of the n-grams of 1 to `longest` items. Recall counts `beta` times as much as precision.
fn f_score<T: Hash + Eq>(both: [&[T]; 2], longest: usize, beta: f64) -> f64 {
    let longest = longest.min(both[0].len().max(both[1].len()));
    let scores = (1..=longest).map(|length| f_score_of_length(both, length, beta));
    share(scores.sum(), longest as f64)
}

fn f_score_of_length<T: Hash + Eq>(both: [&[T]; 2], length: usize, beta: f64) -> f64 {
    let mut shared = 0.0;
    let mut in_first = 0.0;
    let mut in_second = 0.0;
    for (a, b) in tally(both.map(|items| items.windows(length).map(|gram| (gram, 1.0)))) {
        shared += a.min(b);
        in_first += a;
        in_second += b;
    }
    share((1.0 + beta * beta) * shared, in_first + beta * beta * in_second)
}

/// chrF: the F-score of runs of up to six letters, in which recall counts double.
pub fn letter_f_score(both: [&[SentenceWord]; 2]) -> f64 {
    let [a, b] =
        both.map(|words| words.iter().flat_map(|word| word.written.bytes()).collect::<Vec<_>>());
    f_score([&a, &b], 6, 2.0)
}

/// The F-score of runs of up to three words.
pub fn word_f_score(both: [&[SentenceWord]; 2]) -> f64 {
    let [a, b] = both.map(|words| words.iter().map(|word| &word.written).collect::<Vec<_>>());
    f_score([&a, &b], 3, 1.0)
}

/// The cosine of the letter triples of the lemmas, in which rare words count for more.
pub fn letter_cosine(both: [&[SentenceWord]; 2]) -> f64 {
    let triples = |word: &SentenceWord| {
        let padded = format!(" {} ", word.lemma).into_bytes();
        let weight = word.weight / (word.lemma.len() as f64).powf(0.25);
        padded.array_windows::<3>().map(|&triple| (triple, weight)).collect::<Vec<_>>()
    };
    let weights = tally(both.map(|words| words.iter().flat_map(triples)));
    cosine(weights.map(|(a, b)| (a.sqrt(), b.sqrt())))
}

/// Dice's coefficient of the letter pairs of two words: the share of all their pairs that both have.
pub fn spelling(a: &str, b: &str) -> f64 {
    let shared = pairs_found_in(a, b).min(pairs_found_in(b, a));
    share(2.0 * shared as f64, (a.len() + b.len()) as f64 - 2.0)
}

/// How many of the letter pairs of `word` are in `other` too.
fn pairs_found_in(word: &str, other: &str) -> usize {
    let is_in_other = |pair: &[u8; 2]| other.as_bytes().array_windows().any(|held| held == pair);
    word.as_bytes().array_windows().filter(|pair| is_in_other(pair)).count()
}
