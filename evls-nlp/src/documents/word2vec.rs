//! Trains word vectors on documents with word2vec.

use std::sync::atomic::{AtomicUsize, Ordering};

use evls_core::ndarray::{Array2, Axis};
use evls_core::{
    Config, Context, Documents, Error, FeatureExtractor, Features, Persist, Result, Training,
    seeded,
};
use rand::Rng;
use rand::seq::SliceRandom;
use rand_distr::WeightedAliasIndex;
use rayon::prelude::*;
use serde::Deserialize;

use super::WordVectors;
use super::numbered::Numbered;
use super::skip_gram::{self, LANES, Model, Rows};
use super::vector_files::MOST_DIMENSIONS;

/// word2vec: skip-gram with negative sampling. It holds the documents in memory.
///
/// ```
/// use evls_core::{Context, Documents, FeatureExtractor, Training};
/// use evls_nlp::documents::Word2Vec;
///
/// let texts = ["cats purr softly", "kittens purr softly", "banks lend money", "firms lend money"];
/// let data = Training::new(texts.into_iter().cycle().take(2000).collect::<Documents>());
/// let vectors = Word2Vec { sample: 1.0, ..Word2Vec::default() }.fit(&data, &Context::default())?;
/// assert!(vectors.similarity("cats", "kittens") > vectors.similarity("cats", "banks"));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Word2Vec {
    /// The length of a vector.
    pub dimensions: usize,
    /// The farthest that a word is from its context.
    pub window: usize,
    /// The random words that each real one is set against.
    pub negatives: usize,
    /// The passes over the documents.
    pub epochs: usize,
    /// A word gets a vector if it is used this often.
    pub min_count: u64,
    /// Words whose share of the text is above this are thinned out.
    pub sample: f64,
    /// The learning rate at the start. It falls to nearly zero.
    pub rate: f32,
    /// Whether a word's vector is the sum of its two, less the mean of all. Otherwise it is the
    /// input vector alone, as in the original program.
    pub add_context: bool,
    /// Whether to train on all threads. That is faster, but **not repeatable**: the threads update
    /// shared vectors in whatever order they come. On one thread, one seed gives one result on
    /// one kind of processor.
    pub parallel: bool,
}

/// Documents are shuffled in runs of this many words.
const RUN: usize = 250;
/// The learning rate falls no lower than this share of its start.
const LEAST_RATE_SHARE: f32 = 0.004;
/// Negatives are drawn by their counts to this power, which gives rare words more of a chance.
const NOISE_POWER: f32 = 0.75;
/// Progress is reported once in this many runs.
const RUNS_PER_REPORT: usize = 1024;

impl Default for Word2Vec {
    fn default() -> Self {
        Self {
            dimensions: 100,
            window: 5,
            negatives: 5,
            epochs: 5,
            min_count: 5,
            sample: 1e-3,
            rate: 0.025,
            add_context: true,
            parallel: false,
        }
    }
}

impl Config for Word2Vec {
    fn name(&self) -> &'static str {
        WordVectors::NAME
    }

    fn check(&self) -> Result<()> {
        self.require(
            (1..=MOST_DIMENSIONS).contains(&self.dimensions),
            "`dimensions` must be from 1 to 4096",
        )?;
        let are_small = [self.window, self.negatives].iter().all(|count| (1..=100).contains(count));
        self.require(are_small, "`window` and `negatives` must be from 1 to 100")?;
        self.require((1..=10_000).contains(&self.epochs), "`epochs` must be from 1 to 10,000")?;
        let is_share = |value: f64| value > 0.0 && value <= 1.0;
        self.require(
            is_share(self.sample) && is_share(self.rate.into()),
            "`sample` and `rate` must be above 0, and at most 1",
        )
    }
}

impl Word2Vec {
    /// The chance that a use of each word is trained on. It is under 1 only for very common words.
    fn keep_chances(&self, counts: &[u64]) -> Vec<f32> {
        let common = self.sample * counts.iter().sum::<u64>() as f64;
        let chance = |&count: &u64| ((common / count as f64).sqrt() + common / count as f64) as f32;
        counts.iter().map(chance).collect()
    }

    /// Small random vectors, each padded with zeros to `width`.
    fn random_vectors(&self, words: usize, width: usize, cx: &Context) -> Vec<f32> {
        let mut values = vec![0.0; words * width];
        let mut rng = seeded(cx.seed_for("vectors", 0));
        for row in values.chunks_mut(width) {
            row[..self.dimensions].fill_with(|| rng.gen_range(-1.0..1.0) / self.dimensions as f32);
        }
        values
    }

    fn train(&self, model: &Model, text: &Numbered, cx: &Context) {
        let chances = self.keep_chances(&text.counts);
        let mut runs: Vec<&[u32]> =
            text.documents.iter().flat_map(|words| words.chunks(RUN)).collect();
        let started = AtomicUsize::new(0);
        let steps = runs.len() * self.epochs;
        for epoch in 0..self.epochs {
            runs.shuffle(&mut seeded(cx.seed_for("order", epoch)));
            let train_run = |run: &&[u32]| {
                let step = started.fetch_add(1, Ordering::Relaxed);
                let mut rng = seeded(cx.seed_for("run", step));
                let is_kept = |word: &u32| rng.r#gen::<f32>() < chances[*word as usize];
                let words: Vec<u32> = run.iter().copied().filter(is_kept).collect();
                let rate = self.rate * (1.0 - step as f32 / steps as f32).max(LEAST_RATE_SHARE);
                skip_gram::train(model, &words, rate, &mut rng);
                if step.is_multiple_of(RUNS_PER_REPORT) {
                    cx.report("word2vec", step as u64, steps as u64);
                }
            };
            if self.parallel {
                runs.par_iter().for_each(train_run);
            } else {
                for run in &runs {
                    train_run(run);
                }
            }
        }
    }
}

impl FeatureExtractor for Word2Vec {
    type In = Documents;
    type Out = Features;
    type Fitted = WordVectors;

    fn fit(&self, data: &Training<Documents>, cx: &Context) -> Result<WordVectors> {
        self.check()?;
        data.require_rows(self.name())?;
        let text = Numbered::new(self.name(), data.rows(), self.min_count, usize::MAX)?;
        let words = text.terms.len();
        let width = self.dimensions.next_multiple_of(LANES);
        let mut inputs = self.random_vectors(words, width, cx);
        let mut outputs = vec![0.0; words * width];
        let noise = WeightedAliasIndex::new(
            text.counts.iter().map(|&count| (count as f32).powf(NOISE_POWER)).collect(),
        );
        let model = Model {
            inputs: Rows::new(&mut inputs, width),
            outputs: Rows::new(&mut outputs, width),
            noise: noise.map_err(|cause| Error::data(self.name(), cause.to_string()))?,
            width,
            window: self.window,
            negatives: self.negatives,
        };
        self.train(&model, &text, cx);
        let unpadded = |all: &[f32]| {
            Array2::from_shape_fn((words, self.dimensions), |(word, at)| all[word * width + at])
        };
        let mut values = unpadded(&inputs);
        if self.add_context {
            values += &unpadded(&outputs);
            values -= &(values.sum_axis(Axis(0)) / words as f32);
        }
        WordVectors::new(text.terms.words, values)
    }
}
