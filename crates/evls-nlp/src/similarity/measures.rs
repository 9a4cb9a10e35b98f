use std::ops::Index;

use evls_core::{Error, Features, Result};
use rayon::prelude::*;

use super::Meanings;
use super::alignment::{Alignment, li};
use super::overlap::{cosine, letter_cosine, letter_f_score, share, word_f_score};
use super::sentence::{Word, words};
use crate::Language;

const MOST_WORDS: usize = 1000;

macro_rules! measures {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// One way to compare a sentence with a second, such as an answer with its reference, or a
        /// text with a hypothesis. Rare words count for more than common ones.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Measure { $($(#[$doc])* $name,)* }

        impl Measure {
            /// Every measure.
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

measures! {
    /// The cosine, over the joint word set, of WordNet path and depth similarities (Li and others, 2006).
    WordNet,
    /// Their word-order similarity.
    WordOrder,
    /// The cosine of the mean word vectors.
    Embedding,
    /// The cosine of the letter triples.
    LetterCosine,
    /// The F-score of letter n-grams (chrF).
    Letters,
    /// The F-score of word n-grams.
    Ngrams,
    /// The share of the second sentence whose lemmas are in the first.
    Recall,
    /// The share of the first whose lemmas are in the second.
    Precision,
    /// As `Recall`, with partial credit for near words.
    SoftRecall,
    /// As `Precision`, with partial credit for near words.
    SoftPrecision,
    /// The harmonic mean of those two.
    SoftOverlap,
    /// The share of the second that the first has in the same order.
    InOrder,
    /// Of the second's neighbouring words that the first has, the share that are still neighbours.
    Neighbours,
    /// As `Neighbours`, with up to three words between them.
    Proximity,
    /// The log of how much of the second has no match.
    Missing,
    /// The log of how much of the first has no match.
    Added,
    /// The share of the second's numbers that the first lacks.
    MissingNumbers,
    /// The share of the second's names that the first lacks.
    MissingNames,
    /// 1 if a word of one is the opposite of a word of the other.
    Opposite,
    /// 1 if the two differ in an odd number of negations and opposites, so that one denies the other.
    Denial,
    /// The share of the second that the first has replaced, in the same place, by unrelated words.
    Replaced,
    /// The share of the first's words that are in another form than in the second, or in none that exists.
    WrongForms,
    /// How much commoner the first's word pairs are than the second's.
    Fluency,
    /// How far the log of the ratio of their lengths is from 0.
    LengthGap,
    /// The log of the length of the second.
    Length,
}

/// Every [`Measure`] of two sentences.
#[derive(Debug, Clone, PartialEq)]
pub struct Measures(Vec<f64>);

impl Index<Measure> for Measures {
    type Output = f64;

    fn index(&self, measure: Measure) -> &f64 {
        &self.0[measure as usize]
    }
}

impl Measures {
    /// A row for each pair, with the `chosen` measures as columns.
    pub fn features(pairs: &[Self], chosen: &[Measure]) -> Result<Features> {
        let names: Vec<String> = chosen.iter().map(|measure| format!("{measure:?}")).collect();
        Features::from_rows(
            names,
            pairs.iter().flat_map(|pair| chosen.iter().map(|&measure| pair[measure])).collect(),
        )
    }
}

/// Compares sentences of up to 1,000 words. The [module](super) has an example.
#[derive(Debug, Clone, Copy)]
pub struct Comparer<'a> {
    language: &'a Language,
    meanings: &'a Meanings,
}

impl<'a> Comparer<'a> {
    /// A comparer that uses this lexicon, and these links and vectors.
    pub fn new(language: &'a Language, meanings: &'a Meanings) -> Self {
        Self { language, meanings }
    }

    /// Compares two sentences.
    pub fn compare(&self, first: &str, second: &str) -> Result<Measures> {
        let too_long = || Error::data("sentence", "it is over the limit of 1,000 words; split it");
        let read = |text: &str| {
            let words =
                (text.len() <= 20 * MOST_WORDS).then(|| words(self.language, self.meanings, text));
            words.filter(|words| words.len() <= MOST_WORDS).ok_or_else(too_long)
        };
        let (first, second) = (read(first)?, read(second)?);
        let aligned = Alignment::new([&first, &second]);
        let li = li(aligned.both);
        Ok(Measures(
            Measure::ALL.iter().map(|&measure| self.measure(measure, &aligned, li)).collect(),
        ))
    }

    /// Compares many pairs, on all threads.
    pub fn compare_all(&self, firsts: &[&str], seconds: &[&str]) -> Result<Vec<Measures>> {
        if firsts.len() != seconds.len() {
            return Err(Error::data(
                "sentences",
                "the two lists differ in length; give one second for each first",
            ));
        }
        firsts.par_iter().zip(seconds).map(|(first, second)| self.compare(first, second)).collect()
    }

    fn measure(&self, measure: Measure, aligned: &Alignment, li: [f64; 2]) -> f64 {
        let both @ [first, second] = aligned.both;
        let (exact, soft) =
            (|side| aligned.coverage(side, f64::floor), |side| aligned.coverage(side, |near| near));
        let lost = |side| {
            aligned
                .matches(side)
                .map(|(word, best)| word.weight * (1.0 - best))
                .sum::<f64>()
                .ln_1p()
        };
        let lacking = |is_one: &dyn Fn(&Word) -> bool| {
            share(
                aligned.unmatched(1).filter(|w| is_one(w)).count() as f64,
                second.iter().filter(|w| is_one(w)).count() as f64,
            )
        };
        let length = |words: &[Word]| (words.len() as f64).ln_1p();
        match measure {
            Measure::WordNet => li[0],
            Measure::WordOrder => li[1],
            Measure::Embedding => cosine(mean_vector(first).into_iter().zip(mean_vector(second))),
            Measure::LetterCosine => letter_cosine(both),
            Measure::Letters => letter_f_score(both),
            Measure::Ngrams => word_f_score(both),
            Measure::Recall => exact(1),
            Measure::Precision => exact(0),
            Measure::SoftRecall => soft(1),
            Measure::SoftPrecision => soft(0),
            Measure::SoftOverlap => share(2.0 * soft(0) * soft(1), soft(0) + soft(1)),
            Measure::InOrder => aligned.in_order(),
            Measure::Neighbours => aligned.kept_neighbours(1),
            Measure::Proximity => aligned.kept_neighbours(4),
            Measure::Missing => lost(1),
            Measure::Added => lost(0),
            Measure::MissingNumbers => lacking(&|word| word.is_number()),
            Measure::MissingNames => lacking(&|word| word.is_name),
            Measure::Opposite => f64::from(aligned.opposites() > 0),
            Measure::Denial => {
                ((first.iter().chain(second).filter(|word| word.is_negation()).count()
                    + aligned.opposites())
                    % 2) as f64
            }
            Measure::Replaced => aligned.replaced(),
            Measure::WrongForms => aligned.wrong_forms(),
            Measure::Fluency => self.fluency(first) - self.fluency(second),
            Measure::LengthGap => (length(first) - length(second)).abs(),
            Measure::Length => length(second),
        }
    }

    /// The mean log frequency of the word pairs, less what the words' own frequencies explain.
    fn fluency(&self, words: &[Word]) -> f64 {
        let of_pair = |[a, b]: &[Word; 2]| {
            self.language.statistics.pair_frequency(&a.lemma, &b.lemma)
                + 5.0 * (a.weight + b.weight)
        };
        share(words.array_windows().map(of_pair).sum(), words.len() as f64 - 1.0)
    }
}

fn mean_vector(words: &[Word]) -> [f64; Meanings::DIMENSIONS] {
    let mut sum = [0.0; Meanings::DIMENSIONS];
    for word in words {
        sum.iter_mut()
            .zip(word.meaning.vector().into_iter().flatten())
            .for_each(|(sum, value)| *sum += word.weight * value);
    }
    sum
}
