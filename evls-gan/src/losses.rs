//! The GAN's losses. Each adds its gradient, times `weight`, to a running sum, and gives its value.
//!
//! Output 0 of the critic is its Wasserstein score, and the rest are class logits.

use evls_core::ndarray::linalg::general_mat_mul;
use evls_core::ndarray::{Array2, ArrayView2, Axis, NdFloat, concatenate, s};
use evls_core::nn::{Network, Pass, float, softmax};

use crate::rows::Rows;

/// The mean cross-entropy of a pass against soft `labels`, and its slope at the output.
fn cross_entropy<F: NdFloat>(pass: &Pass<F>, labels: ArrayView2<F>, weight: F) -> (F, Array2<F>) {
    let rows: F = float(labels.nrows() as f64);
    let probabilities = softmax(pass.output().slice(s![.., 1..]).to_owned());
    let mut total = F::zero();
    for (&p, &label) in probabilities.iter().zip(labels) {
        if label > F::zero() {
            total -= label * p.max(F::min_positive_value()).ln();
        }
    }
    let loss = total / rows;
    let mut slope = Array2::zeros(pass.output().raw_dim());
    slope.slice_mut(s![.., 1..]).assign(&((probabilities - labels) * (weight / rows)));
    (loss, slope)
}

/// The cross-entropy of the class head on `x`.
pub fn classification<F: NdFloat>(
    critic: &Network<F>,
    x: Array2<F>,
    labels: ArrayView2<F>,
    gradient: &mut Network<F>,
) -> F {
    let pass = critic.forward(x);
    let (loss, slope) = cross_entropy(&pass, labels, F::one());
    critic.backward(&pass, slope, Some(gradient));
    loss
}

/// The mean score of `fake` rows less that of `real` ones.
pub fn wasserstein<F: NdFloat>(
    critic: &Network<F>,
    real: ArrayView2<F>,
    fake: ArrayView2<F>,
    weight: F,
    gradient: &mut Network<F>,
) -> F {
    let share: F = float((real.nrows() as f64).recip());
    let pass = critic.forward(concatenate![Axis(0), real, fake]);
    let mut slope = Array2::zeros(pass.output().raw_dim());
    slope.slice_mut(s![..real.nrows(), 0]).fill(-share);
    slope.slice_mut(s![real.nrows().., 0]).fill(share);
    let loss = slope.column(0).dot(&pass.output().column(0));
    critic.backward(&pass, slope * weight, Some(gradient));
    loss
}

/// The mean of (|∇ score| − 1)² at the `between` rows.
///
/// A leaky ReLU has no second derivative, so the gradient of this gradient has a closed form: one
/// pass backward for ∇ score, and one forward, without biases, for the penalty's slope.
pub fn gradient_penalty<F: NdFloat>(
    critic: &Network<F>,
    between: Array2<F>,
    weight: F,
    gradient: &mut Network<F>,
) -> F {
    let rows: F = float(between.nrows() as f64);
    let pass = critic.forward(between);
    let mut score = Array2::zeros(pass.output().raw_dim());
    score.column_mut(0).fill(F::one());
    let slopes = critic.backward(&pass, score, None);

    // `carried` starts as ∇ score, and each row becomes the penalty's slope with respect to that.
    let mut carried = critic.input_slope(&slopes);
    let mut loss = F::zero();
    for mut row in carried.rows_mut() {
        let norm = row.dot(&row).sqrt();
        loss += (norm - F::one()).powi(2) / rows;
        if norm > F::zero() {
            row *= (weight + weight) / rows * (F::one() - norm.recip());
        }
    }

    // Carry that slope forward, and add to the gradient of each layer on the way.
    for (at, (slope, sum)) in slopes.iter().zip(&mut gradient.layers).enumerate() {
        if at > 0 {
            carried = carried.dot(&critic.layers[at - 1].weights.t());
            pass.scale_by_slopes(at, &mut carried);
        }
        general_mat_mul(F::one(), &slope.t(), &carried, F::one(), &mut sum.weights);
    }
    loss
}

