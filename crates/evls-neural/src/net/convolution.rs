//! A convolutional network (CNN) that turns a sequence into a row of features.

use burn::tensor::activation::relu;
use evls_core::Rng;

use super::{Dense, Embedding, Grid, Matrix, Weights, zeros};

/// The filters have every width from the narrowest to the widest.
const NARROWEST: usize = 2;
pub const WIDEST: usize = 4;
const EMBEDDING: usize = 32;
/// The number of filters of each width.
const FILTERS: usize = 32;

/// A CNN over a sequence. Its filters look only backwards, so a prefix has features too.
#[derive(Clone, Copy)]
pub struct Cnn {
    pub embedding: Embedding,
    filters: [Dense; WIDEST - 1],
    pub output: Dense,
}

impl Cnn {
    pub const FEATURES: usize = (WIDEST - 1) * FILTERS;

    pub fn new(weights: &mut Weights, [symbols, outputs]: [usize; 2], rng: &mut Rng) -> Self {
        Self {
            embedding: Embedding::new(weights, [symbols, EMBEDDING], rng),
            filters: std::array::from_fn(|at| {
                Dense::new(weights, [(NARROWEST + at) * EMBEDDING, FILTERS], rng)
            }),
            output: Dense::new(weights, [Self::FEATURES, outputs], rng),
        }
    }

    /// The filters' responses, given the embeddings of the last items, the latest first.
    pub fn responses(self, params: &[Matrix], last: [Matrix; WIDEST]) -> Matrix {
        let mut responses = Vec::with_capacity(self.filters.len());
        for (filter, width) in self.filters.iter().zip(NARROWEST..) {
            let window = Matrix::cat(last[..width].to_vec(), 1);
            responses.push(filter.forward(params, window));
        }
        relu(Matrix::cat(responses, 1))
    }

    /// Each filter's strongest response in each sequence, from embeddings that are laid out as the grid is.
    pub fn pooled(self, params: &[Matrix], embedded: Matrix, grid: &Grid) -> Matrix {
        let padded = Matrix::cat(vec![zeros((WIDEST - 1) * grid.batch, EMBEDDING), embedded], 0);
        let last = std::array::from_fn(|back| {
            padded.clone().narrow(0, (WIDEST - 1 - back) * grid.batch, grid.ids.len())
        });
        let responses = (self.responses(params, last) * grid.mask())
            .reshape([grid.steps(), grid.batch * Self::FEATURES]);
        responses.max_dim(0).reshape([grid.batch, Self::FEATURES])
    }

    /// Embeds the sequences, and gives a row of [`Self::pooled`] responses for each.
    pub fn features(self, params: &[Matrix], sequences: &[impl AsRef<[u32]>]) -> Matrix {
        let grid = Grid::new(sequences);
        self.pooled(params, self.embedding.look_up(params, &grid.ids), &grid)
    }
}
