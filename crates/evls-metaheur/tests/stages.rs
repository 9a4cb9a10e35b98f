//! The stages that optimizers fit, on a rule that is known.

use std::sync::Arc;

use evls_core::metrics::{Confusion, pearson};
use evls_core::ndarray::Array2;
use evls_core::*;
use evls_metaheur::{CmaEs, Ga, GaThreshold, GroupWeights, Jellyfish, Pso, SwarmMlp};
use rand::Rng as _;

/// The first two columns decide the target, and the last two are noise.
fn data(seed: u64, classes: bool) -> Training<Features> {
    let mut rng = seeded(seed);
    let x = Array2::from_shape_simple_fn((300, 4), || rng.gen_range(-1.5..1.5));
    let sums = x.rows().into_iter().map(|row| row[0] - 0.5 * row[1]);
    let targets = match classes {
        true => Targets::classes(
            ["a", "b", "c"],
            sums.map(|sum| usize::from(sum > -0.5) + usize::from(sum > 0.7)),
        ),
        false => Targets::scores(sums.map(|sum| 40.0 + 9.0 * sum)),
    };
    let names = ["rule.a", "rule.b", "noise.a", "noise.b"].map(String::from);
    Training::labelled(Features::dense(names, x).unwrap(), targets.unwrap()).unwrap()
}

fn accuracy(stage: impl Classifier<In = Features>, cx: &Context) -> f64 {
    let (fitted, test) = (stage.fit(&data(1, true), cx).unwrap(), data(2, true));
    let said = fitted.apply(test.rows()).unwrap().labels().unwrap();
    Confusion::new(&test.targets().unwrap().labels().unwrap(), &said, 3).unwrap().accuracy()
}

#[test]
fn they_keep_the_contract() {
    let cx = Context::default();
    for classes in [true, false] {
        check::classifier(&SwarmMlp { budget: 200, ..SwarmMlp::default() }, &data(1, classes), &cx)
            .unwrap();
        check::preprocessor(
            &GroupWeights { budget: 100, ..GroupWeights::default() },
            &data(1, classes),
            &cx,
        )
        .unwrap();
        check::preprocessor(&Select::default(), &data(1, classes), &cx).unwrap();
    }
    check::classifier(&GaThreshold { budget: 200 }, &data(1, true), &cx).unwrap();
    assert!(
        GaThreshold::default()
            .fit(&data(1, false), &cx)
            .unwrap_err()
            .to_string()
            .contains("needs classes")
    );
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
    let (fitted, test) =
        (SwarmMlp::default().fit(&data(1, false), &Context::default()).unwrap(), data(2, false));
    let (truth, said) = (test.targets().unwrap().values(), fitted.apply(test.rows()).unwrap());
    assert!(
        pearson(truth, said.scores()).unwrap().unwrap() > 0.98
            && metrics::rmse(truth, said.scores()).unwrap() < 2.0
    );
}

#[test]
fn both_filters_drop_the_noise() {
    let (data, cx) = (data(1, false), Context::default());
    let selected = Select::default().fit(&data, &cx).unwrap().apply(data.rows()).unwrap();
    let weighted = GroupWeights::default().fit(&data, &cx).unwrap().apply(data.rows()).unwrap();
    assert_eq!(&selected.names()[..], ["rule.a", "rule.b"]);
    assert_eq!(weighted, selected);
}
