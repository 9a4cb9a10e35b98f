//! The named pipelines, the baselines, and tuning from a file.
#![cfg(all(feature = "toml", feature = "linfa"))]

use evls::baselines::{Logistic, NaiveBayes};
use evls::core::{
    Apply, Batch, Classifier, Context, Features, FillMissing, Keep, MinMax, PipelineSpec,
    Preprocessor, Select, ZScore, check, ndarray::Array2,
};
use evls::gan::Wgan;
use evls::metaheur::{GaThreshold, GroupWeights, SwarmMlp};
use evls::pipelines::{NAMED, named, registry};
use evls::{Level, Pipeline, Targets, Training, Words};

fn numbers() -> Training<Features> {
    let x = Array2::from_shape_fn((40, 2), |(row, column)| {
        (row % 2 * 3) as f64 + ((row * (column + 2)) as f64).sin()
    });
    let targets = Targets::classes(["a", "absent", "c"], (0..40).map(|row| row % 2 * 2)).unwrap();
    Training::labelled(x.into(), targets).unwrap()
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
    let levels = Level::targets([[Level::Easy; 6], [Level::Difficult; 6]].concat()).unwrap();
    let data = Training::labelled(words, levels).unwrap();
    let new = Words::from_iter(["dog", "pusillanimous"]);
    let file = tempfile::NamedTempFile::new().unwrap();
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
        let (_, penalty) = fitted.tuned()[0];
        assert!(penalty < 3.0, "{optimizer}: {penalty}");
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

fn assert_takes_columns_by_name<O: Batch>(fitted: evls::Result<impl Apply<Features, O>>) {
    let fitted = fitted.unwrap();
    let x = numbers().rows().clone();
    let keys = |out: O| (0..out.len()).map(|row| out.row_key(row)).collect::<Vec<_>>();
    let swapped = x.columns(&[1, 0]).unwrap();
    assert_eq!(keys(fitted.apply(&swapped).unwrap()), keys(fitted.apply(&x).unwrap()));
    let renamed = Features::dense(["x0", "pay"].map(String::from), x.to_dense().into_owned());
    assert!(fitted.apply(&renamed.unwrap()).err().unwrap().to_string().contains("`x1`"));
}

#[test]
fn every_built_in_stage_takes_columns_by_name_even_alone() {
    let data = numbers();
    let cx = Context::default();
    assert_takes_columns_by_name(FillMissing::default().fit(&data, &cx));
    assert_takes_columns_by_name(ZScore {}.fit(&data, &cx));
    assert_takes_columns_by_name(MinMax::default().fit(&data, &cx));
    assert_takes_columns_by_name(Select::default().fit(&data, &cx));
    assert_takes_columns_by_name(Keep::group("x0").fit(&data, &cx));
    assert_takes_columns_by_name(GroupWeights::default().fit(&data, &cx));
    assert_takes_columns_by_name(Logistic::default().fit(&data, &cx));
    assert_takes_columns_by_name(NaiveBayes {}.fit(&data, &cx));
    assert_takes_columns_by_name(GaThreshold { budget: 200 }.fit(&data, &cx));
    assert_takes_columns_by_name(SwarmMlp { budget: 200, ..SwarmMlp::default() }.fit(&data, &cx));
    assert_takes_columns_by_name(Wgan { members: 2, ..Wgan::default() }.fit(&data, &cx));
}

#[test]
fn every_built_in_classifier_honours_row_weights_or_refuses_them() {
    // The rows are alike, so only the weights can choose between the classes.
    let x = Features::from(Array2::from_shape_fn((40, 1), |(row, _)| (row / 2 % 2) as f64));
    let targets = Targets::classes(["a", "b"], (0..40).map(|row| row % 2)).unwrap();
    let data = Training::labelled(x.clone(), targets).unwrap();
    for stage in ["logistic", "naive-bayes", "wgan", "swarm-mlp", "ga-threshold"] {
        let spec: PipelineSpec = format!("classifier = {{ stage = '{stage}' }}").parse().unwrap();
        for heavy in [0, 1] {
            let weights = (0..40).map(|row| if row % 2 == heavy { 20.0 } else { 1.0 }).collect();
            let weighted = data.clone().with_weights(weights).unwrap();
            match spec.builder(&registry()).unwrap().fit(&weighted) {
                Ok(fitted) => assert_eq!(
                    fitted.predict(&x).unwrap().labels(),
                    Some(vec![heavy; 40]),
                    "{stage}"
                ),
                Err(error) => assert!(error.to_string().contains("cannot weight rows"), "{error}"),
            }
        }
    }
}

#[test]
fn an_optimizer_is_used_or_refused() {
    let with_pso = |classifier: &str| {
        fit(&format!("classifier = {{ {classifier} }}\noptimizer = {{ stage = 'pso' }}"))
    };
    for idle in ["stage = 'logistic'", "stage = 'wgan', tuning_budget = 0, refining_budget = 0"] {
        let error = with_pso(idle).unwrap_err().to_string();
        assert!(error.contains("a use for the optimizer `pso`"), "{error}");
    }
    with_pso("stage = 'swarm-mlp', budget = 100").unwrap();
    with_pso("stage = 'wgan'").unwrap();
}
