//! The named pipelines, the baselines, and tuning from a file.
#![cfg(all(feature = "toml", feature = "linfa"))]

use evls::baselines::{Logistic, NaiveBayes};
use evls::core::{Context, Features, PipelineSpec, check, ndarray::Array2};
use evls::pipelines::{NAMED, named, registry};
use evls::{Level, Pipeline, Targets, Training, Words};

fn numbers() -> Training<Features> {
    let x = Array2::from_shape_fn((40, 2), |(row, column)| {
        (row % 2 * 3) as f64 + ((row * (column + 2)) as f64).sin()
    });
    Training::labelled(
        x.into(),
        Targets::classes(["a", "absent", "c"], (0..40).map(|row| row % 2 * 2)).unwrap(),
    )
    .unwrap()
}

fn fit(text: &str) -> evls::Result<Pipeline> {
    text.parse::<PipelineSpec>()?.builder(&registry())?.fit(&numbers())
}

#[test]
fn every_named_pipeline_learns_and_reloads() {
    let words = Words::from_iter(
        "cat house water school book day wan obfuscate querulous perfidy torpid lachrymose"
            .split(' '),
    );
    let data = Training::labelled(
        words,
        Level::targets([[Level::Easy; 6], [Level::Difficult; 6]].concat()).unwrap(),
    )
    .unwrap();
    let (new, file) =
        (Words::from_iter(["dog", "pusillanimous"]), tempfile::NamedTempFile::new().unwrap());
    for (name, _) in NAMED {
        let builder = named(name).unwrap().builder(&registry()).unwrap().resource(evls::english());
        builder.fit(&data).unwrap().save(file.path()).unwrap();
        let predicted = Pipeline::load(file.path(), &registry()).unwrap().predict(&new).unwrap();
        assert!(predicted.scores()[0] < predicted.scores()[1], "{name}");
    }
}

#[test]
fn the_baselines_keep_the_contract_and_the_order_of_classes() {
    check::classifier(&Logistic::default(), &numbers(), &Context::default()).unwrap();
    check::classifier(&NaiveBayes::default(), &numbers(), &Context::default()).unwrap();
    for stage in ["logistic", "naive-bayes"] {
        let fitted = fit(&format!("classifier = {{ stage = '{stage}' }}")).unwrap();
        assert_eq!(
            fitted.predict(numbers().rows()).unwrap().labels(),
            numbers().targets().unwrap().labels()
        );
    }
}

#[test]
fn a_file_can_ask_for_tuning() {
    let tuned = |optimizer: &str, setting: &str| {
        fit(&format!(
            "classifier = {{ stage = 'logistic' }}\n[tune]\noptimizer = {{ stage = '{optimizer}' }}\nsettings = [{{ {setting} }}]"
        ))
    };
    for optimizer in ["jellyfish", "pso", "ga", "cmaes"] {
        // The classes do not overlap, so a light penalty is best.
        let fitted = tuned(optimizer, "name = 'logistic.penalty', log = [0.1, 1000]").unwrap();
        assert!(fitted.tuned()[0].1 < 3.0, "{optimizer}: {:?}", fitted.tuned());
    }
    for (setting, fault) in [
        ("name = 'logistic.penality', log = [0.1, 1]", "penality"),
        ("name = 'wgan.decay', log = [0.1, 1]", "no such stage"),
        ("name = 'logistic.steps', integer = [9, 1]", "not a range"),
    ] {
        let error = tuned("pso", setting).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
