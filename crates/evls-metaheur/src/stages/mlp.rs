use std::sync::Arc;

use evls_core::ndarray::Array2;
use evls_core::nn::{Network, softmax};
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::search::{Space, require_budget};
use evls_core::{
    Apply, Classifier, ColumnNames, Config, Context, Features, Persist, Predictions, Result,
    Training, seeded,
};
use serde::{Deserialize, Serialize};

use super::{search, searchable, shares};
use crate::Pso;

/// A small network whose weights are found by the pipeline's optimizer, or else by [`Pso`].
/// It takes classes or scores, and expects a dozen or two scaled columns.
///
/// ```
/// use evls_core::{Features, Pipeline, Targets, Training, ndarray::array};
/// use evls_metaheur::{CmaEs, SwarmMlp};
///
/// let x = Features::from(array![[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]);
/// let xor = Training::labelled(x.clone(), Targets::classes(["same", "other"], [0, 1, 1, 0])?)?;
/// let pipeline = Pipeline::builder().classifier(SwarmMlp::default()).optimizer(CmaEs::default());
/// assert_eq!(pipeline.fit(&xor)?.predict(&x)?.labels(), Some(vec![0, 1, 1, 0]));
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SwarmMlp {
    /// The widths of the hidden layers.
    pub hidden: Vec<usize>,
    /// Every weight lies within this distance of zero.
    pub limit: f64,
    /// The networks that the optimizer may try.
    pub budget: u64,
}

/// A fitted [`SwarmMlp`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SwarmNetwork {
    network: Network<f32>,
    class_names: Option<Arc<[String]>>,
    /// The mean and the deviation of the scores, which the network sees standardized.
    scores: (f64, f64),
    improvements: Vec<(u64, f64)>,
    #[serde(skip)]
    names: ColumnNames,
}

const MOST_WEIGHTS: usize = 100_000;

impl Default for SwarmMlp {
    fn default() -> Self {
        Self { hidden: vec![4], limit: 1.5, budget: 20_000 }
    }
}

impl Config for SwarmMlp {
    fn name(&self) -> &'static str {
        SwarmNetwork::NAME
    }

    fn check(&self) -> Result<()> {
        let layers =
            self.hidden.len() <= 4 && self.hidden.iter().all(|width| (1..=256).contains(width));
        self.require(layers, "`hidden` must list up to 4 widths, each from 1 to 256")?;
        self.require(
            self.limit > 0.0 && self.limit <= 100.0,
            "`limit` must be above 0, and at most 100",
        )?;
        require_budget(self.name(), self.budget)
    }
}

fn with_weights(shape: &Network<f32>, values: &[f64]) -> Network<f32> {
    let mut network = shape.clone();
    let weights = network
        .layers
        .iter_mut()
        .flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases));
    weights.zip(values).for_each(|(weight, &value)| *weight = value as f32);
    network
}

impl Classifier for SwarmMlp {
    type In = Features;
    type Fitted = SwarmNetwork;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<SwarmNetwork> {
        let (data, x) = searchable(self, data, cx)?;
        let (targets, shares, x) =
            (data.require_targets(self.name())?, shares(&data), x.mapv(|x| x as f32));
        let (class_names, truth) = (targets.class_names().cloned(), targets.values());
        let mean: f64 = truth.iter().zip(&shares).map(|(y, share)| y * share).sum();
        let deviation = truth
            .iter()
            .zip(&shares)
            .map(|(y, share)| (y - mean).powi(2) * share)
            .sum::<f64>()
            .sqrt();
        let widths = [
            &[x.ncols()],
            &self.hidden[..],
            &[class_names.as_ref().map_or(1, |names| names.len())],
        ]
        .concat();
        let count = widths.array_windows().map(|[inputs, outputs]| (inputs + 1) * outputs).sum();
        self.require(
            count <= MOST_WEIGHTS,
            "it has over 100,000 weights; narrow `hidden`, or select columns",
        )?;
        let shape = Network::random(&widths, &mut seeded(0));
        let loss = |values: &[f64]| {
            let output = with_weights(&shape, values).output(x.view());
            let of_row = |(row, &y): (&[f32], &f64)| match row {
                [score] => (f64::from(*score) - (y - mean) / deviation).powi(2),
                logits => logits
                    .iter()
                    .map(|logit| (logit - logits[y as usize]).exp())
                    .sum::<f32>()
                    .ln()
                    .into(),
            };
            let rows = output.as_slice().unwrap_or(&[]).chunks(output.ncols());
            rows.zip(truth).map(of_row).zip(&shares).map(|(loss, share)| loss * share).sum()
        };
        let space = Space::cube(count, -self.limit, self.limit)?;
        let found = search(self, &Pso::default(), (space, self.budget), cx, loss)?;
        let network = with_weights(&shape, &found.best);
        Ok(SwarmNetwork {
            network,
            class_names,
            scores: (mean, deviation),
            improvements: found.improvements,
            names: ColumnNames::of(data.rows()),
        })
    }
}

impl SwarmNetwork {
    /// Each evaluation that lowered the training loss, with that loss: the convergence curve.
    pub fn improvements(&self) -> &[(u64, f64)] {
        &self.improvements
    }
}

impl Apply<Features, Predictions> for SwarmNetwork {
    fn apply(&self, x: &Features) -> Result<Predictions> {
        let x = &*self.names.arrange(Self::NAME, x)?;
        x.require_width(Self::NAME, self.network.widths().map_or(0, |(inputs, _)| inputs))?;
        x.require_finite(Self::NAME)?;
        let output: Array2<f64> =
            self.network.output(x.to_dense().mapv(|x| x as f32).view()).mapv(f64::from);
        match &self.class_names {
            Some(names) => Predictions::from_probabilities(Arc::clone(names), softmax(output)),
            None => Predictions::from_scores(
                output.iter().map(|z| self.scores.0 + z * self.scores.1).collect(),
            ),
        }
    }
}

impl Persist for SwarmNetwork {
    const NAME: &'static str = "swarm-mlp";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)?;
        self.names.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let mut fitted: Self = input.value()?;
        fitted.names = ColumnNames::read(input, version, 2)?;
        let outputs = fitted.class_names.as_ref().map_or(1, |names| names.len());
        require_consistent::<Self>(
            fitted.network.widths().is_some_and(|widths| widths.1 == outputs),
        )?;
        Ok(fitted)
    }
}
