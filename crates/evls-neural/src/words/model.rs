use std::sync::Arc;

use burn::tensor::activation::relu;
use evls_core::ndarray::Array2;
use evls_core::nn::softmax;
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{Apply, Batch, ColumnNames, Features, Persist, Predictions, Result, Rng, seeded};
use serde::{Deserialize, Serialize};

use super::Architecture;
use super::letters::SYMBOLS;
use crate::net::{Dense, Embedding, Grid, Judge, Lstm, Matrix, Weights, dropout, matrix, values};
use crate::training::{Place, trainee};

const EMBEDDING: usize = 16;
const RECURRENT: usize = 32;
const HIDDEN: usize = 64;

/// What a model knows of its input and its output.
#[derive(Clone, Serialize, Deserialize)]
pub struct Frame {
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
    BiLstm(Embedding, [Lstm; 2]),
    Cnn(Judge),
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
    pub(super) frame: Frame,
    pub(super) weights: Weights,
    pub(super) layers: Layers,
    place: Place,
}

trainee!(LetterModel);

impl Frame {
    /// Each row's letters, and its other features standardized. A missing one is the mean.
    pub fn split(&self, x: &Features) -> (Vec<Vec<u32>>, Vec<Vec<f32>>) {
        let of_row = |row: evls_core::ndarray::ArrayView1<f64>| {
            let cells = || row.iter().zip(&self.columns);
            let letters = cells()
                .filter(|(code, scale)| scale.is_none() && **code >= 1.0)
                .map(|(&code, _)| (code as u32).min(SYMBOLS as u32 - 1));
            let standard = |(value, scale): (&f64, &Option<(f64, f64)>)| {
                scale.map(|(mean, deviation)| {
                    if value.is_nan() {
                        0.0
                    } else {
                        ((value - mean) / deviation).clamp(-8.0, 8.0) as f32
                    }
                })
            };
            (letters.collect(), cells().filter_map(standard).collect())
        };
        x.to_dense().rows().into_iter().map(of_row).unzip()
    }
}

impl Layers {
    /// The last hidden layer. `noise` is the share of its inputs that are dropped.
    pub fn hidden(
        self,
        w: &[Matrix],
        letters: &[&[u32]],
        others: Vec<f32>,
        noise: f32,
        rng: &mut Rng,
    ) -> Matrix {
        let mut parts = match self.encoder {
            Encoder::Cnn(judge) => vec![judge.features(w, letters)],
            Encoder::BiLstm(embedding, lstms) => {
                let reversed: Vec<Vec<u32>> =
                    letters.iter().map(|word| word.iter().rev().copied().collect()).collect();
                // The state at each word's last letter, which later padding cannot sway.
                let ends = letters
                    .iter()
                    .enumerate()
                    .map(|(row, word)| word.len().saturating_sub(1) * letters.len() + row);
                let read = |(lstm, grid): (Lstm, Grid)| {
                    let mut state = lstm.start(grid.batch);
                    let states = embedding
                        .of(w, &grid.ids)
                        .split(grid.batch, 0)
                        .into_iter()
                        .map(|letter| lstm.step(w, letter, &mut state));
                    crate::net::rows(Matrix::cat(states.collect(), 0), ends.clone())
                };
                lstms
                    .into_iter()
                    .zip([Grid::new(letters), Grid::new(&reversed)])
                    .map(read)
                    .collect()
            }
        };
        let width = others.len() / letters.len();
        parts.extend((width > 0).then(|| matrix(others, width)));
        relu(self.hidden.of(w, dropout(Matrix::cat(parts, 1), noise, rng)))
    }
}

impl LetterModel {
    pub(super) fn new(frame: Frame, rng: &mut Rng) -> Self {
        let mut weights = Weights::default();
        let (encoder, width) = match frame.architecture {
            Architecture::Cnn => {
                (Encoder::Cnn(Judge::new(&mut weights, [SYMBOLS, 1], rng)), Judge::FEATURES)
            }
            Architecture::BiLstm => {
                let embedding = Embedding::new(&mut weights, [SYMBOLS, EMBEDDING], rng);
                (
                    Encoder::BiLstm(
                        embedding,
                        [(); 2].map(|()| Lstm::new(&mut weights, [EMBEDDING, RECURRENT], rng)),
                    ),
                    2 * RECURRENT,
                )
            }
        };
        let hidden =
            Dense::new(&mut weights, [width + frame.columns.iter().flatten().count(), HIDDEN], rng);
        let output = Dense::new(
            &mut weights,
            [HIDDEN, frame.class_names.as_ref().map_or(1, |names| names.len())],
            rng,
        );
        Self { frame, weights, layers: Layers { encoder, hidden, output }, place: Place::default() }
    }
}

impl Apply<Features, Predictions> for LetterModel {
    fn apply(&self, x: &Features) -> Result<Predictions> {
        let x = &*self.frame.names.arrange(Self::NAME, x)?;
        x.require_width(Self::NAME, self.frame.columns.len())?;
        super::require_no_infinity(x)?;
        let ((letters, others), w, mut outputs) =
            (self.frame.split(x), &self.weights.all, Vec::new());
        for (letters, others) in letters.chunks(256).zip(others.chunks(256)) {
            let letters: Vec<&[u32]> = letters.iter().map(Vec::as_slice).collect();
            let hidden = self.layers.hidden(w, &letters, others.concat(), 0.0, &mut seeded(0));
            outputs.extend(values(self.layers.output.of(w, hidden)).into_iter().map(f64::from));
        }
        match &self.frame.class_names {
            Some(names) => {
                let odds = Array2::from_shape_fn((x.len(), names.len()), |(row, class)| {
                    outputs[row * names.len() + class]
                });
                Predictions::from_probabilities(Arc::clone(names), softmax(odds))
            }
            None => Predictions::from_scores(
                outputs.iter().map(|z| self.frame.scores.0 + z * self.frame.scores.1).collect(),
            ),
        }
    }
}

impl Persist for LetterModel {
    const NAME: &'static str = "letter-network";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&(&self.frame, self.place))?;
        self.frame.names.write(out)?;
        self.weights.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let (mut frame, place): (Frame, _) = input.value()?;
        frame.names = ColumnNames::read(input, version, 2)?;
        require_consistent::<Self>(
            frame.class_names.as_ref().is_none_or(|names| !names.is_empty()),
        )?;
        let mut model = Self { place, ..Self::new(frame, &mut seeded(0)) };
        model.weights.load(input).map(|()| model)
    }
}
