//! The GAN on clouds whose true probabilities are known.

use std::sync::Arc;

use approx::assert_abs_diff_eq;
use evls_core::metrics::pearson;
use evls_core::ndarray::{Array2, Axis};
use evls_core::{Apply, Classifier, Context, Features, Targets, Training, check, seeded};
use evls_gan::Wgan;
use evls_metaheur::Jellyfish;
use rand::Rng;
use rand_distr::StandardNormal;

/// Unit normal clouds at x = -1 and x = 1. Every `period`th row is of the second.
fn clouds(rows: usize, period: usize) -> Training<Features> {
    let mut rng = seeded(1);
    let class = |row: usize| usize::from(row.is_multiple_of(period));
    let x = Array2::from_shape_fn((rows, 2), |(row, column)| {
        let centre = if column == 0 { 2.0 * class(row) as f64 - 1.0 } else { 0.0 };
        centre + rng.sample::<f64, _>(StandardNormal)
    });
    Training::labelled(x.into(), Targets::classes(["a", "b"], (0..rows).map(class)).unwrap())
        .unwrap()
}

fn small() -> Wgan {
    Wgan { hidden: vec![16], members: 2, tuning_budget: 6, refining_budget: 100, ..Wgan::default() }
}

fn tuning() -> Context {
    Context::default().with_optimizer(Arc::new(Jellyfish::default()))
}

fn chance_of_b(twin: &evls_gan::Twin, x: f64) -> f64 {
    twin.apply(&Array2::from(vec![[x, 0.0]]).into()).unwrap().scores()[0]
}

#[test]
fn it_keeps_the_contract() {
    check::classifier(&small(), &clouds(120, 2), &tuning()).unwrap();
    check::classifier(&Wgan { balance: true, ..small() }, &clouds(12, 3), &tuning()).unwrap();
}

#[test]
fn probabilities_are_close_to_the_true_ones() {
    let twin = small().fit(&clouds(4000, 2), &tuning()).unwrap();
    for x in [-1.5_f64, -0.5, 0.0, 0.5, 1.5] {
        let truth = 1.0 / (1.0 + (-2.0 * x).exp());
        assert_abs_diff_eq!(chance_of_b(&twin, x), truth, epsilon = 0.06);
    }
}

#[test]
fn the_twin_imitates_each_class_and_balances_them() {
    let data = clouds(3000, 5);
    let settings =
        Wgan { hidden: vec![64, 32], penalty: 1.0, epochs: 80, balance: true, ..small() };
    let twin = settings.fit(&data, &Context::default()).unwrap();
    for (class, centre) in [(0.0, -1.0), (1.0, 1.0)] {
        let samples = twin.sample(class, 1000, 7).unwrap().to_dense().into_owned();
        let means = samples.mean_axis(Axis(0)).unwrap();
        let deviations = samples.std_axis(Axis(0), 0.0);
        assert_abs_diff_eq!(means[0], centre, epsilon = 0.5);
        assert_abs_diff_eq!(deviations[1], 1.0, epsilon = 0.4);
    }
    // Unbalanced, it would be 0.2.
    assert_abs_diff_eq!(chance_of_b(&twin, 0.0), 0.5, epsilon = 0.12);
    let balanced = twin.balanced(&data, 7).unwrap();
    let rows_of_b: f64 = balanced.targets().unwrap().values().iter().sum();
    assert_eq!(balanced.len(), 4800);
    assert_eq!(rows_of_b, 2400.0);
    assert!(twin.sample(2.0, 1, 7).is_err());
}

#[test]
fn it_learns_scores_in_their_own_units() {
    let x = clouds(500, 2).rows().clone();
    let truth: Vec<f64> = x.to_dense().column(0).iter().map(|x| 50.0 + 10.0 * x).collect();
    let data = Training::labelled(x.clone(), Targets::scores(truth.clone()).unwrap()).unwrap();
    let predicted = Wgan { members: 2, ..Wgan::default() }
        .fit(&data, &Context::default())
        .unwrap()
        .apply(&x)
        .unwrap();
    assert!(pearson(&truth, predicted.scores()).unwrap().unwrap() > 0.95);
    let mean = predicted.scores().iter().sum::<f64>() / 500.0;
    assert_abs_diff_eq!(mean, 50.0, epsilon = 2.0);
}
