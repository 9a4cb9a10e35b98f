//! The measures that match each word with the nearest in the other sentence.

use evls_core::ndarray::Array2;

use super::overlap::{share, spelling};
use super::sentence::SentenceWord;

/// Words this near are taken to say the same thing.
const MATCHED: f64 = 0.6;
/// Spellings that are no more alike than this are taken to be so by chance.
const ALIKE_BY_CHANCE: f64 = 0.6;
/// A replaced word weighs at least this, since even a pronoun changes the meaning.
const LEAST_REPLACED_WEIGHT: f64 = 0.4;

/// How nearly two words say the same, by spelling, WordNet and their vectors.
fn nearness(a: &SentenceWord, b: &SentenceWord) -> f64 {
    if a.lemma == b.lemma || a.written == b.written || (a.is_negation() && b.is_negation()) {
        return 1.0;
    }
    if a.is_number() || b.is_number() || a.meaning.is_opposite(&b.meaning) {
        return 0.0;
    }
    let by_vectors = 0.8 * a.meaning.cosine(&b.meaning).max(0.0);
    if !a.is_content() || !b.is_content() {
        return by_vectors / 2.0;
    }
    let by_links = if a.meaning.is_family(&b.meaning) {
        0.9
    } else {
        match a.meaning.distance(&b.meaning) {
            Some(0) => 0.85,
            Some(1) => 0.65,
            _ => 0.0,
        }
    };
    let alike = spelling(&a.lemma, &b.lemma);
    let by_spelling = if alike > ALIKE_BY_CHANCE { alike } else { 0.0 };
    by_vectors.max(by_links).max(by_spelling)
}

/// Whether `word` is `base` with a prefix that denies it, as `unhappy` is of `happy`.
fn negates(word: &SentenceWord, base: &SentenceWord) -> bool {
    base.lemma.len() > 3
        && word
            .lemma
            .strip_suffix(&base.lemma)
            .is_some_and(|prefix| ["un", "dis", "non"].contains(&prefix))
}

fn are_opposites(a: &SentenceWord, b: &SentenceWord) -> bool {
    a.meaning.is_opposite(&b.meaning) || negates(a, b) || negates(b, a)
}

/// Whether `word` is no English word, or is one that `reference` has only in other forms.
fn is_wrong_form(word: &SentenceWord, reference: &[SentenceWord]) -> bool {
    if word.is_number()
        || word.is_name
        || reference.iter().any(|other| other.written == word.written)
    {
        return false;
    }
    let mut same_lemma = reference.iter().filter(|other| other.lemma == word.lemma).peekable();
    let is_other_form =
        same_lemma.peek().is_some() && same_lemma.all(|other| other.form() != word.form());
    is_other_form || !word.is_listed
}

fn total_weight(words: &[SentenceWord]) -> f64 {
    words.iter().map(|word| word.weight).sum()
}

/// One of the two sentences.
#[derive(Clone, Copy)]
pub enum Side {
    First,
    Second,
}

/// The nearness of each word of a first sentence to each of a second.
pub struct Alignment<'a, 'm> {
    pub first: &'a [SentenceWord<'m>],
    pub second: &'a [SentenceWord<'m>],
    /// A row `i` for each word of the first, and a column `j` for each of the second.
    nearness: Array2<f64>,
}

