use evls_core::Rng;

use super::TransferSettings;
use crate::net::{Dense, Embedding, Grid, Gru, Matrix, Weights, rows, values};
use crate::vocabulary::{EDGE, GAP, NOTHING};

const STYLE: usize = 16;

/// A bidirectional GRU encoder, and a GRU decoder that is given the style.
///
/// The decoder's attention is fixed: at each step it reads the encoder's state at the same place.
/// It copies a word that is there, and writes one where there is a gap.
#[derive(Clone, Copy)]
pub struct Network {
    embedding: Embedding,
    styles: Embedding,
    encoder: [Gru; 2],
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
        let (&TransferSettings { embedding, hidden, .. }, fillers) =
            (settings, symbols.min(settings.fillers + NOTHING as usize + 1));
        Self {
            embedding: Embedding::new(weights, [symbols, embedding], rng),
            styles: Embedding::new(weights, [2, STYLE], rng),
            encoder: [(); 2].map(|()| Gru::new(weights, [embedding, hidden.div_ceil(2)], rng)),
            decoder: Gru::new(weights, [embedding + 2 * hidden.div_ceil(2) + STYLE, hidden], rng),
            output: Dense::new(weights, [hidden, fillers], rng),
            fillers,
        }
    }

    /// For each step, the two states of the encoder and the style.
    fn encode(self, w: &[Matrix], gapped: &Grid, style: usize) -> Vec<Vec<Matrix>> {
        let words = self.embedding.of(w, &gapped.ids).split(gapped.batch, 0);
        let [mut ahead, mut behind] = self.encoder.map(|gru| gru.start(gapped.batch));
        let backward: Vec<_> = words
            .iter()
            .rev()
            .map(|word| self.encoder[1].step(w, word.clone(), &mut behind))
            .collect();
        let style = self.styles.of(w, &vec![style as u32; gapped.batch]);
        let join = |(word, backward)| {
            vec![self.encoder[0].step(w, word, &mut ahead), backward, style.clone()]
        };
        words.into_iter().zip(backward.into_iter().rev()).map(join).collect()
    }

    /// The decoder's state at each place, when the words before it are those of `whole`.
    pub fn states(self, w: &[Matrix], gapped: &Grid, whole: &Grid, style: usize) -> Matrix {
        let before =
            [&vec![EDGE; whole.batch], &whole.ids[..whole.ids.len() - whole.batch]].concat();
        let (before, mut state) =
            (self.embedding.of(w, &before).split(whole.batch, 0), self.decoder.start(whole.batch));
        let step = |(seen, word): (Vec<Matrix>, Matrix)| {
            self.decoder.step(w, Matrix::cat([seen, vec![word]].concat(), 1), &mut state)
        };
        Matrix::cat(self.encode(w, gapped, style).into_iter().zip(before).map(step).collect(), 0)
    }

    /// Fills each gap with its likeliest word.
    pub fn fill(self, w: &[Matrix], gapped: &Grid, style: usize) -> Grid {
        let (batch, mut ids, mut state) =
            (gapped.batch, gapped.ids.clone(), self.decoder.start(gapped.batch));
        let mut before = vec![EDGE; batch];
        for (seen, words) in self.encode(w, gapped, style).into_iter().zip(ids.chunks_mut(batch)) {
            let states = self.decoder.step(
                w,
                Matrix::cat([seen, vec![self.embedding.of(w, &before)]].concat(), 1),
                &mut state,
            );
            let gaps: Vec<usize> = (0..batch).filter(|&row| words[row] == GAP).collect();
            if !gaps.is_empty() {
                let odds = values(self.output.of(w, rows(states, gaps.iter().copied())));
                for (row, odds) in gaps.into_iter().zip(odds.chunks(self.fillers)) {
                    words[row] = (NOTHING..self.fillers as u32)
                        .max_by(|&a, &b| odds[a as usize].total_cmp(&odds[b as usize]))
                        .unwrap_or(NOTHING);
                }
            }
            before = words.to_vec();
        }
        Grid { ids, batch }
    }
}
