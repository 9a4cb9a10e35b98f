//! Scalers and metrics against values from scikit-learn.

use evls_core::metrics::{ClassCounts, Confusion, Roc, log_loss};
use evls_core::ndarray::Array2;
use evls_core::{Apply, Context, Features, MinMax, Preprocessor, Scaling, Training, ZScore};
use serde::de::DeserializeOwned;
use serde_json::Value;

fn get<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn matrix(value: &Value) -> Array2<f64> {
    let rows: Vec<Vec<f64>> = get(value);
    Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
}

#[track_caller]
fn assert_close(got: Option<f64>, expected: &Value) {
    let close = got.zip(expected.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-12);
    assert!(close || got.is_none() && expected.is_null(), "{got:?} is not {expected}");
}

#[test]
fn scalers() {
    let file: Value = serde_json::from_str(include_str!("scalers.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let data = Training::new(Features::from(matrix(&case["x"])));
        let compare = |scaling: Scaling, expected: &Value| {
            for (input, output) in [("x", "out"), ("x_new", "out_new")] {
                let got = scaling.apply(&matrix(&case[input]).into()).unwrap();
                for ((_, column), error) in
                    (&got.to_dense() - &matrix(&expected[output])).indexed_iter()
                {
                    // Column 3 has an offset of 1e9, which costs both sides some digits.
                    assert!(
                        error.abs() < if column == 3 { 1e-6 } else { 1e-12 },
                        "{column}: {error}"
                    );
                }
            }
        };
        compare(ZScore {}.fit(&data, &Context::default()).unwrap(), &case["standard"]);
        for variant in case["minmax"].as_array().unwrap() {
            let range = get::<Option<_>>(&variant["params"]["feature_range"]).unwrap_or((0.0, 1.0));
            let settings = MinMax { range, clip: variant["params"]["clip"] == true };
            compare(settings.fit(&data, &Context::default()).unwrap(), variant);
        }
    }
}

fn metrics() -> Value {
    serde_json::from_str(include_str!("metrics.json")).unwrap()
}

#[test]
fn roc_curves() {
    for case in metrics()["binary"].as_array().unwrap() {
        let positive: Vec<bool> = get::<Vec<u8>>(&case["y"]).iter().map(|&y| y == 1).collect();
        let roc = Roc::new(&positive, &get::<Vec<f64>>(&case["score"])).unwrap();
        assert_close(roc.as_ref().map(Roc::auc), &case["roc_auc"]);
        let Some(roc) = roc else { continue };
        assert_eq!(roc.points().len(), case["fpr"].as_array().unwrap().len());
        for (at, point) in roc.points().iter().enumerate() {
            assert_close(Some(point.false_positive_rate), &case["fpr"][at]);
            assert_close(Some(point.true_positive_rate), &case["tpr"][at]);
        }
    }
}

#[test]
fn class_measures() {
    for case in metrics()["multiclass"].as_array().unwrap() {
        let (truth, said): (Vec<usize>, Vec<usize>) = (get(&case["y"]), get(&case["pred"]));
        let confusion = Confusion::new(&truth, &said, 3).unwrap();
        assert_eq!(confusion.counts().mapv(|count| count as f64), matrix(&case["confusion"]));
        assert_close(Some(confusion.accuracy()), &case["accuracy"]);
        assert_close(Some(confusion.macro_f1()), &case["macro_seen_labels"]["f1"]);
        assert_close(
            Some(confusion.macro_mean(ClassCounts::precision)),
            &case["macro_seen_labels"]["precision"],
        );
        assert_close(confusion.quadratic_kappa(), &case["quadratic_kappa"]);
        for (at, class) in confusion.classes().iter().enumerate() {
            assert_close(Some(class.precision()), &case["per_class"]["precision"][at]);
            assert_close(Some(class.sensitivity()), &case["per_class"]["recall"][at]);
            assert_close(Some(class.f1()), &case["per_class"]["f1"][at]);
            if !case["specificity"][at].is_null() {
                assert_close(Some(class.specificity()), &case["specificity"][at]);
            }
        }
    }
}

#[test]
fn probability_measures() {
    for name in ["probabilities", "probabilities_absent_class"] {
        let case = &metrics()[name];
        let (truth, p): (Vec<usize>, _) = (get(&case["y"]), matrix(&case["p"]));
        assert_close(log_loss(&truth, p.view()).ok(), &case["log_loss"]);
        for (at, roc) in Roc::per_class(&truth, p.view()).unwrap().iter().enumerate() {
            assert_close(roc.as_ref().map(Roc::auc), &case["auc_per_class"][at]);
        }
    }
}
