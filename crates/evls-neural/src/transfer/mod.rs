//! Style transfer: the model that rewrites a sentence in another style.

mod classifier;
mod learning;
mod markers;
mod network;
mod styles;

use std::collections::BTreeMap;

use evls_core::persist::{Reader, Writer};
use evls_core::{Context, Error, Persist, Result, Rng, seeded};
use rand::Rng as _;
use serde::{Deserialize, Serialize};

pub use classifier::StyleClassifier;
use learning::Critic;
use markers::Markers;
use network::Network;
use styles::Styles;

use crate::batches::Batches;
use crate::net::{Grid, Weights};
use crate::training::{LARGEST_LAYER, LARGEST_VOCABULARY, Place, require_sizes, trainee};
use crate::vocabulary::{GAP, Vocabulary};
use crate::{Schedule, tokens};

/// The most words in a sentence that is to be rewritten.
const LONGEST: usize = 200;
const REWRITING_BATCH: usize = 256;
/// A rewriting is good enough once the log odds of the new style reach this.
const CONVINCING: f32 = 0.7;

/// The size of a [`Transfer`], and the weight of its critics.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct TransferSettings {
    /// It reads this many of the commonest words. Others are copied.
    pub words: usize,
    /// It writes this many of the commonest words.
    pub fillers: usize,
    /// The length of a word's vector.
    pub embedding: usize,
    /// The size of the decoder, and of the encoder's two directions together.
    pub hidden: usize,
    /// The weight of the critics' scores, beside the reconstruction loss.
    pub adversarial: f32,
}

impl Default for TransferSettings {
    fn default() -> Self {
        Self { words: 6000, fillers: 2000, embedding: 48, hidden: 128, adversarial: 0.3 }
    }
}

/// Rewrites a sentence from one of two styles into the other, having seen no such pairs.
///
/// The words that mark the old style are taken out, and an encoder and a decoder fill the gaps.
/// They learn to restore sentences in their own style, and to please the other style's critic.
///
/// ```
/// use evls_core::Context;
/// use evls_neural::{Schedule, Transfer, TransferSettings};
///
/// let reviews = [("bad", "the soup was awful"), ("bad", "our room was awful"), ("good", "the soup was lovely"), ("good", "our room was lovely")];
/// let schedule = Schedule { steps: 60, ..Schedule::default() };
/// let transfer = Transfer::train(TransferSettings::default(), &reviews, &schedule, &Context::default())?;
/// assert_eq!(transfer.rewrite(&[("bad", "Her violin was awful")], 1)?, ["her violin was lovely"]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Transfer {
    settings: TransferSettings,
    styles: Styles,
    vocabulary: Vocabulary,
    markers: Markers,
    weights: Weights,
    network: Network,
    critics: [Critic; 2],
    place: Place,
}

trainee!(Transfer);

/// The best rewriting of a sentence so far.
struct Rewriting {
    /// The log odds of the new style.
    evidence: f32,
    words: Vec<String>,
}

/// A random sentence of this length, or else the next longer one, or else the longest. The corpus
/// must be sorted by length.
fn draw_as_long<'c>(corpus: &'c [Vec<u32>], length: usize, rng: &mut Rng) -> &'c [u32] {
    let start = corpus.partition_point(|sentence| sentence.len() < length);
    let end = corpus.partition_point(|sentence| sentence.len() <= length);
    let drawn = rng.gen_range(start..end.max(start + 1));
    &corpus[drawn.min(corpus.len() - 1)]
}

impl Transfer {
    fn new(
        settings: TransferSettings,
        styles: Styles,
        vocabulary: Vocabulary,
        markers: Markers,
        rng: &mut Rng,
    ) -> Result<Self> {
        require_sizes(Self::NAME, &[settings.embedding, settings.hidden], LARGEST_LAYER)?;
        require_sizes(
            Self::NAME,
            &[settings.words, settings.fillers, vocabulary.size()],
            LARGEST_VOCABULARY,
        )?;
        let mut weights = Weights::default();
        let network = Network::new(&mut weights, &settings, vocabulary.size(), rng);
        let critics = [Critic::new(vocabulary.size(), rng), Critic::new(vocabulary.size(), rng)];
        Ok(Self {
            settings,
            styles,
            vocabulary,
            markers,
            weights,
            network,
            critics,
            place: Place::default(),
        })
    }

    /// Trains on sentences, each after the name of its style.
    pub fn train(
        settings: TransferSettings,
        labelled: &[(&str, &str)],
        schedule: &Schedule,
        cx: &Context,
    ) -> Result<Self> {
        let styles = Styles::of(labelled)?;
        let mut rng = seeded(cx.seed());
        let vocabulary = Vocabulary::new(labelled.iter().map(|&(_, text)| text), settings.words);
        let markers = Markers::learn(&styles.corpora(&vocabulary, labelled)?, &mut rng);
        let untrained = Self::new(settings, styles, vocabulary, markers, &mut rng)?;
        untrained.train_further(settings.adversarial, labelled, schedule, cx)
    }

