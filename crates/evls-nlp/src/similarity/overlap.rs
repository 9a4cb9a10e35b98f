//! The measures that compare spellings.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::sentence::Word;

/// `part / whole`, or 0 if there is no whole.
pub fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

pub fn cosine(pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
    let [ab, aa, bb] =
        pairs.fold([0.0; 3], |[ab, aa, bb], (a, b)| [ab + a * b, aa + a * a, bb + b * b]);
    share(ab, (aa * bb).sqrt())
}

/// The weight of each item in the first sequence and in the second.
fn tally<T: Hash + Eq>(
    both: [impl Iterator<Item = (T, f64)>; 2],
) -> impl Iterator<Item = (f64, f64)> {
    let mut weights: FxHashMap<T, [f64; 2]> = FxHashMap::default();
    for (side, items) in both.into_iter().enumerate() {
        items.for_each(|(item, weight)| weights.entry(item).or_default()[side] += weight);
    }
    weights.into_values().map(|[a, b]| (a, b))
}

/// The F-score of the n-grams of 1 to `longest` items. Recall counts `beta` times as much as precision.
fn f_score<T: Hash + Eq>(both: [&[T]; 2], longest: usize, beta: f64) -> f64 {
    let longest = longest.min(both[0].len().max(both[1].len()));
    let of_length = |length| {
        let counts = tally(both.map(|items| items.windows(length).map(|gram| (gram, 1.0))));
        let [shared, a, b] =
            counts.fold([0.0; 3], |sums, (a, b)| [sums[0] + a.min(b), sums[1] + a, sums[2] + b]);
        share((1.0 + beta * beta) * shared, a + beta * beta * b)
    };
    share((1..=longest).map(of_length).sum(), longest as f64)
}

pub fn letter_f_score(both: [&[Word]; 2]) -> f64 {
    let [a, b] =
        both.map(|words| words.iter().flat_map(|word| word.written.bytes()).collect::<Vec<_>>());
    f_score([&a, &b], 6, 2.0)
}

pub fn word_f_score(both: [&[Word]; 2]) -> f64 {
    let [a, b] = both.map(|words| words.iter().map(|word| &word.written).collect::<Vec<_>>());
    f_score([&a, &b], 3, 1.0)
}

/// The cosine of the letter triples of the lemmas, in which rare words count for more.
pub fn letter_cosine(both: [&[Word]; 2]) -> f64 {
    let triples = |word: &Word| {
        let padded = format!(" {} ", word.lemma).into_bytes();
        let weight = word.weight / (word.lemma.len() as f64).powf(0.25);
        padded.array_windows::<3>().map(|&triple| (triple, weight)).collect::<Vec<_>>()
    };
    cosine(
        tally(both.map(|words| words.iter().flat_map(triples))).map(|(a, b)| (a.sqrt(), b.sqrt())),
    )
}

/// Dice's coefficient of the letter pairs of two words.
pub fn spelling(a: &str, b: &str) -> f64 {
    let shared = |a: &str, b: &str| {
        a.as_bytes()
            .array_windows::<2>()
            .filter(|&pair| b.as_bytes().array_windows().any(|other| other == pair))
            .count()
    };
    share(2.0 * shared(a, b).min(shared(b, a)) as f64, (a.len() + b.len()) as f64 - 2.0)
}
