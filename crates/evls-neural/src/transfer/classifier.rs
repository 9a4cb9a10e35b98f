//! A classifier that says which of two styles a sentence is in.

use evls_core::persist::{Reader, Writer};
use evls_core::{Context, Persist, Result, seeded};
use rand::seq::SliceRandom;

use super::Styles;
use crate::Schedule;
use crate::net::{Cnn, Weights, values};
use crate::training::{Place, trainee};
use crate::vocabulary::Vocabulary;

/// It knows this many of the commonest words.
const WORDS: usize = 10_000;
const PREDICTION_BATCH: usize = 64;

/// A CNN that tells two styles apart. It shares nothing with a [`Transfer`](super::Transfer), and so can judge one.
#[derive(Clone)]
pub struct StyleClassifier {
    styles: Styles,
    vocabulary: Vocabulary,
    weights: Weights,
    cnn: Cnn,
    place: Place,
}

trainee!(StyleClassifier);

impl StyleClassifier {
    fn new(styles: Styles, vocabulary: Vocabulary, seed: u64) -> Self {
        let mut weights = Weights::default();
        let cnn = Cnn::new(&mut weights, [vocabulary.size(), 2], &mut seeded(seed));
        Self { styles, vocabulary, weights, cnn, place: Place::default() }
    }

    /// Trains on sentences, each after the name of its style. Every batch has as many of each.
    pub fn train(labelled: &[(&str, &str)], schedule: &Schedule, cx: &Context) -> Result<Self> {
        let styles = Styles::of(labelled)?;
        let vocabulary = Vocabulary::new(labelled.iter().map(|&(_, text)| text), WORDS);
        let new = Self::new(styles, vocabulary, cx.seed());
        let corpora = new.styles.corpora(&new.vocabulary, labelled)?;
        schedule.run(new, labelled, cx, |model, mut step| {
            let styles: Vec<u32> = (0..schedule.batch.max(2) as u32).map(|row| row % 2).collect();
            let sentences: Vec<_> = styles
                .iter()
                .filter_map(|&style| corpora[style as usize].choose(&mut step.rng))
                .collect();
            let cnn = model.cnn;
            let shares = vec![1.0 / styles.len() as f32; styles.len()];
            model.weights.descend(step.rate, |params| {
                cnn.output.cross_entropy(params, cnn.features(params, &sentences), &styles, shares)
            })
        })
    }

    /// The name of each sentence's style, in lower case.
    pub fn classify(&self, sentences: &[impl AsRef<str>]) -> Vec<&str> {
        let params = &self.weights.all;
        let mut names = Vec::new();
        for batch in sentences.chunks(PREDICTION_BATCH) {
            let ids: Vec<_> =
                batch.iter().map(|sentence| self.vocabulary.encode(sentence.as_ref())).collect();
            let odds = values(self.cnn.output.forward(params, self.cnn.features(params, &ids)));
            for odds in odds.chunks(2) {
                let style = if odds[1] > odds[0] { 1 } else { 0 };
                names.push(self.styles.name(style));
            }
        }
        names
    }
}

impl Persist for StyleClassifier {
    const NAME: &'static str = "style-classifier";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(&self.styles, &self.vocabulary, self.place))?;
        self.weights.write(out)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let (styles, vocabulary, place) = input.value()?;
        let mut model = Self { place, ..Self::new(styles, vocabulary, 0) };
        model.weights.load(input)?;
        Ok(model)
    }
}