impl<'a, 'm> Alignment<'a, 'm> {
    pub fn new(first: &'a [SentenceWord<'m>], second: &'a [SentenceWord<'m>]) -> Self {
        let shape = (first.len(), second.len());
        let nearness = Array2::from_shape_fn(shape, |(i, j)| nearness(&first[i], &second[j]));
        Self { first, second, nearness }
    }

    fn words(&self, side: Side) -> &[SentenceWord<'m>] {
        match side {
            Side::First => self.first,
            Side::Second => self.second,
        }
    }

    /// The words of one side, each with its nearness to its best match.
    fn matches(&self, side: Side) -> impl Iterator<Item = (&SentenceWord<'m>, f64)> {
        let lanes = match side {
            Side::First => self.nearness.rows(),
            Side::Second => self.nearness.columns(),
        };
        let best = lanes.into_iter().map(|lane| lane.fold(0.0, |best: f64, &one| best.max(one)));
        self.words(side).iter().zip(best)
    }

    /// The weighted mean, over the words of one side, of the `credit` for their best matches.
    fn coverage(&self, side: Side, credit: impl Fn(f64) -> f64) -> f64 {
        let covered = self.matches(side).map(|(word, best)| word.weight * credit(best)).sum();
        share(covered, total_weight(self.words(side)))
    }

    /// The share of one side whose very words the other has.
    pub fn exact_coverage(&self, side: Side) -> f64 {
        self.coverage(side, f64::floor)
    }

    /// As [`Self::exact_coverage`], with partial credit for near words.
    pub fn soft_coverage(&self, side: Side) -> f64 {
        self.coverage(side, |nearness| nearness)
    }

    /// How much of the weight of one side the other does not cover.
    pub fn uncovered_weight(&self, side: Side) -> f64 {
        self.matches(side).map(|(word, best)| word.weight * (1.0 - best)).sum()
    }

    /// Of the second sentence's words that pass `is_counted`, the share that have no match.
    pub fn missing_share(&self, is_counted: impl Fn(&SentenceWord) -> bool) -> f64 {
        let missing =
            self.matches(Side::Second).filter(|&(word, best)| best < MATCHED && is_counted(word));
        let all = self.second.iter().filter(|word| is_counted(word));
        share(missing.count() as f64, all.count() as f64)
    }

    fn is_match(&self, i: usize, j: usize) -> bool {
        self.nearness[[i, j]] >= MATCHED
    }

    /// The share of the second sentence that the first has in the same order.
    pub fn in_order(&self) -> f64 {
        // A longest common subsequence, by weight: `best[j]` is that of the second's first `j` words.
        let mut best = vec![0.0; self.second.len() + 1];
        for row in self.nearness.rows() {
            let before = best.clone();
            for (j, (word, nearness)) in self.second.iter().zip(row).enumerate() {
                best[j + 1] =
                    f64::max(before[j] + word.weight * nearness, best[j].max(before[j + 1]));
            }
        }
        share(best[self.second.len()], total_weight(self.second))
    }

    /// Of the neighbours in the second sentence that both have a match, the share whose matches are
    /// at most `reach` apart, in that order. It is 1 if there are none.
    pub fn kept_neighbours(&self, reach: usize) -> f64 {
        let has_match = |j: usize| (0..self.first.len()).any(|i| self.is_match(i, j));
        let mut found = 0;
        let mut parted = 0;
        for j in 1..self.second.len() {
            if has_match(j - 1) && has_match(j) {
                found += 1;
                if !self.follows_within(j, reach) {
                    parted += 1;
                }
            }
        }
        1.0 - share(f64::from(parted), f64::from(found))
    }

    /// Whether a match of word `j` comes at most `reach` words after a match of word `j - 1`.
    fn follows_within(&self, j: usize, reach: usize) -> bool {
        let end = self.first.len();
        (0..end).any(|i| {
            self.is_match(i, j - 1)
                && (i + 1..end.min(i + 1 + reach)).any(|next| self.is_match(next, j))
        })
    }

    /// The share of the second sentence whose words have no match, but an unmatched word in their
    /// place between the same neighbours.
    pub fn replaced(&self) -> f64 {
        let lone_in_first = self.lone_words(Side::First);
        let lone_in_second = self.lone_words(Side::Second);
        let is_replaced = |&j: &usize| {
            lone_in_second[j]
                && (0..self.first.len())
                    .any(|i| lone_in_first[i] && self.have_same_neighbours(i, j))
        };
        let replaced = (0..self.second.len()).filter(is_replaced);
        let lost = replaced.map(|j| self.second[j].weight.max(LEAST_REPLACED_WEIGHT)).sum();
        share(lost, total_weight(self.second)).min(1.0)
    }

    /// For each word of one side, whether it bears meaning and has no match.
    fn lone_words(&self, side: Side) -> Vec<bool> {
        self.matches(side).map(|(word, best)| best < MATCHED && word.bears_meaning()).collect()
    }

    /// Whether the same words, or the ends of both sentences, are on each side of words `i` and `j`.
    fn have_same_neighbours(&self, i: usize, j: usize) -> bool {
        let agree = |i: usize, j: usize| match self.nearness.get([i, j]) {
            Some(&nearness) => nearness >= 1.0,
            None => i >= self.first.len() && j >= self.second.len(),
        };
        // The place before the first word wraps around, and so is outside the sentence too.
        agree(i.wrapping_sub(1), j.wrapping_sub(1)) && agree(i + 1, j + 1)
    }

    /// The share of the first sentence that has the second's words in other forms, or no words.
    pub fn wrong_forms(&self) -> f64 {
        let wrong = self.first.iter().filter(|word| is_wrong_form(word, self.second));
        share(wrong.count() as f64, self.first.len() as f64)
    }

    /// The pairs of opposites that have no other match. Negations are counted apart.
    pub fn opposites(&self) -> usize {
        let unshared = |side| {
            self.matches(side)
                .filter(|(word, best)| *best < 1.0 && !word.is_negation())
                .map(|(word, _)| word)
        };
        unshared(Side::Second)
            .filter(|b| unshared(Side::First).any(|a| are_opposites(a, b)))
            .count()
    }

    /// Whether one sentence denies the other. Two negations or opposites cancel out.
    pub fn is_denial(&self) -> bool {
        let negations = self.first.iter().chain(self.second).filter(|word| word.is_negation());
        (negations.count() + self.opposites()) % 2 == 1
    }
}
