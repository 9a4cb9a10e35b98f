//! Works out every measure for a pair of sentences.

use evls_core::{Error, Result};
use rayon::prelude::*;

use super::alignment::{Alignment, Side};
use super::joint_words::JointSimilarity;
use super::overlap::{cosine, letter_cosine, letter_f_score, share, word_f_score};
use super::sentence::{SentenceWord, words};
use super::{Meanings, Measure, Measures};
use crate::Language;

const MOST_WORDS: usize = 1000;
/// A longer text is refused before it is split into words.
const MOST_BYTES: usize = 20 * MOST_WORDS;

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
        self.language.require_pack(crate::Pack::Training, "comparer")?;
        let first = self.read(first)?;
        let second = self.read(second)?;
        let aligned = Alignment::new(&first, &second);
        let joint = JointSimilarity::of(&first, &second);
        let values = Measure::ALL.iter().map(|&measure| self.measure(measure, &aligned, joint));
        Ok(Measures(values.collect()))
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

    fn read(&self, text: &str) -> Result<Vec<SentenceWord<'a>>> {
        let too_long = || Error::data("sentence", "it is over the limit of 1,000 words; split it");
        if text.len() > MOST_BYTES {
            return Err(too_long());
        }
        let words = words(self.language, self.meanings, text);
        if words.len() > MOST_WORDS {
            return Err(too_long());
        }
        Ok(words)
    }

    fn measure(&self, measure: Measure, aligned: &Alignment, joint: JointSimilarity) -> f64 {
        let Alignment { first, second, .. } = *aligned;
        let log_length = |words: &[SentenceWord]| (words.len() as f64).ln_1p();
        match measure {
            Measure::WordNet => joint.meaning,
            Measure::WordOrder => joint.word_order,
            Measure::Embedding => {
                cosine(summed_vector(first).into_iter().zip(summed_vector(second)))
            }
            Measure::LetterCosine => letter_cosine([first, second]),
            Measure::Letters => letter_f_score([first, second]),
            Measure::Ngrams => word_f_score([first, second]),
            Measure::Recall => aligned.exact_coverage(Side::Second),
            Measure::Precision => aligned.exact_coverage(Side::First),
            Measure::SoftRecall => aligned.soft_coverage(Side::Second),
            Measure::SoftPrecision => aligned.soft_coverage(Side::First),
            Measure::SoftOverlap => {
                let precision = aligned.soft_coverage(Side::First);
                let recall = aligned.soft_coverage(Side::Second);
                share(2.0 * precision * recall, precision + recall)
            }
            Measure::InOrder => aligned.in_order(),
            Measure::Neighbours => aligned.kept_neighbours(1),
            Measure::Proximity => aligned.kept_neighbours(4),
            Measure::Missing => aligned.uncovered_weight(Side::Second).ln_1p(),
            Measure::Added => aligned.uncovered_weight(Side::First).ln_1p(),
            Measure::MissingNumbers => aligned.missing_share(|word| word.is_number()),
            Measure::MissingNames => aligned.missing_share(|word| word.is_name),
            Measure::Opposite => f64::from(aligned.opposites() > 0),
            Measure::Denial => f64::from(aligned.is_denial()),
            Measure::Replaced => aligned.replaced(),
            Measure::WrongForms => aligned.wrong_forms(),
            Measure::Fluency => self.fluency(first) - self.fluency(second),
            Measure::LengthGap => (log_length(first) - log_length(second)).abs(),
            Measure::Length => log_length(second),
        }
    }

    /// The mean log frequency of the word pairs, less what the words' own frequencies explain.
    fn fluency(&self, words: &[SentenceWord]) -> f64 {
        let Some(counts) = &self.language.counts else { return 0.0 };
        let of_pair = |[a, b]: &[SentenceWord; 2]| {
            counts.pair_frequency(&a.lemma, &b.lemma) + 5.0 * (a.weight + b.weight)
        };
        share(words.array_windows().map(of_pair).sum(), words.len() as f64 - 1.0)
    }
}

/// The weighted sum of the words' vectors. To a cosine, that is as good as their mean.
fn summed_vector(words: &[SentenceWord]) -> [f64; Meanings::DIMENSIONS] {
    let mut sum = [0.0; Meanings::DIMENSIONS];
    for word in words {
        let Some(vector) = word.meaning.vector() else { continue };
        for (sum, value) in sum.iter_mut().zip(vector) {
            *sum += word.weight * value;
        }
    }
    sum
}
