//! Style transfer.

mod classifier;
mod learning;
mod markers;
mod network;

use std::collections::{BTreeMap, BTreeSet};

use evls_core::persist::{Reader, Writer};
use evls_core::{Context, Error, Persist, Result, Rng, seeded};
use rand::Rng as _;
use serde::{Deserialize, Serialize};

pub use classifier::StyleClassifier;
use learning::Critic;
use markers::Markers;
use network::Network;

use crate::net::{Grid, Weights};
use crate::training::{Batches, Place, require_sizes, trainee};
use crate::vocabulary::{GAP, Vocabulary};
use crate::{Schedule, tokens};

const LONGEST: usize = 200;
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

/// The names of the two styles, in lower case.
#[derive(Clone, Serialize, Deserialize)]
struct Styles([String; 2]);

impl Styles {
    fn of(labelled: &[(&str, &str)]) -> Result<Self> {
        let names: Vec<String> = labelled
            .iter()
            .map(|(name, _)| name.to_lowercase())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        let problem =
            format!("it has {} styles; label each sentence with one of exactly two", names.len());
        names.try_into().map(Self).map_err(|_| Error::data("corpus", problem))
    }

    fn number(&self, name: &str) -> Result<usize> {
        let unknown = || {
            Error::data(
                "style",
                format!("`{name}` is neither `{}` nor `{}`; use one of them", self.0[0], self.0[1]),
            )
        };
        self.0.iter().position(|own| *own == name.to_lowercase()).ok_or_else(unknown)
    }

    fn corpora(
        &self,
        vocabulary: &Vocabulary,
        labelled: &[(&str, &str)],
    ) -> Result<[Vec<Vec<u32>>; 2]> {
        labelled.iter().try_for_each(|(name, _)| self.number(name).map(drop))?;
        let own = |style| {
            vocabulary.corpus(
                labelled
                    .iter()
                    .filter(|(name, _)| self.number(name).ok() == Some(style))
                    .map(|pair| pair.1),
            )
        };
        Ok([own(0)?, own(1)?])
    }
}

impl Transfer {
    fn new(
        settings: TransferSettings,
        styles: Styles,
        vocabulary: Vocabulary,
        markers: Markers,
        rng: &mut Rng,
    ) -> Result<Self> {
        require_sizes(Self::NAME, &[settings.embedding, settings.hidden], 1024)?;
        require_sizes(Self::NAME, &[settings.words, settings.fillers, vocabulary.size()], 100_000)?;
        let mut weights = Weights::default();
        let network = Network::new(&mut weights, &settings, vocabulary.size(), rng);
        let critics = [(); 2].map(|()| Critic::new(vocabulary.size(), rng));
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
        let (styles, mut rng) = (Styles::of(labelled)?, seeded(cx.seed()));
        let vocabulary = Vocabulary::new(labelled.iter().map(|pair| pair.1), settings.words);
        let markers = Markers::learn(&styles.corpora(&vocabulary, labelled)?, &mut rng);
        Self::new(settings, styles, vocabulary, markers, &mut rng)?.train_further(
            settings.adversarial,
            labelled,
            schedule,
            cx,
        )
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
        let (mut corpora, settings) =
            (self.styles.corpora(&self.vocabulary, labelled)?, self.settings);
        corpora.iter_mut().for_each(|corpus| corpus.sort_by_key(Vec::len));
        let mut batches = corpora.each_ref().map(|corpus| Batches::new(corpus, schedule.batch, cx));
        schedule.run(self, (settings, labelled), cx, |model, mut step| {
            let (style, other) = (step.number % 2, &corpora[1 - step.number % 2]);
            let sentences = batches[style].of(&corpora[style], step.number / 2);
            let as_long = |ids: &&[u32]| {
                let [from, to] =
                    [0, 1].map(|more| other.partition_point(|one| one.len() < ids.len() + more));
                &other[step.rng.gen_range(from..to.max(from + 1)).min(other.len() - 1)][..]
            };
            let others: Vec<_> = sentences.iter().map(as_long).collect();
            model.learn(&sentences, &others, style, &mut step)
        })
    }

    /// Rewrites each sentence, of up to 200 words, from its style into the other. It starts with one
    /// gap, and takes one more until the sentence sounds like the other style, up to `most_gaps`.
    pub fn rewrite(&self, labelled: &[(&str, &str)], most_gaps: usize) -> Result<Vec<String>> {
        let (mut alike, mut results): (BTreeMap<_, Vec<usize>>, Vec<Vec<String>>) =
            Default::default();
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
            for rows in rows.chunks(256) {
                let originals: Vec<_> = rows.iter().map(|&row| results[row].clone()).collect();
                rows.iter()
                    .zip(self.rewrite_alike(&originals, style, most_gaps))
                    .for_each(|(&row, words)| results[row] = words);
            }
        }
        Ok(results.into_iter().map(|words| words.join(" ")).collect())
    }

    fn rewrite_alike(
        &self,
        originals: &[Vec<String>],
        style: usize,
        most_gaps: usize,
    ) -> Vec<Vec<String>> {
        let encode = |words: &Vec<String>| {
            words.iter().map(|word| self.vocabulary.id(word)).collect::<Vec<_>>()
        };
        let mut best: Vec<_> = originals.iter().map(|words| (f32::MIN, words.clone())).collect();
        let mut sentences: Vec<Vec<u32>> = originals.iter().map(encode).collect();
        for _ in 0..most_gaps.clamp(1, LONGEST) {
            sentences.iter_mut().for_each(|ids| _ = self.markers.take_out(ids, style));
            let gapped = Grid::new(&sentences);
            let filled = self.network.fill(&self.weights.all, &gapped, 1 - style);
            for (row, best) in best.iter_mut().enumerate().filter(|(_, best)| best.0 < CONVINCING) {
                let word = |(word, place): (&String, usize)| match gapped.ids[place] {
                    GAP => self.vocabulary.word(filled.ids[place]).map(String::from),
                    _ => Some(word.clone()),
                };
                let words = originals[row]
                    .iter()
                    .zip((row..).step_by(gapped.batch))
                    .filter_map(word)
                    .collect();
                let evidence = self.markers.evidence(&encode(&words), 1 - style);
                if evidence > best.0 {
                    *best = (evidence, words);
                }
            }
        }
        best.into_iter().map(|(_, words)| words).collect()
    }
}

impl Persist for Transfer {
    const NAME: &'static str = "transfer";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(self.settings, &self.styles, &self.vocabulary, &self.markers, self.place))?;
        self.weights.write(out)?;
        self.critics.iter().try_for_each(|critic| critic.weights.write(out))
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let (settings, styles, vocabulary, markers, place) = input.value()?;
        let mut model =
            Self { place, ..Self::new(settings, styles, vocabulary, markers, &mut seeded(0))? };
        model.weights.load(input)?;
        model.critics.iter_mut().try_for_each(|critic| critic.weights.load(input))?;
        Ok(model)
    }
}
