//! The layers that all the models share.
//!
//! A layer holds only the places of its matrices in a [`Weights`]. burn's own modules draw from
//! one generator for the whole process, so two trainings at once would not be repeatable.

mod convolution;
mod layers;
mod recurrent;
mod weights;

use burn::tensor::{Device, Int, Tensor, TensorData};

pub use convolution::{Judge, WIDEST};
pub use layers::{Dense, Embedding, Loss, dropout, unit_rows};
pub use recurrent::{Gru, Lstm};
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

fn indices(places: impl IntoIterator<Item = usize>) -> Tensor<1, Int> {
    let places: Vec<i32> = places.into_iter().map(|place| place as i32).collect();
    let count = places.len();
    Tensor::from_data(TensorData::new(places, [count]), &Device::flex())
}

pub fn rows(all: Matrix, places: impl IntoIterator<Item = usize>) -> Matrix {
    all.select(0, indices(places))
}

/// `all`, with the rows of `more` added at these places.
pub fn add_rows(all: Matrix, places: impl IntoIterator<Item = usize>, more: Matrix) -> Matrix {
    all.select_assign(0, indices(places), more, burn::tensor::IndexingUpdateOp::Add)
}

/// Sequences side by side: all their first items, then all their second ones, with 0 past an end.
pub struct Grid {
    pub ids: Vec<u32>,
    pub batch: usize,
}

impl Grid {
    pub fn new(sequences: &[impl AsRef<[u32]>]) -> Self {
        let steps = sequences.iter().map(|one| one.as_ref().len()).fold(1, usize::max);
        let at = |step: usize| {
            sequences.iter().map(move |one| one.as_ref().get(step).copied().unwrap_or(0))
        };
        Self { ids: (0..steps).flat_map(at).collect(), batch: sequences.len() }
    }

    pub fn steps(&self) -> usize {
        self.ids.len() / self.batch
    }

    /// A column of 1 where there is an item, and 0 elsewhere.
    pub fn mask(&self) -> Matrix {
        matrix(self.ids.iter().map(|&id| f32::from(id != 0)).collect(), 1)
    }
}
