//! Trains one critic and its generator.

use std::f64::consts::PI;

use evls_core::ndarray::{Array2, ArrayView2, Axis, concatenate, s};
use evls_core::nn::{Adam, Network};
use evls_core::{Rng, seeded};
use rand::Rng as _;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use crate::{Wgan, losses};

/// The weight κ of the class loss in the generator's loss.
const GENERATOR_CLASS_WEIGHT: f32 = 0.1;

/// The generator learns more slowly than the critic, or the two chase one another in circles.
const GENERATOR_PACE: f64 = 0.5;
/// Scaled features are cut off here, so that one wild cell cannot overflow a network.
pub const LARGEST_INPUT: f64 = 1e4;

/// Features, soft labels and weights.
#[derive(Clone)]
pub struct Rows {
    pub x: Array2<f32>,
    pub labels: Array2<f32>,
    pub weights: Vec<f64>,
}

impl Rows {
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            x: self.x.select(Axis(0), rows),
            labels: self.labels.select(Axis(0), rows),
            weights: rows.iter().map(|&row| self.weights[row]).collect(),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Member {
    pub critic: Network<f32>,
    pub generator: Network<f32>,
}

fn with_noise(labels: ArrayView2<f32>, width: usize, rng: &mut Rng) -> Array2<f32> {
    let noise =
        Array2::from_shape_simple_fn((labels.nrows(), width), || rng.sample(StandardNormal));
    concatenate![Axis(1), noise, labels]
}

impl Member {
    pub fn logits(&self, x: ArrayView2<f32>) -> Array2<f32> {
        self.critic.output(x).slice_move(s![.., 1..])
    }

    pub fn generate(&self, labels: ArrayView2<f32>, rng: &mut Rng) -> Array2<f32> {
        let noise = self.generator.layers[0].weights.ncols() - labels.ncols();
        self.generator.forward(with_noise(labels, noise, rng)).output().clone()
    }

    /// Trains for `effort` of the full number of steps.
    pub fn train(settings: &Wgan, rows: &Rows, effort: f64, seed: u64) -> Self {
        let rng = &mut seeded(seed);
        let (width, classes) = (rows.x.ncols(), rows.labels.ncols());
        let backward: Vec<usize> = settings.hidden.iter().rev().copied().collect();
        let mut member = Self {
            critic: Network::random(
                &[&[width], &settings.hidden[..], &[1 + classes]].concat(),
                rng,
            ),
            generator: Network::random(
                &[&[settings.noise + classes], &backward[..], &[width]].concat(),
                rng,
            ),
        };
        let mut critic_adam = Adam::new(&member.critic, 0.5, 0.99);
        let mut generator_adam = Adam::new(&member.generator, 0.0, 0.9);
        let running = |sum: &mut f64, weight: &f64| {
            *sum += weight;
            Some(*sum)
        };
        let cumulative: Vec<f64> = rows.weights.iter().scan(0.0, running).collect();
        let full = (settings.epochs * cumulative.len() / settings.batch).clamp(500, 4000);
        let steps = (full as f64 * effort) as usize;
        for step in 0..steps {
            let draw = |_| {
                let point = rng.r#gen::<f64>() * cumulative[cumulative.len() - 1];
                cumulative.partition_point(|&sum| sum < point)
            };
            let batch = rows.select(&(0..settings.batch).map(draw).collect::<Vec<_>>());
            let rate = settings.rate * (1.0 + (PI * step as f64 / steps as f64).cos()) / 2.0;
            let gradient = member.critic_gradient(settings, &batch, rng);
            critic_adam.step(&mut member.critic, &gradient, rate, settings.decay);
            if settings.adversarial > 0.0 && step % settings.critic_steps == 0 {
                let Self { critic, generator } = &mut member;
                let (labels, mut gradient) = (batch.labels.view(), generator.zeros_like());
                let input = with_noise(labels, settings.noise, rng);
                losses::class_means(generator, input.clone(), &batch, &mut gradient);
                losses::generation(
                    critic,
                    generator,
                    input,
                    labels,
                    GENERATOR_CLASS_WEIGHT,
                    &mut gradient,
                );
                generator_adam.step(generator, &gradient, rate * GENERATOR_PACE, 0.0);
            }
        }
        member
    }

    fn critic_gradient(&self, settings: &Wgan, batch: &Rows, rng: &mut Rng) -> Network<f32> {
        let mut gradient = self.critic.zeros_like();
        let reach = (settings.jitter * 12_f64.sqrt()) as f32;
        let jittered = batch.x.mapv(|x| x + reach * (rng.r#gen::<f32>() - 0.5));
        losses::classification(&self.critic, jittered, batch.labels.view(), &mut gradient);
        if settings.adversarial > 0.0 {
            let mut fake = self.generate(batch.labels.view(), rng);
            let (weight, penalty) = (settings.adversarial as f32, settings.penalty as f32);
            losses::wasserstein(&self.critic, batch.x.view(), fake.view(), weight, &mut gradient);
            for (mut between, real) in fake.rows_mut().into_iter().zip(batch.x.rows()) {
                let share: f32 = rng.r#gen();
                between.zip_mut_with(&real, |fake, real| *fake += share * (real - *fake));
            }
            losses::gradient_penalty(&self.critic, fake, weight * penalty, &mut gradient);
        }
        gradient
    }
}
