//! The network that reads a word's letters: its layers, its predictions and its file.

use std::sync::Arc;

use burn::tensor::activation::relu;
use evls_core::ndarray::{Array2, ArrayView1};
use evls_core::nn::softmax;
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{Apply, Batch, ColumnNames, Features, Persist, Predictions, Result, Rng, seeded};
use serde::{Deserialize, Serialize};

use super::Architecture;
use super::letters::SYMBOLS;
use crate::net::{
    Cnn, Dense, Embedding, Grid, Lstm, Matrix, Weights, dropout, matrix, rows, values,
};
use crate::training::{Place, trainee};

const EMBEDDING: usize = 16;
const RECURRENT: usize = 32;
const HIDDEN: usize = 64;
const PREDICTION_BATCH: usize = 256;
/// A standardized feature is held within this many deviations of the mean.
const FARTHEST: f64 = 8.0;

/// What a model knows of its input and its output.
#[derive(Clone, Serialize, Deserialize)]
pub struct Layout {
    pub architecture: Architecture,
    /// For each column, its mean and deviation; or nothing if it is a letter.
    pub columns: Vec<Option<(f64, f64)>>,
    pub class_names: Option<Arc<[String]>>,
    /// The mean and the deviation of the scores.
    pub scores: (f64, f64),
    #[serde(skip)]
    pub names: ColumnNames,
}

#[derive(Clone, Copy)]
enum Encoder {
    BiLstm { embedding: Embedding, forward: Lstm, backward: Lstm },
    Cnn(Cnn),
}

#[derive(Clone, Copy)]
pub struct Layers {
    encoder: Encoder,
    hidden: Dense,
    pub output: Dense,
}

/// A fitted [`LetterNetwork`](super::LetterNetwork).
#[derive(Clone)]
pub struct LetterModel {
    pub(super) layout: Layout,
    pub(super) weights: Weights,
    pub(super) layers: Layers,
    place: Place,
}

trainee!(LetterModel);

impl Layout {
    /// Each row's letters, and its other features standardized. A missing one is the mean.
    pub fn split(&self, x: &Features) -> (Vec<Vec<u32>>, Vec<Vec<f32>>) {
        x.to_dense().rows().into_iter().map(|row| self.split_row(row)).unzip()
    }

    fn split_row(&self, row: ArrayView1<f64>) -> (Vec<u32>, Vec<f32>) {
        let mut letters = Vec::new();
        let mut others = Vec::new();
        for (&value, &scale) in row.iter().zip(&self.columns) {
            match scale {
                Some(_) if value.is_nan() => others.push(0.0),
                Some((mean, deviation)) => {
                    others.push(((value - mean) / deviation).clamp(-FARTHEST, FARTHEST) as f32)
                }
                None if value >= 1.0 => letters.push((value as u32).min(SYMBOLS as u32 - 1)),
                // Padding after the last letter.
                None => {}
            }
        }
        (letters, others)
    }
}

/// The LSTM's state at each word's last letter, which later padding cannot sway.
fn last_states(
    params: &[Matrix],
    embedding: Embedding,
    lstm: Lstm,
    words: &[impl AsRef<[u32]>],
) -> Matrix {
    let grid = Grid::new(words);
    let mut state = lstm.start(grid.batch);
    let mut states = Vec::with_capacity(grid.steps());
    for letters in embedding.look_up(params, &grid.ids).split(grid.batch, 0) {
        states.push(lstm.step(params, letters, &mut state));
    }
    let ends = words
        .iter()
        .enumerate()
        .map(|(row, word)| word.as_ref().len().saturating_sub(1) * grid.batch + row);
    rows(Matrix::cat(states, 0), ends)
}

