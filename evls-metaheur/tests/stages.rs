//! The stages that optimizers fit, on a rule that is known.

use std::sync::Arc;

use evls_core::metrics::{Confusion, pearson};
use evls_core::ndarray::Array2;
use evls_core::*;
use evls_metaheur::{CmaEs, Ga, GaThreshold, GroupWeights, Jellyfish, Pso, SwarmMlp};
use rand::Rng as _;

/// The first two columns decide the rule's value, and the last two are noise.
fn data(seed: u64, targets_from: impl Fn(&[f64]) -> Result<Targets>) -> Training<Features> {
    let mut rng = seeded(seed);
    let x = Array2::from_shape_simple_fn((300, 4), || rng.gen_range(-1.5..1.5));
    let sums: Vec<f64> = x.rows().into_iter().map(|row| row[0] - 0.5 * row[1]).collect();
    let names = ["rule.a", "rule.b", "noise.a", "noise.b"].map(String::from);
    Training::labelled(Features::dense(names, x).unwrap(), targets_from(&sums).unwrap()).unwrap()
}

fn with_classes(seed: u64) -> Training<Features> {
    let class = |&sum: &f64| [-0.5, 0.7].into_iter().filter(|&threshold| sum > threshold).count();
    data(seed, |sums| Targets::classes(["a", "b", "c"], sums.iter().map(class)))
}

fn with_scores(seed: u64) -> Training<Features> {
    data(seed, |sums| Targets::scores(sums.iter().map(|sum| 40.0 + 9.0 * sum)))
}

fn accuracy(stage: impl Classifier<In = Features>, cx: &Context) -> f64 {
    let fitted = stage.fit(&with_classes(1), cx).unwrap();
    let test = with_classes(2);
    let said = fitted.apply(test.rows()).unwrap().labels().unwrap();
    Confusion::new(&test.targets().unwrap().labels().unwrap(), &said, 3).unwrap().accuracy()
}

#[test]
fn they_keep_the_contract() {
    let cx = Context::default();
    for data in [with_classes(1), with_scores(1)] {
        let mlp = SwarmMlp { budget: 200, ..SwarmMlp::default() };
        check::classifier(&mlp, &data, &cx).unwrap();
        let weights = GroupWeights { budget: 100, ..GroupWeights::default() };
        check::preprocessor(&weights, &data, &cx).unwrap();
        check::preprocessor(&Select::default(), &data, &cx).unwrap();
    }
    check::classifier(&GaThreshold { budget: 200 }, &with_classes(1), &cx).unwrap();
    let error = GaThreshold::default().fit(&with_scores(1), &cx).unwrap_err();
    assert!(error.to_string().contains("needs classes"));
}

#[test]
fn any_optimizer_trains_both_classifiers() {
    let optimizers: [Arc<dyn Optimizer>; 4] = [
        Arc::new(Pso::default()),
        Arc::new(Jellyfish::default()),
        Arc::new(Ga::default()),
        Arc::new(CmaEs::default()),
    ];
    for optimizer in optimizers {
        let cx = Context::default().with_optimizer(optimizer);
        assert!(accuracy(SwarmMlp { budget: 5000, ..SwarmMlp::default() }, &cx) > 0.85, "{cx:?}");
        assert!(accuracy(GaThreshold { budget: 5000 }, &cx) > 0.9, "{cx:?}");
    }
}

#[test]
fn the_mlp_learns_scores() {
    let fitted = SwarmMlp::default().fit(&with_scores(1), &Context::default()).unwrap();
    let test = with_scores(2);
    let truth = test.targets().unwrap().values();
    let said = fitted.apply(test.rows()).unwrap();
    assert!(pearson(truth, said.scores()).unwrap().unwrap() > 0.98);
    assert!(metrics::rmse(truth, said.scores()).unwrap() < 2.0);
}

#[test]
fn both_filters_drop_the_noise() {
    let data = with_scores(1);
    let cx = Context::default();
    let selected = Select::default().fit(&data, &cx).unwrap().apply(data.rows()).unwrap();
    let weighted = GroupWeights::default().fit(&data, &cx).unwrap().apply(data.rows()).unwrap();
    assert_eq!(&selected.names()[..], ["rule.a", "rule.b"]);
    assert_eq!(weighted, selected);
}