    /// Trains on, with another weight for the critics.
    pub fn train_further(
        mut self,
        adversarial: f32,
        labelled: &[(&str, &str)],
        schedule: &Schedule,
        cx: &Context,
    ) -> Result<Self> {
        if !(0.0..=1000.0).contains(&adversarial) {
            return Err(Error::settings(Self::NAME, "`adversarial` must be from 0 to 1000"));
        }
        self.settings.adversarial = adversarial;
        let settings = self.settings;
        let mut corpora = self.styles.corpora(&self.vocabulary, labelled)?;
        for corpus in &mut corpora {
            corpus.sort_by_key(Vec::len);
        }
        let mut batches = corpora.each_ref().map(|corpus| Batches::new(corpus, schedule.batch, cx));
        schedule.run(self, (settings, labelled), cx, |model, mut step| {
            // The two styles take turns.
            let style = step.number % 2;
            let sentences = batches[style].pick(&corpora[style], step.number / 2);
            let others: Vec<_> = sentences
                .iter()
                .map(|ids| draw_as_long(&corpora[1 - style], ids.len(), &mut step.rng))
                .collect();
            model.learn(&sentences, &others, style, &mut step)
        })
    }

    /// Rewrites each sentence, of up to 200 words, from its style into the other. It starts with one
    /// gap, and takes one more until the sentence sounds like the other style, up to `most_gaps`.
    pub fn rewrite(&self, labelled: &[(&str, &str)], most_gaps: usize) -> Result<Vec<String>> {
        let mut results: Vec<Vec<String>> = Vec::new();
        // The rows that share a style and a length.
        let mut alike: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
        for (row, (style, sentence)) in labelled.iter().enumerate() {
            results.push(tokens(sentence));
            if results[row].len() > LONGEST {
                return Err(Error::data(
                    format!("sentence {}", row + 1),
                    "it is over the limit of 200 words; split it",
                ));
            }
            alike.entry((self.styles.number(style)?, results[row].len())).or_default().push(row);
        }
        // Sentences of one length need no padding, so none sways another.
        for (&(style, _), rows) in alike.iter().filter(|((_, length), _)| *length > 0) {
            for rows in rows.chunks(REWRITING_BATCH) {
                let originals: Vec<_> = rows.iter().map(|&row| results[row].clone()).collect();
                let rewritten = self.rewrite_alike(&originals, style, most_gaps);
                for (&row, words) in rows.iter().zip(rewritten) {
                    results[row] = words;
                }
            }
        }
        Ok(results.into_iter().map(|words| words.join(" ")).collect())
    }

    /// Rewrites sentences of one style and one length.
    fn rewrite_alike(
        &self,
        originals: &[Vec<String>],
        style: usize,
        most_gaps: usize,
    ) -> Vec<Vec<String>> {
        let mut best: Vec<_> = originals
            .iter()
            .map(|words| Rewriting { evidence: f32::MIN, words: words.clone() })
            .collect();
        let mut sentences: Vec<Vec<u32>> = originals.iter().map(|words| self.ids(words)).collect();
        for _ in 0..most_gaps.clamp(1, LONGEST) {
            for ids in &mut sentences {
                self.markers.take_out(ids, style);
            }
            let gapped = Grid::new(&sentences);
            let filled = self.network.fill(&self.weights.all, &gapped, 1 - style);
            for (row, best) in best.iter_mut().enumerate() {
                if best.evidence >= CONVINCING {
                    continue;
                }
                let words = self.with_fillings(&originals[row], row, &gapped, &filled);
                let evidence = self.markers.evidence(&self.ids(&words), 1 - style);
                if evidence > best.evidence {
                    *best = Rewriting { evidence, words };
                }
            }
        }
        best.into_iter().map(|rewriting| rewriting.words).collect()
    }

    fn ids(&self, words: &[String]) -> Vec<u32> {
        words.iter().map(|word| self.vocabulary.id(word)).collect()
    }

    /// One row of the grids as words. Outside the gaps they are the original's, known or not.
    fn with_fillings(
        &self,
        original: &[String],
        row: usize,
        gapped: &Grid,
        filled: &Grid,
    ) -> Vec<String> {
        let mut words = Vec::new();
        for (step, word) in original.iter().enumerate() {
            let position = step * gapped.batch + row;
            if gapped.ids[position] != GAP {
                words.push(word.clone());
            } else if let Some(filling) = self.vocabulary.word(filled.ids[position]) {
                words.push(filling.to_owned());
            }
        }
        words
    }
}

impl Persist for Transfer {
    const NAME: &'static str = "transfer";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(self.settings, &self.styles, &self.vocabulary, &self.markers, self.place))?;
        self.weights.write(out)?;
        for critic in &self.critics {
            critic.weights.write(out)?;
        }
        Ok(())
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let (settings, styles, vocabulary, markers, place) = input.value()?;
        let mut model =
            Self { place, ..Self::new(settings, styles, vocabulary, markers, &mut seeded(0))? };
        model.weights.load(input)?;
        for critic in &mut model.critics {
            critic.weights.load(input)?;
        }
        Ok(model)
    }
}
