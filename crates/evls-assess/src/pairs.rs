//! Models that score a pair of sentences for similarity, entailment or quality of translation.

use evls::core::{Features, Select, ZScore};
use evls::metaheur::{GaThreshold, SwarmMlp};
use evls::nlp::similarity::{Measure, Measures};
use evls::{Pipeline, Result, Targets, Training};

use super::comparer;

/// Two sentences, and the score that they should get.
pub type Pair<'a> = (&'a str, &'a str, f64);

/// What is asked of a pair of sentences.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    /// How alike they are in meaning, on any scale. A network that is trained by a particle
    /// swarm scores it.
    Similarity,
    /// Whether the first entails the second: 1 or 0. A threshold classifier that is trained by a
    /// genetic algorithm decides.
    Entailment,
    /// How well the first renders the second, on any scale. It is scored as similarity is.
    Translation,
}

/// A model of pairs of sentences, over their [`Measure`]s.
///
/// ```
/// use evls_assess::{PairModel, Comparison};
///
/// let pairs = [("Tom sold his old car.", "Tom sold a car.", 1.0), ("Tom sold his old car.", "Ann flew to Rome.", 0.0)];
/// let model = PairModel::fit(Comparison::Entailment, &pairs, 7)?;
/// assert_eq!(model.predict(&["Ann rang the big bell."], &["Ann rang a bell."])?, [1.0]);
/// # Ok::<(), evls::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct PairModel {
    task: Comparison,
    pipeline: Pipeline,
}

impl Comparison {
    fn features(self, pairs: &[Measures]) -> Result<Features> {
        use Measure::*;
        let chosen: &[Measure] = match self {
            // Only the hypothesis must be covered; the text may say more.
            Self::Entailment => &[
                WordNet,
                Recall,
                SoftRecall,
                InOrder,
                Proximity,
                Missing,
                MissingNumbers,
                MissingNames,
                Opposite,
                Denial,
            ],
            Self::Similarity | Self::Translation => Measure::ALL,
        };
        Measures::features(pairs, chosen)
    }
}

pub(super) fn measured(pairs: &[Pair]) -> Result<Vec<Measures>> {
    let (firsts, seconds): (Vec<&str>, Vec<&str>) =
        pairs.iter().map(|&(first, second, _)| (first, second)).unzip();
    comparer().compare_all(&firsts, &seconds)
}

impl PairModel {
    /// Fits on labelled pairs.
    pub fn fit(task: Comparison, pairs: &[Pair], seed: u64) -> Result<Self> {
        let scaled = Pipeline::builder().seed(seed).preprocess(ZScore::default());
        let scores = pairs.iter().map(|&(_, _, score)| score);
        let (pipeline, targets) = match task {
            Comparison::Entailment => (
                scaled
                    .preprocess(Select { keep: 6, min_gain: 0.004 })
                    .classifier(GaThreshold::default()),
                Targets::classes(["no", "yes"], scores.map(|score| usize::from(score > 0.5)))?,
            ),
            Comparison::Similarity | Comparison::Translation => (
                scaled.preprocess(Select { keep: 12, min_gain: 0.001 }).classifier(SwarmMlp {
                    hidden: vec![3],
                    limit: 1.0,
                    budget: 40_000,
                }),
                Targets::scores(scores)?,
            ),
        };
        let features = task.features(&measured(pairs)?)?;
        Ok(Self { task, pipeline: pipeline.fit(&Training::labelled(features, targets)?)? })
    }

    /// The score of each pair.
    pub fn predict(&self, firsts: &[&str], seconds: &[&str]) -> Result<Vec<f64>> {
        let measures = comparer().compare_all(firsts, seconds)?;
        let predictions = self.pipeline.predict(&self.task.features(&measures)?)?;
        match predictions.labels() {
            Some(labels) => Ok(labels.iter().map(|&label| label as f64).collect()),
            None => Ok(predictions.scores().to_vec()),
        }
    }
}
