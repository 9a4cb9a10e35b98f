//! The layers that all the models share.
//!
//! A layer holds only the indices of its matrices in a [`Weights`], and its methods are given the
//! matrices as `params`. burn's own modules are not used: they draw from one random generator for
//! the whole process, so two trainings at once would not be repeatable.

mod convolution;
mod grid;
mod layers;
mod recurrent;
mod weights;

use burn::tensor::{Device, Int, Tensor, TensorData};

pub use convolution::{Cnn, WIDEST};
pub use grid::{Grid, PADDING};
pub use layers::{Dense, Embedding, Loss, dropout, unit_rows};
pub use recurrent::{Gru, Lstm, LstmState};
pub use weights::Weights;

pub type Matrix = Tensor<2>;

pub fn matrix(values: Vec<f32>, columns: usize) -> Matrix {
    let rows = values.len() / columns;
    Tensor::from_data(TensorData::new(values, [rows, columns]), &Device::flex())
}

pub fn zeros(rows: usize, columns: usize) -> Matrix {
    Tensor::zeros([rows, columns], &Device::flex())
}

pub fn values<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.into_data().try_into_vec().unwrap_or_default()
}

fn indices(positions: impl IntoIterator<Item = usize>) -> Tensor<1, Int> {
    let positions: Vec<i32> = positions.into_iter().map(|position| position as i32).collect();
    let count = positions.len();
    Tensor::from_data(TensorData::new(positions, [count]), &Device::flex())
}

/// The rows of `all` at these positions.
pub fn rows(all: Matrix, positions: impl IntoIterator<Item = usize>) -> Matrix {
    all.select(0, indices(positions))
}

/// `all`, with the rows of `more` added at these positions.
pub fn add_rows(all: Matrix, positions: impl IntoIterator<Item = usize>, more: Matrix) -> Matrix {
    all.select_assign(0, indices(positions), more, burn::tensor::IndexingUpdateOp::Add)
}
