//! The encoder and the decoder that fill the gaps in a sentence.

use evls_core::Rng;

use super::TransferSettings;
use crate::net::{Dense, Embedding, Grid, Gru, Matrix, Weights, rows, values};
use crate::vocabulary::{EDGE, FIRST_WORD, GAP, NOTHING};

/// The length of a style's vector.
const STYLE: usize = 16;

/// A bidirectional GRU encoder, and a GRU decoder that is given the style.
///
/// The decoder's attention is fixed: at each step it reads the encoder's state at the same position.
/// It copies a word that is there, and writes one where there is a gap.
#[derive(Clone, Copy)]
pub struct Network {
    embedding: Embedding,
    styles: Embedding,
    forward: Gru,
    backward: Gru,
    decoder: Gru,
    pub output: Dense,
    /// The decoder writes only words whose numbers are below this.
    pub fillers: usize,
}

impl Network {
    pub fn new(
        weights: &mut Weights,
        settings: &TransferSettings,
        symbols: usize,
        rng: &mut Rng,
    ) -> Self {
        let TransferSettings { embedding, hidden, .. } = *settings;
        let half = hidden.div_ceil(2);
        let fillers = symbols.min(settings.fillers + FIRST_WORD as usize);
        Self {
            embedding: Embedding::new(weights, [symbols, embedding], rng),
            styles: Embedding::new(weights, [2, STYLE], rng),
            forward: Gru::new(weights, [embedding, half], rng),
            backward: Gru::new(weights, [embedding, half], rng),
            decoder: Gru::new(weights, [embedding + 2 * half + STYLE, hidden], rng),
            output: Dense::new(weights, [hidden, fillers], rng),
            fillers,
        }
    }

    /// For each step, the two states of the encoder and the style.
    fn encode(self, params: &[Matrix], gapped: &Grid, style: usize) -> Vec<Vec<Matrix>> {
        let words = self.embedding.look_up(params, &gapped.ids).split(gapped.batch, 0);
        let mut state = self.backward.start(gapped.batch);
        let mut backward_states = Vec::with_capacity(words.len());
        for word in words.iter().rev() {
            backward_states.push(self.backward.step(params, word.clone(), &mut state));
        }
        backward_states.reverse();
        let style = self.styles.look_up(params, &vec![style as u32; gapped.batch]);
        let mut state = self.forward.start(gapped.batch);
        let mut encoded = Vec::with_capacity(words.len());
        for (word, backward) in words.into_iter().zip(backward_states) {
            let forward = self.forward.step(params, word, &mut state);
            encoded.push(vec![forward, backward, style.clone()]);
        }
        encoded
    }

    /// One step of the decoder, given that step's encoding and the embedding of the previous word.
    fn decode(
        self,
        params: &[Matrix],
        mut encoded: Vec<Matrix>,
        previous: Matrix,
        state: &mut Matrix,
    ) -> Matrix {
        encoded.push(previous);
        self.decoder.step(params, Matrix::cat(encoded, 1), state)
    }

    /// The decoder's state at each position, when the words before it are those of `whole`.
    pub fn states(self, params: &[Matrix], gapped: &Grid, whole: &Grid, style: usize) -> Matrix {
        let previous =
            self.embedding.look_up(params, &whole.previous_ids(EDGE)).split(whole.batch, 0);
        let mut state = self.decoder.start(whole.batch);
        let mut states = Vec::with_capacity(whole.steps());
        for (encoded, previous) in self.encode(params, gapped, style).into_iter().zip(previous) {
            states.push(self.decode(params, encoded, previous, &mut state));
        }
        Matrix::cat(states, 0)
    }

    /// Fills each gap with its likeliest word.
    pub fn fill(self, params: &[Matrix], gapped: &Grid, style: usize) -> Grid {
        let batch = gapped.batch;
        let mut ids = gapped.ids.clone();
        let mut state = self.decoder.start(batch);
        let mut previous = vec![EDGE; batch];
        for (encoded, words) in
            self.encode(params, gapped, style).into_iter().zip(ids.chunks_mut(batch))
        {
            let states =
                self.decode(params, encoded, self.embedding.look_up(params, &previous), &mut state);
            let gaps: Vec<usize> = (0..batch).filter(|&row| words[row] == GAP).collect();
            if !gaps.is_empty() {
                let odds = values(self.output.forward(params, rows(states, gaps.iter().copied())));
                for (row, odds) in gaps.into_iter().zip(odds.chunks(self.fillers)) {
                    words[row] = likeliest(odds);
                }
            }
            previous = words.to_vec();
        }
        Grid { ids, batch }
    }
}

/// The filling with the highest odds: a word, or [`NOTHING`].
fn likeliest(odds: &[f32]) -> u32 {
    (NOTHING..odds.len() as u32)
        .max_by(|&a, &b| odds[a as usize].total_cmp(&odds[b as usize]))
        .unwrap_or(NOTHING)
}
