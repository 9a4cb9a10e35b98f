use burn::tensor::activation::relu;
use evls_core::Rng;

use super::{Dense, Embedding, Grid, Matrix, Weights, zeros};

/// The widths of the filters run from 2 to this.
pub const WIDEST: usize = 4;
const EMBEDDING: usize = 32;
const FILTERS: usize = 32;

/// A CNN over a sequence. Its filters look only backwards, so a prefix has features too.
#[derive(Clone, Copy)]
pub struct Judge {
    pub embedding: Embedding,
    filters: [Dense; WIDEST - 1],
    pub output: Dense,
}

impl Judge {
    pub const FEATURES: usize = (WIDEST - 1) * FILTERS;

    pub fn new(weights: &mut Weights, [symbols, outputs]: [usize; 2], rng: &mut Rng) -> Self {
        Self {
            embedding: Embedding::new(weights, [symbols, EMBEDDING], rng),
            filters: std::array::from_fn(|at| {
                Dense::new(weights, [(at + 2) * EMBEDDING, FILTERS], rng)
            }),
            output: Dense::new(weights, [Self::FEATURES, outputs], rng),
        }
    }

    /// The filters' responses, given the embeddings of the last items, the latest first.
    pub fn responses(self, w: &[Matrix], last: [Matrix; WIDEST]) -> Matrix {
        let respond =
            |(filter, width): (&Dense, usize)| filter.of(w, Matrix::cat(last[..width].to_vec(), 1));
        relu(Matrix::cat(self.filters.iter().zip(2..).map(respond).collect(), 1))
    }

    /// Each filter's strongest response in each sequence, from embeddings that are laid out as the grid is.
    pub fn pooled(self, w: &[Matrix], embedded: Matrix, grid: &Grid) -> Matrix {
        let padded = Matrix::cat(vec![zeros((WIDEST - 1) * grid.batch, EMBEDDING), embedded], 0);
        let last = std::array::from_fn(|back| {
            padded.clone().narrow(0, (WIDEST - 1 - back) * grid.batch, grid.ids.len())
        });
        let responses = (self.responses(w, last) * grid.mask())
            .reshape([grid.steps(), grid.batch * Self::FEATURES]);
        responses.max_dim(0).reshape([grid.batch, Self::FEATURES])
    }

    pub fn features(self, w: &[Matrix], sequences: &[impl AsRef<[u32]>]) -> Matrix {
        let grid = Grid::new(sequences);
        self.pooled(w, self.embedding.of(w, &grid.ids), &grid)
    }
}
