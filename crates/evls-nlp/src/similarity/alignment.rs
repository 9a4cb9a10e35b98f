//! The measures that match each word with the nearest in the other sentence.

use evls_core::ndarray::Array2;

use super::overlap::{cosine, share, spelling};
use super::sentence::Word;

/// Below these, Li and others take a word to have no match in meaning, and none for word order.
const MEANING_THRESHOLD: f64 = 0.2;
const ORDER_THRESHOLD: f64 = 0.4;
/// Words this near are taken to say the same thing.
const MATCHED: f64 = 0.6;

/// The semantic and the word-order similarity of Li and others (2006), over the joint word set.
pub fn li(both: [&[Word]; 2]) -> [f64; 2] {
    let mut joint: Vec<&Word> = both.into_iter().flatten().collect();
    joint.sort_by_key(|word| &word.lemma);
    joint.dedup_by_key(|word| &word.lemma);
    let vectors = both.map(|words| {
        let cell = |word: &&Word| {
            // WordNet would read `a` as a vitamin, and `in` as an inch.
            let nearness = |other: &Word| match (
                word.lemma == other.lemma,
                word.is_content() && other.is_content(),
            ) {
                (true, _) => 2.0,
                (_, true) => word.meaning.path_similarity(&other.meaning),
                _ => 0.0,
            };
            let places = words.iter().enumerate().rev().map(|(at, other)| (nearness(other), at));
            let (best, at) = places.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            let meaning = if best > MEANING_THRESHOLD {
                best.min(1.0) * word.weight * words[at].weight
            } else {
                0.0
            };
            (meaning, if best > ORDER_THRESHOLD { at as f64 + 1.0 } else { 0.0 })
        };
        joint.iter().map(cell).collect::<Vec<_>>()
    });
    let pairs = || vectors[0].iter().zip(&vectors[1]);
    let norm = |sign: f64| pairs().map(|(a, b)| (a.1 + sign * b.1).powi(2)).sum::<f64>().sqrt();
    [cosine(pairs().map(|(a, b)| (a.0, b.0))), share(norm(1.0) - norm(-1.0), norm(1.0))]
}

/// How nearly two words say the same, by spelling, WordNet and their vectors.
fn nearness(a: &Word, b: &Word) -> f64 {
    if a.lemma == b.lemma || a.written == b.written || a.is_negation() && b.is_negation() {
        return 1.0;
    }
    if a.is_number() || b.is_number() || a.meaning.is_opposite(&b.meaning) {
        return 0.0;
    }
    let by_vectors = 0.8 * a.meaning.cosine(&b.meaning).max(0.0);
    if !a.is_content() || !b.is_content() {
        return by_vectors / 2.0;
    }
    let by_links = match a.meaning.distance(&b.meaning) {
        _ if a.meaning.is_family(&b.meaning) => 0.9,
        Some(0) => 0.85,
        Some(1) => 0.65,
        _ => 0.0,
    };
    let by_spelling = Some(spelling(&a.lemma, &b.lemma)).filter(|&dice| dice > 0.6).unwrap_or(0.0);
    by_vectors.max(by_links).max(by_spelling)
}

/// The nearness of each word of a first sentence to each of a second.
pub struct Alignment<'a, 'm> {
    pub both: [&'a [Word<'m>]; 2],
    nearness: Array2<f64>,
}

