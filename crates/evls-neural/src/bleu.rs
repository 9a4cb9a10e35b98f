//! BLEU-4, as NLTK computes it.
//!
//! BLEU says, from 0 to 1, how many of a sentence's n-grams (runs of one to four words) are found
//! in reference sentences. Sentences are given as their [`tokens`](crate::tokens).
//!
//! ```
//! use evls_neural::{bleu::References, tokens};
//!
//! let real = [tokens("a cat sits on the mat"), tokens("a dog sits on the grass")];
//! assert_eq!(References::new(&real).bleu(&tokens("a cat sits on the mat")), 1.0);
//! assert!(References::new(&real).self_bleu() < 0.5);
//! ```

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

/// The longest n-gram.
const ORDER: usize = 4;
/// What NLTK's first smoothing method counts in place of no matches.
const SMOOTHING: f64 = 0.1;

type Sentence = Vec<String>;

fn ngrams(sentence: &[String]) -> FxHashMap<&[String], usize> {
    let mut counts = FxHashMap::default();
    for gram in (1..=ORDER).flat_map(|length| sentence.windows(length)) {
        *counts.entry(gram).or_default() += 1;
    }
    counts
}

/// The counts that a score is worked out from.
#[derive(Default)]
struct Tally {
    /// For each length of n-gram, how many are in the references.
    matched: [usize; ORDER],
    /// For each length of n-gram, how many there are.
    all: [usize; ORDER],
    length: usize,
    reference_length: usize,
}

impl Tally {
    /// `smoothing` stands in for a count of no matches.
    fn score(&self, smoothing: f64) -> f64 {
        if self.matched[0] == 0 {
            return 0.0;
        }
        let precision = |at: usize| (self.matched[at] as f64).max(smoothing) / self.all[at] as f64;
        let brevity = (1.0 - self.reference_length as f64 / self.length as f64).min(0.0);
        let mean_log = (0..ORDER).map(|at| precision(at).ln()).sum::<f64>() / ORDER as f64;
        (brevity + mean_log).exp()
    }
}

/// Sentences that others are scored against.
#[derive(Debug)]
pub struct References<'r> {
    sentences: &'r [Sentence],
    /// The two highest counts of each n-gram, so that one sentence can be left out.
    counts: FxHashMap<&'r [String], [usize; 2]>,
    /// How many sentences have each length.
    lengths: BTreeMap<usize, usize>,
}

impl<'r> References<'r> {
    /// Counts their n-grams.
    pub fn new(sentences: &'r [Sentence]) -> Self {
        let mut counts = FxHashMap::<_, [usize; 2]>::default();
        let mut lengths = BTreeMap::new();
        for sentence in sentences {
            *lengths.entry(sentence.len()).or_default() += 1;
            for (gram, count) in ngrams(sentence) {
                let [first, second] = counts.entry(gram).or_default();
                if count > *first {
                    *second = *first;
                    *first = count;
                } else if count > *second {
                    *second = count;
                }
            }
        }
        Self { sentences, counts, lengths }
    }

    /// Counts a sentence into `tally`. If it is one of the references, it may not match itself.
    fn add(&self, tally: &mut Tally, sentence: &[String], is_one_of_them: bool) {
        for (gram, count) in ngrams(sentence) {
            let [first, second] = self.counts.get(gram).copied().unwrap_or_default();
            let most = if is_one_of_them && count == first { second } else { first };
            tally.matched[gram.len() - 1] += count.min(most);
        }
        for (at, all) in tally.all.iter_mut().enumerate() {
            *all += sentence.len().saturating_sub(at).max(1);
        }
        tally.reference_length += self.nearest_length(sentence.len(), is_one_of_them);
        tally.length += sentence.len();
    }

    /// The length of the reference that is nearest in length to a sentence, other than itself.
    fn nearest_length(&self, own: usize, is_one_of_them: bool) -> usize {
        self.lengths
            .iter()
            .filter(|&(&length, &count)| {
                let is_only_itself = is_one_of_them && length == own && count == 1;
                !is_only_itself
            })
            .map(|(&length, _)| length)
            .min_by_key(|length| length.abs_diff(own))
            .unwrap_or(0)
    }

    fn of_sentence(&self, sentence: &[String], is_one_of_them: bool) -> f64 {
        let mut tally = Tally::default();
        self.add(&mut tally, sentence, is_one_of_them);
        tally.score(SMOOTHING)
    }

    /// The BLEU of a sentence against them all, with NLTK's first smoothing method, as in Texygen.
    pub fn bleu(&self, sentence: &[String]) -> f64 {
        self.of_sentence(sentence, false)
    }

    /// The mean BLEU of each against all the others. It rises as they grow alike, and with their number.
    pub fn self_bleu(&self) -> f64 {
        self.sentences.iter().map(|one| self.of_sentence(one, true)).sum::<f64>()
            / self.sentences.len() as f64
    }
}

/// The BLEU of a whole corpus, in which each sentence has references of its own. It is not smoothed.
pub fn corpus_bleu<'s>(pairs: impl IntoIterator<Item = (&'s Sentence, &'s [Sentence])>) -> f64 {
    let mut tally = Tally::default();
    for (sentence, own) in pairs {
        References::new(own).add(&mut tally, sentence, false);
    }
    tally.score(0.0)
}