/// The generator's loss: `class_weight` times the cross-entropy of its rows, less their mean score.
pub fn generation<F: NdFloat>(
    critic: &Network<F>,
    generator: &Network<F>,
    noise_and_labels: Array2<F>,
    labels: ArrayView2<F>,
    class_weight: F,
    gradient: &mut Network<F>,
) -> F {
    let share: F = float((labels.nrows() as f64).recip());
    let made = generator.forward(noise_and_labels);
    let judged = critic.forward(made.output().clone());
    let (class_loss, mut slope) = cross_entropy(&judged, labels, class_weight);
    slope.column_mut(0).fill(-share);
    let at_rows = critic.input_slope(&critic.backward(&judged, slope, None));
    generator.backward(&made, at_rows, Some(gradient));
    class_weight * class_loss - judged.output().column(0).sum() * share
}

/// Draws the mean of each class's generated rows to that of its `real` ones. The critic's score
/// never sees a label, so it cannot ask for this.
pub fn class_means(
    generator: &Network<f32>,
    noise_and_labels: Array2<f32>,
    real: &Rows,
    gradient: &mut Network<f32>,
) {
    let made = generator.forward(noise_and_labels);
    // A row moves by the gap of the others of its class. Its own gap would shrink the spread.
    let mut alike = real.labels.dot(&real.labels.t());
    alike.diag_mut().fill(0.0);
    let others = alike.sum_axis(Axis(1)).insert_axis(Axis(1)).mapv(|count| count.max(1.0));
    let slope = alike.dot(&(made.output() - &real.x)) / others / alike.nrows() as f32;
    generator.backward(&made, slope, Some(gradient));
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use evls_core::ndarray::Array1;
    use evls_core::nn::Layer;
    use serde_json::{Value, from_value};

    use super::*;

    fn matrix(value: &Value) -> Array2<f64> {
        let rows: Vec<Vec<f64>> = from_value(value.clone()).unwrap();
        Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
    }

    fn network(value: &Value) -> Network<f64> {
        let layer = |layer: &Value| Layer {
            weights: matrix(&layer["W"]),
            biases: Array1::from_vec(from_value(layer["b"].clone()).unwrap()),
        };
        Network { layers: value.as_array().unwrap().iter().map(layer).collect() }
    }

    fn parameters(network: &Network<f64>) -> Vec<f64> {
        network
            .layers
            .iter()
            .flat_map(|layer| layer.weights.iter().chain(&layer.biases))
            .copied()
            .collect()
    }

    fn assert_term(expected: &Value, term: impl FnOnce(&mut Network<f64>) -> f64) {
        let wanted = network(&expected["grad"]);
        let mut gradient = wanted.zeros_like();
        let loss = term(&mut gradient);
        assert_abs_diff_eq!(loss, expected["loss"].as_f64().unwrap(), epsilon = 1e-11);
        assert_abs_diff_eq!(parameters(&gradient)[..], parameters(&wanted)[..], epsilon = 1e-11);
    }

    #[test]
    fn losses_and_gradients_match_jax() {
        let case: Value = serde_json::from_str(include_str!("../tests/wgan_gp.json")).unwrap();
        let critic = network(&case["critic"]);
        let generator = network(&case["generator"]);
        let real = matrix(&case["real"]);
        let fake = matrix(&case["fake"]);
        let between = matrix(&case["x_hat"]);
        let noise = matrix(&case["z"]);
        let labels =
            Array2::from_shape_fn((5, 3), |(row, class)| f64::from(case["y"][row] == class));
        let terms = &case["critic_terms"];
        let distance = |sum: &mut _| wasserstein(&critic, real.view(), fake.view(), 1.0, sum);
        let penalty = |sum: &mut _| 10.0 * gradient_penalty(&critic, between.clone(), 10.0, sum);
        let classes =
            |x: &Array2<f64>, sum: &mut _| classification(&critic, x.clone(), labels.view(), sum);
        assert_term(&terms["wasserstein"], distance);
        assert_term(&terms["penalty"], penalty);
        assert_term(&terms["ce_real"], |sum| classes(&real, sum));
        assert_term(&terms["ce_fake"], |sum| classes(&fake, sum));
        assert_term(&terms["total"], |sum| distance(sum) + penalty(sum) + classes(&real, sum));
        let input = concatenate![Axis(1), noise, labels];
        assert_term(&case["generator_term"], |sum| {
            generation(&critic, &generator, input, labels.view(), 1.0, sum)
        });
    }
}