impl<'a, 'm> Alignment<'a, 'm> {
    pub fn new(both: [&'a [Word<'m>]; 2]) -> Self {
        let [a, b] = both;
        Self {
            both,
            nearness: Array2::from_shape_fn((a.len(), b.len()), |(i, j)| nearness(&a[i], &b[j])),
        }
    }

    /// The words of one side, each with its nearness to its best match.
    pub fn matches(&self, side: usize) -> impl Iterator<Item = (&Word<'m>, f64)> {
        let lanes = if side == 0 { self.nearness.rows() } else { self.nearness.columns() };
        self.both[side]
            .iter()
            .zip(lanes.into_iter().map(|lane| lane.fold(0.0, |best: f64, &one| best.max(one))))
    }

    pub fn unmatched(&self, side: usize) -> impl Iterator<Item = &Word<'m>> {
        self.matches(side).filter(|(_, best)| *best < MATCHED).map(|(word, _)| word)
    }

    /// The weighted mean, over the words of one side, of the `credit` for their best matches.
    pub fn coverage(&self, side: usize, credit: impl Fn(f64) -> f64) -> f64 {
        let covered = self.matches(side).map(|(word, best)| word.weight * credit(best)).sum();
        share(covered, self.both[side].iter().map(|word| word.weight).sum())
    }

    fn is_match(&self, i: usize, j: usize) -> bool {
        self.nearness[[i, j]] >= MATCHED
    }

    /// The share of the second sentence that the first has in the same order.
    pub fn in_order(&self) -> f64 {
        let mut best = vec![0.0; self.both[1].len() + 1];
        for row in self.nearness.rows() {
            let before = best.clone();
            for (j, (word, nearness)) in self.both[1].iter().zip(row).enumerate() {
                best[j + 1] =
                    f64::max(before[j] + word.weight * nearness, best[j].max(before[j + 1]));
            }
        }
        share(best[best.len() - 1], self.both[1].iter().map(|word| word.weight).sum())
    }

    /// Of the neighbours in the second sentence that both have a match, the share whose matches are
    /// at most `reach` apart, in that order. It is 1 if there are none.
    pub fn kept_neighbours(&self, reach: usize) -> f64 {
        let (height, width) = self.nearness.dim();
        let is_found = |j: usize| (0..height).any(|i| self.is_match(i, j));
        let is_kept = |j: &usize| {
            (0..height).any(|i| {
                self.is_match(i, j - 1)
                    && (i + 1..height.min(i + 1 + reach)).any(|k| self.is_match(k, *j))
            })
        };
        let found: Vec<usize> = (1..width).filter(|&j| is_found(j - 1) && is_found(j)).collect();
        1.0 - share(found.iter().filter(|j| !is_kept(j)).count() as f64, found.len() as f64)
    }

    /// The share of the second sentence whose words have no match, but an unmatched word in their
    /// place between the same neighbours.
    pub fn replaced(&self) -> f64 {
        let [first, second] = self.both;
        let is_lone = [0, 1].map(|side| {
            self.matches(side)
                .map(|(word, best)| best < MATCHED && word.bears_meaning())
                .collect::<Vec<_>>()
        });
        let agree = |i: usize, j: usize| match self.nearness.get([i, j]) {
            Some(&nearness) => nearness >= 1.0,
            None => i >= first.len() && j >= second.len(),
        };
        let is_replaced = |&j: &usize| {
            let is_in_place = |i: usize| {
                is_lone[0][i] && agree(i.wrapping_sub(1), j.wrapping_sub(1)) && agree(i + 1, j + 1)
            };
            is_lone[1][j] && (0..first.len()).any(is_in_place)
        };
        let lost = (0..second.len()).filter(is_replaced).map(|j| second[j].weight.max(0.4));
        share(lost.sum(), second.iter().map(|word| word.weight).sum()).min(1.0)
    }

    /// The share of the first sentence that has the second's words in other forms, or no words.
    pub fn wrong_forms(&self) -> f64 {
        let [first, second] = self.both;
        let is_wrong = |word: &&Word| {
            let same = || second.iter().filter(|other| other.lemma == word.lemma);
            let is_other_form =
                same().next().is_some() && same().all(|other| other.form() != word.form());
            !word.is_number()
                && !word.is_name
                && second.iter().all(|other| other.written != word.written)
                && (is_other_form || !word.is_listed)
        };
        share(first.iter().filter(is_wrong).count() as f64, first.len() as f64)
    }

    /// The pairs of opposites that have no other match. Negations are counted apart.
    pub fn opposites(&self) -> usize {
        let lone = |side| {
            self.matches(side)
                .filter(|(word, best)| *best < 1.0 && !word.is_negation())
                .map(|(word, _)| word)
        };
        let negates = |a: &Word, b: &Word| {
            b.lemma.len() > 3
                && a.lemma
                    .strip_suffix(&b.lemma)
                    .is_some_and(|start| ["un", "dis", "non"].contains(&start))
        };
        lone(1)
            .filter(|b| {
                lone(0).any(|a| a.meaning.is_opposite(&b.meaning) || negates(a, b) || negates(b, a))
            })
            .count()
    }
}
