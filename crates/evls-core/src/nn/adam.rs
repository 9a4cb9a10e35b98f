use ndarray::{NdFloat, Zip};

use super::{Network, float};

/// The state of Adam, with decoupled weight decay, for one network.
#[derive(Debug, Clone)]
pub struct Adam<F> {
    betas: (f64, f64),
    steps: i32,
    mean: Network<F>,
    square: Network<F>,
}

impl<F: NdFloat> Adam<F> {
    /// Starts with the given memories of the gradient and of its square, each from 0 to below 1.
    pub fn new(network: &Network<F>, beta1: f64, beta2: f64) -> Self {
        let (mean, square) = (network.zeros_like(), network.zeros_like());
        Self { betas: (beta1, beta2), steps: 0, mean, square }
    }

    /// Moves `network` against `gradient`. Weights, but not biases, also shrink by `rate × decay`.
    pub fn step(&mut self, network: &mut Network<F>, gradient: &Network<F>, rate: f64, decay: f64) {
        self.steps = self.steps.saturating_add(1);
        let (beta1, beta2) = self.betas;
        let unbiased = (1.0 - beta2.powi(self.steps)).sqrt() / (1.0 - beta1.powi(self.steps));
        let [pace, forget1, forget2, tiny] =
            [rate * unbiased, 1.0 - beta1, 1.0 - beta2, 1e-8].map(float::<F>);
        let update = |kept: F| {
            move |weight: &mut F, &slope: &F, mean: &mut F, square: &mut F| {
                // The tiny terms keep idle memories from decaying into slow subnormal numbers.
                *mean += forget1 * (slope + tiny * tiny - *mean);
                *square += forget2 * (slope * slope + tiny * tiny - *square);
                *weight = kept * *weight - pace * *mean / (square.sqrt() + tiny);
            }
        };
        let memories = self.mean.layers.iter_mut().zip(&mut self.square.layers);
        for ((layer, slope), (mean, square)) in
            network.layers.iter_mut().zip(&gradient.layers).zip(memories)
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
