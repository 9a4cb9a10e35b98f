//! The classifier stage that trains a small network (a multilayer perceptron) without gradients.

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

use super::{NAMES_SINCE, checked_sample, row_shares, search};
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
        let are_widths =
            self.hidden.len() <= 4 && self.hidden.iter().all(|width| (1..=256).contains(width));
        self.require(are_widths, "`hidden` must list up to 4 widths, each from 1 to 256")?;
        self.require(
            self.limit > 0.0 && self.limit <= 100.0,
            "`limit` must be above 0, and at most 100",
        )?;
        require_budget(self.name(), self.budget)
    }
}

/// A network like `shape`, with these values as its weights and biases.
fn with_weights(shape: &Network<f32>, values: &[f64]) -> Network<f32> {
    let mut network = shape.clone();
    let weights = network
        .layers
        .iter_mut()
        .flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases));
    for (weight, &value) in weights.zip(values) {
        *weight = value as f32;
    }
    network
}

/// One output for each class, or a single one for a score.
fn output_width(class_names: Option<&[String]>) -> usize {
    class_names.map_or(1, |names| names.len())
}

/// The mean and the deviation of values, each counted by its share.
fn mean_and_deviation(values: &[f64], shares: &[f64]) -> (f64, f64) {
    let mean: f64 = values.iter().zip(shares).map(|(y, share)| y * share).sum();
    let variance: f64 =
        values.iter().zip(shares).map(|(y, share)| (y - mean).powi(2) * share).sum();
    (mean, variance.sqrt())
}

/// The squared error of a standardized score, or the cross-entropy of a class.
fn row_loss(output: &[f32], target: f64, mean: f64, deviation: f64) -> f64 {
    match output {
        [score] => (f64::from(*score) - (target - mean) / deviation).powi(2),
        logits => {
            let right = logits[target as usize];
            let inverse_probability: f32 = logits.iter().map(|logit| (logit - right).exp()).sum();
            f64::from(inverse_probability.ln())
        }
    }
}

impl Classifier for SwarmMlp {
    type In = Features;
    type Fitted = SwarmNetwork;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<SwarmNetwork> {
        let (data, x) = checked_sample(self, data, cx)?;
        let x = x.mapv(|value| value as f32);
        let targets = data.require_targets(self.name())?;
        let class_names = targets.class_names().cloned();
        let truth = targets.values();
        let shares = row_shares(&data);
        let (mean, deviation) = mean_and_deviation(truth, &shares);

        let outputs = output_width(class_names.as_deref());
        let widths = [&[x.ncols()], &self.hidden[..], &[outputs]].concat();
        let weight_count = widths.array_windows().map(|[from, to]| (from + 1) * to).sum();
        self.require(
            weight_count <= MOST_WEIGHTS,
            "it has over 100,000 weights; narrow `hidden`, or select columns",
        )?;
        let shape = Network::random(&widths, &mut seeded(0));

        let loss = |values: &[f64]| {
            let output = with_weights(&shape, values).output(x.view());
            let rows = output.as_slice().unwrap_or(&[]).chunks(outputs);
            let losses = rows.zip(truth).map(|(row, &y)| row_loss(row, y, mean, deviation));
            losses.zip(&shares).map(|(loss, share)| loss * share).sum()
        };
        let space = Space::cube(weight_count, -self.limit, self.limit)?;
        let found = search(self, &Pso::default(), &space, self.budget, cx, loss)?;
        Ok(SwarmNetwork {
            network: with_weights(&shape, &found.best),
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
            None => {
                let (mean, deviation) = self.scores;
                Predictions::from_scores(output.iter().map(|z| mean + z * deviation).collect())
            }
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
        fitted.names = ColumnNames::read(input, version, NAMES_SINCE)?;
        let wanted = output_width(fitted.class_names.as_deref());
        let fits = fitted.network.widths().is_some_and(|(_, outputs)| outputs == wanted);
        require_consistent::<Self>(fits)?;
        Ok(fitted)
    }
}
