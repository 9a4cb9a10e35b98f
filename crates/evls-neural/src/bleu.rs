//! BLEU-4, as NLTK computes it. Sentences are given as their [`tokens`](crate::tokens).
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

const ORDER: usize = 4;

type Sentence = Vec<String>;

fn ngrams(sentence: &[String]) -> FxHashMap<&[String], usize> {
    let mut counts = FxHashMap::default();
    (1..=ORDER)
        .flat_map(|length| sentence.windows(length))
        .for_each(|gram| *counts.entry(gram).or_default() += 1);
    counts
}

/// The matched and the whole count of each length of n-gram, and the two lengths.
#[derive(Default)]
struct Tally {
    matched: [usize; ORDER],
    all: [usize; ORDER],
    length: usize,
    reference_length: usize,
}

impl Tally {
    /// `smoothing` stands in for a count of no matches.
    fn score(&self, smoothing: f64) -> f64 {
        let precision = |at: usize| (self.matched[at] as f64).max(smoothing) / self.all[at] as f64;
        let brevity = (1.0 - self.reference_length as f64 / self.length as f64).min(0.0);
        let mean_log = (0..ORDER).map(|at| precision(at).ln()).sum::<f64>() / ORDER as f64;
        if self.matched[0] == 0 { 0.0 } else { (brevity + mean_log).exp() }
    }
}

/// Sentences that others are scored against.
#[derive(Debug)]
pub struct References<'r> {
    sentences: &'r [Sentence],
    /// The two highest counts of each n-gram, so that one sentence can be left out.
    counts: FxHashMap<&'r [String], [usize; 2]>,
    lengths: BTreeMap<usize, usize>,
}

impl<'r> References<'r> {
    /// Counts their n-grams.
    pub fn new(sentences: &'r [Sentence]) -> Self {
        let (mut counts, mut lengths) = (FxHashMap::<_, [usize; 2]>::default(), BTreeMap::new());
        for sentence in sentences {
            *lengths.entry(sentence.len()).or_default() += 1;
            for (gram, count) in ngrams(sentence) {
                let [first, second] = counts.entry(gram).or_default();
                (*first, *second) = (count.max(*first), count.min(*first).max(*second));
            }
        }
        Self { sentences, counts, lengths }
    }

    fn add(&self, tally: &mut Tally, sentence: &[String], is_one_of_them: bool) {
        for (gram, count) in ngrams(sentence) {
            let [first, second] = self.counts.get(gram).copied().unwrap_or_default();
            tally.matched[gram.len() - 1] +=
                count.min(if is_one_of_them && count == first { second } else { first });
        }
        tally
            .all
            .iter_mut()
            .enumerate()
            .for_each(|(at, all)| *all += sentence.len().saturating_sub(at).max(1));
        let lengths = self.lengths.iter().filter(|&(&length, &count)| {
            count > usize::from(is_one_of_them && length == sentence.len())
        });
        tally.reference_length += lengths
            .map(|(&length, _)| length)
            .min_by_key(|length| length.abs_diff(sentence.len()))
            .unwrap_or(0);
        tally.length += sentence.len();
    }

    fn of_sentence(&self, sentence: &[String], is_one_of_them: bool) -> f64 {
        let mut tally = Tally::default();
        self.add(&mut tally, sentence, is_one_of_them);
        tally.score(0.1)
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
