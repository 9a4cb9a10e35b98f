//! A dense network, with its forward and backward passes.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView2, Axis, NdFloat, Zip};
use rand::Rng as _;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::float;
use crate::Rng;

/// The slope of the leaky ReLU below zero.
const LEAK: f64 = 0.2;

/// The map `weights · x + biases`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Layer<F> {
    /// A row for each output.
    pub weights: Array2<F>,
    /// One for each output.
    pub biases: Array1<F>,
}

impl<F: NdFloat> Layer<F> {
    fn apply(&self, x: ArrayView2<F>) -> Array2<F> {
        let mut out = Array2::zeros((x.nrows(), self.biases.len()));
        out.assign(&self.biases);
        general_mat_mul(F::one(), &x, &self.weights.t(), F::one(), &mut out);
        out
    }
}

/// Layers with a leaky ReLU between them. The last is linear. A gradient has the same type.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Network<F> {
    /// The layers, from input to output.
    pub layers: Vec<Layer<F>>,
}

/// What a forward pass leaves for the backward pass.
#[derive(Debug, Clone)]
pub struct Pass<F> {
    /// What each layer read.
    inputs: Vec<Array2<F>>,
    output: Array2<F>,
}

impl<F: NdFloat> Pass<F> {
    /// The network's output, a row for each input row.
    pub fn output(&self) -> &Array2<F> {
        &self.output
    }

    /// Multiplies `values` by the slopes of the activation that feeds `layer`.
    pub fn scale_by_slopes(&self, layer: usize, values: &mut Array2<F>) {
        let leak = float(LEAK);
        Zip::from(values).and(&self.inputs[layer]).for_each(|value, &activation| {
            *value *= if activation > F::zero() { F::one() } else { leak };
        });
    }
}

impl<F: NdFloat> Network<F> {
    /// Random weights for layers between the given widths, the input's first.
    pub fn random(widths: &[usize], rng: &mut Rng) -> Self {
        let layer = |&[inputs, outputs]: &[usize; 2]| {
            let spread = (inputs as f64).recip().sqrt();
            let draw = || float(spread * rng.sample::<f64, _>(StandardNormal));
            let weights = Array2::from_shape_simple_fn((outputs, inputs), draw);
            Layer { weights, biases: Array1::zeros(outputs) }
        };
        Self { layers: widths.array_windows().map(layer).collect() }
    }

    /// A network of the same shape, all zero, in which to sum gradients.
    pub fn zeros_like(&self) -> Self {
        let zeros = |layer: &Layer<F>| Layer {
            weights: Array2::zeros(layer.weights.raw_dim()),
            biases: Array1::zeros(layer.biases.len()),
        };
        Self { layers: self.layers.iter().map(zeros).collect() }
    }

    /// The widths of the input and the output, unless the layers do not fit together.
    pub fn widths(&self) -> Option<(usize, usize)> {
        let inputs = self.layers.first()?.weights.ncols();
        let mut width = inputs;
        for layer in &self.layers {
            if layer.weights.dim() != (layer.biases.len(), width) {
                return None;
            }
            width = layer.biases.len();
        }
        Some((inputs, width))
    }

    /// The output for each row of `x`.
    pub fn output(&self, x: ArrayView2<F>) -> Array2<F> {
        self.forward(x.to_owned()).output
    }

    /// Runs the network, and keeps what [`Network::backward`] needs.
    pub fn forward(&self, mut x: Array2<F>) -> Pass<F> {
        let leak: F = float(LEAK);
        let mut inputs = Vec::with_capacity(self.layers.len());
        for layer in &self.layers {
            if !inputs.is_empty() {
                x.mapv_inplace(|value| if value > F::zero() { value } else { value * leak });
            }
            let out = layer.apply(x.view());
            inputs.push(std::mem::replace(&mut x, out));
        }
        Pass { inputs, output: x }
    }

    /// Backpropagation: from the slope of a loss at the network's output, gives its slope at the
    /// output of each layer. If there is a `gradient`, the slope at each weight is added to it.
    pub fn backward(
        &self,
        pass: &Pass<F>,
        at_output: Array2<F>,
        gradient: Option<&mut Self>,
    ) -> Vec<Array2<F>> {
        let mut slopes = vec![at_output];
        for (at, layer) in self.layers.iter().enumerate().skip(1).rev() {
            let mut below = slopes[0].dot(&layer.weights);
            pass.scale_by_slopes(at, &mut below);
            slopes.insert(0, below);
        }
        if let Some(gradient) = gradient {
            for ((sum, slope), input) in gradient.layers.iter_mut().zip(&slopes).zip(&pass.inputs) {
                general_mat_mul(F::one(), &slope.t(), input, F::one(), &mut sum.weights);
                sum.biases += &slope.sum_axis(Axis(0));
            }
        }
        slopes
    }

    /// The slope at the network's input, from what [`Network::backward`] gave.
    pub fn input_slope(&self, slopes: &[Array2<F>]) -> Array2<F> {
        slopes[0].dot(&self.layers[0].weights)
    }
}