impl Layers {
    /// The last hidden layer. `dropped` is the share of its inputs that are dropped.
    pub fn hidden(
        self,
        params: &[Matrix],
        letters: &[&[u32]],
        others: Vec<f32>,
        dropped: f32,
        rng: &mut Rng,
    ) -> Matrix {
        let mut parts = match self.encoder {
            Encoder::Cnn(cnn) => vec![cnn.features(params, letters)],
            Encoder::BiLstm { embedding, forward, backward } => {
                let reversed: Vec<Vec<u32>> =
                    letters.iter().map(|word| word.iter().rev().copied().collect()).collect();
                vec![
                    last_states(params, embedding, forward, letters),
                    last_states(params, embedding, backward, &reversed),
                ]
            }
        };
        let width = others.len() / letters.len();
        if width > 0 {
            parts.push(matrix(others, width));
        }
        relu(self.hidden.forward(params, dropout(Matrix::cat(parts, 1), dropped, rng)))
    }
}

impl LetterModel {
    pub(super) fn new(layout: Layout, rng: &mut Rng) -> Self {
        let mut weights = Weights::default();
        let (encoder, width) = match layout.architecture {
            Architecture::Cnn => {
                (Encoder::Cnn(Cnn::new(&mut weights, [SYMBOLS, 1], rng)), Cnn::FEATURES)
            }
            Architecture::BiLstm => {
                let embedding = Embedding::new(&mut weights, [SYMBOLS, EMBEDDING], rng);
                let forward = Lstm::new(&mut weights, [EMBEDDING, RECURRENT], rng);
                let backward = Lstm::new(&mut weights, [EMBEDDING, RECURRENT], rng);
                (Encoder::BiLstm { embedding, forward, backward }, 2 * RECURRENT)
            }
        };
        let other_features = layout.columns.iter().flatten().count();
        let outputs = layout.class_names.as_ref().map_or(1, |names| names.len());
        let hidden = Dense::new(&mut weights, [width + other_features, HIDDEN], rng);
        let output = Dense::new(&mut weights, [HIDDEN, outputs], rng);
        Self {
            layout,
            weights,
            layers: Layers { encoder, hidden, output },
            place: Place::default(),
        }
    }
}

impl Apply<Features, Predictions> for LetterModel {
    fn apply(&self, x: &Features) -> Result<Predictions> {
        let x = &*self.layout.names.arrange(Self::NAME, x)?;
        x.require_width(Self::NAME, self.layout.columns.len())?;
        super::require_no_infinity(x)?;
        let (letters, others) = self.layout.split(x);
        let params = &self.weights.all;
        let mut outputs = Vec::new();
        for (letters, others) in
            letters.chunks(PREDICTION_BATCH).zip(others.chunks(PREDICTION_BATCH))
        {
            let letters: Vec<&[u32]> = letters.iter().map(Vec::as_slice).collect();
            let hidden = self.layers.hidden(params, &letters, others.concat(), 0.0, &mut seeded(0));
            outputs.extend(
                values(self.layers.output.forward(params, hidden)).into_iter().map(f64::from),
            );
        }
        match &self.layout.class_names {
            Some(names) => {
                let odds = Array2::from_shape_fn((x.len(), names.len()), |(row, class)| {
                    outputs[row * names.len() + class]
                });
                Predictions::from_probabilities(Arc::clone(names), softmax(odds))
            }
            None => {
                let (mean, deviation) = self.layout.scores;
                Predictions::from_scores(outputs.iter().map(|z| mean + z * deviation).collect())
            }
        }
    }
}

impl Persist for LetterModel {
    const NAME: &'static str = "letter-network";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(&self.layout, self.place))?;
        self.layout.names.write(out)?;
        self.weights.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let (mut layout, place): (Layout, _) = input.value()?;
        layout.names = ColumnNames::read(input, version, 2)?;
        require_consistent::<Self>(
            layout.class_names.as_ref().is_none_or(|names| !names.is_empty()),
        )?;
        let mut model = Self { place, ..Self::new(layout, &mut seeded(0)) };
        model.weights.load(input)?;
        Ok(model)
    }
}
