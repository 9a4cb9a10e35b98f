//! Dense networks with leaky ReLU, their gradients, and Adam.
//!
//! These are building blocks for stage authors. Like ndarray's products, they panic on arrays of
//! the wrong shape, so a stage checks its input first.
//!
//! ```
//! use evls_core::nn::{Adam, Network};
//! use evls_core::{ndarray::array, seeded};
//!
//! let (x, y) = (array![[0.0], [1.0]], array![[1.0], [3.0]]);
//! let mut network = Network::<f64>::random(&[1, 8, 1], &mut seeded(7));
//! let mut adam = Adam::new(&network, 0.9, 0.999);
//! for _ in 0..500 {
//!     let pass = network.forward(x.clone());
//!     let mut gradient = network.zeros_like();
//!     network.backward(&pass, pass.output() - &y, Some(&mut gradient));
//!     adam.step(&mut network, &gradient, 0.02, 0.0);
//! }
//! approx::assert_abs_diff_eq!(network.output(x.view())[[1, 0]], 3.0, epsilon = 0.01);
//! ```

mod adam;
mod network;

pub use adam::Adam;
use ndarray::{Array2, NdFloat};
pub use network::{Layer, Network, Pass};

/// Converts a constant to the network's float type.
pub fn float<F: NdFloat>(value: f64) -> F {
    F::from(value).unwrap_or_else(F::nan)
}

/// Turns each row of logits into probabilities.
pub fn softmax<F: NdFloat>(mut logits: Array2<F>) -> Array2<F> {
    for mut row in logits.rows_mut() {
        let highest = row.fold(F::neg_infinity(), |a, &b| a.max(b));
        row.mapv_inplace(|logit| (logit - highest).exp());
        let total = row.sum();
        row.mapv_inplace(|odds| odds / total);
    }
    logits
}
