//! Adam, the rule that turns gradients into changes of weights.

use ndarray::{NdFloat, Zip};

use super::{Network, float};

/// Keeps a step finite where the gradient has always been zero.
const EPSILON: f64 = 1e-8;

/// The state of Adam, with decoupled weight decay, for one network.
#[derive(Debug, Clone)]
pub struct Adam<F> {
    beta1: f64,
    beta2: f64,
    steps: i32,
    /// The running mean of the gradient.
    mean: Network<F>,
    /// The running mean of the gradient's square.
    square: Network<F>,
}

impl<F: NdFloat> Adam<F> {
    /// `beta1` and `beta2`, each from 0 to below 1, are the shares that a step keeps of the running
    /// means of the gradient and of its square.
    pub fn new(network: &Network<F>, beta1: f64, beta2: f64) -> Self {
        Self { beta1, beta2, steps: 0, mean: network.zeros_like(), square: network.zeros_like() }
    }

    /// Moves `network` against `gradient`. Weights, but not biases, also shrink by `rate × decay`.
    pub fn step(&mut self, network: &mut Network<F>, gradient: &Network<F>, rate: f64, decay: f64) {
        self.steps = self.steps.saturating_add(1);
        // The running means start at zero, so they are too small in the first steps.
        let correction =
            (1.0 - self.beta2.powi(self.steps)).sqrt() / (1.0 - self.beta1.powi(self.steps));
        let pace: F = float(rate * correction);
        let forget1: F = float(1.0 - self.beta1);
        let forget2: F = float(1.0 - self.beta2);
        let tiny: F = float(EPSILON);
        let update = |kept: F| {
            move |weight: &mut F, &slope: &F, mean: &mut F, square: &mut F| {
                // The tiny terms keep idle means from decaying into slow subnormal numbers.
                *mean += forget1 * (slope + tiny * tiny - *mean);
                *square += forget2 * (slope * slope + tiny * tiny - *square);
                *weight = kept * *weight - pace * *mean / (square.sqrt() + tiny);
            }
        };
        let running_means = self.mean.layers.iter_mut().zip(&mut self.square.layers);
        for ((layer, slope), (mean, square)) in
            network.layers.iter_mut().zip(&gradient.layers).zip(running_means)
        {
            Zip::from(&mut layer.weights)
                .and(&slope.weights)
                .and(&mut mean.weights)
                .and(&mut square.weights)
                .for_each(update(float(1.0 - rate * decay)));
            Zip::from(&mut layer.biases)
                .and(&slope.biases)
                .and(&mut mean.biases)
                .and(&mut square.biases)
                .for_each(update(F::one()));
        }
    }
}
