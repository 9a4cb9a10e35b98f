//! Trains one critic and its generator.

use std::f64::consts::PI;

use evls_core::ndarray::{Array2, ArrayView2, Axis, concatenate, s};
use evls_core::nn::{Adam, Network};
use evls_core::{Rng, seeded};
use rand::Rng as _;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use crate::rows::Rows;
use crate::{Wgan, losses};

/// The weight κ of the class loss in the generator's loss.
const GENERATOR_CLASS_WEIGHT: f32 = 0.1;
/// The generator learns more slowly than the critic, or the two chase one another in circles.
const GENERATOR_PACE: f64 = 0.5;
/// A full training takes a number of steps in this range, whatever `epochs` asks for.
const FEWEST_STEPS: usize = 500;
const MOST_STEPS: usize = 4000;

/// One of the networks that vote, with the generator that it was trained against.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Member {
    pub critic: Network<f32>,
    pub generator: Network<f32>,
}

/// Draws batches in which each row's chance is in proportion to its weight.
struct Batches<'a> {
    rows: &'a Rows,
    running_totals: Vec<f64>,
}

impl<'a> Batches<'a> {
    fn new(rows: &'a Rows) -> Self {
        let mut running_totals = Vec::with_capacity(rows.weights.len());
        let mut total = 0.0;
        for weight in &rows.weights {
            total += weight;
            running_totals.push(total);
        }
        Self { rows, running_totals }
    }

    fn draw_row(&self, rng: &mut Rng) -> usize {
        let total = self.running_totals[self.running_totals.len() - 1];
        let point = rng.r#gen::<f64>() * total;
        self.running_totals.partition_point(|&sum| sum < point)
    }

    fn draw(&self, size: usize, rng: &mut Rng) -> Rows {
        let drawn: Vec<usize> = (0..size).map(|_| self.draw_row(rng)).collect();
        self.rows.select(&drawn)
    }
}

/// The generator's input: `width` columns of noise, and then the labels.
fn with_noise(labels: ArrayView2<f32>, width: usize, rng: &mut Rng) -> Array2<f32> {
    let noise =
        Array2::from_shape_simple_fn((labels.nrows(), width), || rng.sample(StandardNormal));
    concatenate![Axis(1), noise, labels]
}

impl Member {
    /// The critic's class outputs, without its Wasserstein score.
    pub fn logits(&self, x: ArrayView2<f32>) -> Array2<f32> {
        self.critic.output(x).slice_move(s![.., 1..])
    }

    /// Makes up a row for each row of `labels`.
    pub fn generate(&self, labels: ArrayView2<f32>, rng: &mut Rng) -> Array2<f32> {
        let noise_width = self.generator.layers[0].weights.ncols() - labels.ncols();
        self.generator.forward(with_noise(labels, noise_width, rng)).output().clone()
    }

    fn untrained(settings: &Wgan, columns: usize, classes: usize, rng: &mut Rng) -> Self {
        let reversed: Vec<usize> = settings.hidden.iter().rev().copied().collect();
        let critic_widths = [&[columns], &settings.hidden[..], &[1 + classes]].concat();
        let generator_widths = [&[settings.noise + classes], &reversed[..], &[columns]].concat();
        let critic = Network::random(&critic_widths, rng);
        let generator = Network::random(&generator_widths, rng);
        Self { critic, generator }
    }

    /// Trains for `effort` of the full number of steps.
    pub fn train(settings: &Wgan, rows: &Rows, effort: f64, seed: u64) -> Self {
        let rng = &mut seeded(seed);
        let mut member = Self::untrained(settings, rows.x.ncols(), rows.labels.ncols(), rng);
        let mut critic_adam = Adam::new(&member.critic, 0.5, 0.99);
        let mut generator_adam = Adam::new(&member.generator, 0.0, 0.9);
        let batches = Batches::new(rows);
        let asked_steps = settings.epochs * rows.weights.len() / settings.batch;
        let steps = (asked_steps.clamp(FEWEST_STEPS, MOST_STEPS) as f64 * effort) as usize;
        for step in 0..steps {
            let batch = batches.draw(settings.batch, rng);
            // The rate falls to zero along half a cosine.
            let rate = settings.rate * (1.0 + (PI * step as f64 / steps as f64).cos()) / 2.0;
            let gradient = member.critic_gradient(settings, &batch, rng);
            critic_adam.step(&mut member.critic, &gradient, rate, settings.decay);
            if settings.adversarial > 0.0 && step % settings.critic_steps == 0 {
                let gradient = member.generator_gradient(settings, &batch, rng);
                generator_adam.step(&mut member.generator, &gradient, rate * GENERATOR_PACE, 0.0);
            }
        }
        member
    }

    fn critic_gradient(&self, settings: &Wgan, batch: &Rows, rng: &mut Rng) -> Network<f32> {
        let mut gradient = self.critic.zeros_like();
        // Uniform noise over a range this wide has the deviation `jitter`.
        let range = (settings.jitter * 12_f64.sqrt()) as f32;
        let jittered = batch.x.mapv(|x| x + range * (rng.r#gen::<f32>() - 0.5));
        losses::classification(&self.critic, jittered, batch.labels.view(), &mut gradient);
        if settings.adversarial > 0.0 {
            let fake = self.generate(batch.labels.view(), rng);
            let weight = settings.adversarial as f32;
            losses::wasserstein(&self.critic, batch.x.view(), fake.view(), weight, &mut gradient);
            let between = points_between(fake, &batch.x, rng);
            let penalty_weight = weight * settings.penalty as f32;
            losses::gradient_penalty(&self.critic, between, penalty_weight, &mut gradient);
        }
        gradient
    }

    fn generator_gradient(&self, settings: &Wgan, batch: &Rows, rng: &mut Rng) -> Network<f32> {
        let Self { critic, generator } = self;
        let mut gradient = generator.zeros_like();
        let labels = batch.labels.view();
        let input = with_noise(labels, settings.noise, rng);
        losses::class_means(generator, input.clone(), batch, &mut gradient);
        losses::generation(critic, generator, input, labels, GENERATOR_CLASS_WEIGHT, &mut gradient);
        gradient
    }
}

/// A random point on the line from each fake row to its real one.
fn points_between(mut fake: Array2<f32>, real: &Array2<f32>, rng: &mut Rng) -> Array2<f32> {
    for (mut fake_row, real_row) in fake.rows_mut().into_iter().zip(real.rows()) {
        let share: f32 = rng.r#gen();
        fake_row.zip_mut_with(&real_row, |from, to| *from += share * (to - *from));
    }
    fake
}
