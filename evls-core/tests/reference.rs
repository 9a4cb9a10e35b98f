//! Scalers and metrics against values from scikit-learn.

use approx::assert_abs_diff_eq;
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

/// Compares a measure with its reference, which is null where the measure is undefined.
#[track_caller]
fn assert_measure(got: Option<f64>, expected: &Value) {
    match got {
        Some(got) => assert_abs_diff_eq!(got, get::<f64>(expected), epsilon = 1e-12),
        None => assert!(expected.is_null(), "None is not {expected}"),
    }
}

/// Compares what `scaling` makes of the case's training rows, and of its new rows.
fn assert_scales(scaling: Scaling, case: &Value, expected: &Value) {
    for (input, output) in [("x", "out"), ("x_new", "out_new")] {
        let got = scaling.apply(&matrix(&case[input]).into()).unwrap();
        let got = got.to_dense();
        let expected = matrix(&expected[output]);
        assert_eq!(got.dim(), expected.dim());
        for ((row, column), &value) in got.indexed_iter() {
            // Column 3 has an offset of 1e9, which costs both sides some digits.
            let tolerance = if column == 3 { 1e-6 } else { 1e-12 };
            assert_abs_diff_eq!(value, expected[[row, column]], epsilon = tolerance);
        }
    }
}

#[test]
fn scalers() {
    let file: Value = serde_json::from_str(include_str!("scalers.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let data = Training::new(Features::from(matrix(&case["x"])));
        let scaling = ZScore {}.fit(&data, &Context::default()).unwrap();
        assert_scales(scaling, case, &case["standard"]);
        for variant in case["minmax"].as_array().unwrap() {
            let range = get::<Option<_>>(&variant["params"]["feature_range"]).unwrap_or((0.0, 1.0));
            let settings = MinMax { range, clip: variant["params"]["clip"] == true };
            assert_scales(settings.fit(&data, &Context::default()).unwrap(), case, variant);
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
        assert_measure(roc.as_ref().map(Roc::auc), &case["roc_auc"]);
        let Some(roc) = roc else { continue };
        assert_eq!(roc.points().len(), case["fpr"].as_array().unwrap().len());
        for (at, point) in roc.points().iter().enumerate() {
            assert_measure(Some(point.false_positive_rate), &case["fpr"][at]);
            assert_measure(Some(point.true_positive_rate), &case["tpr"][at]);
        }
    }
}

#[test]
fn class_measures() {
    for case in metrics()["multiclass"].as_array().unwrap() {
        let truth: Vec<usize> = get(&case["y"]);
        let said: Vec<usize> = get(&case["pred"]);
        let confusion = Confusion::new(&truth, &said, 3).unwrap();
        assert_eq!(confusion.counts().mapv(|count| count as f64), matrix(&case["confusion"]));
        assert_measure(Some(confusion.accuracy()), &case["accuracy"]);
        assert_measure(Some(confusion.macro_f1()), &case["macro_seen_labels"]["f1"]);
        assert_measure(
            Some(confusion.macro_mean(ClassCounts::precision)),
            &case["macro_seen_labels"]["precision"],
        );
        assert_measure(confusion.quadratic_kappa(), &case["quadratic_kappa"]);
        for (at, class) in confusion.classes().iter().enumerate() {
            assert_measure(Some(class.precision()), &case["per_class"]["precision"][at]);
            assert_measure(Some(class.sensitivity()), &case["per_class"]["recall"][at]);
            assert_measure(Some(class.f1()), &case["per_class"]["f1"][at]);
            if !case["specificity"][at].is_null() {
                assert_measure(Some(class.specificity()), &case["specificity"][at]);
            }
        }
    }
}

#[test]
fn probability_measures() {
    for name in ["probabilities", "probabilities_absent_class"] {
        let case = &metrics()[name];
        let truth: Vec<usize> = get(&case["y"]);
        let probabilities = matrix(&case["p"]);
        assert_measure(log_loss(&truth, probabilities.view()).ok(), &case["log_loss"]);
        for (at, roc) in Roc::per_class(&truth, probabilities.view()).unwrap().iter().enumerate() {
            assert_measure(roc.as_ref().map(Roc::auc), &case["auc_per_class"][at]);
        }
    }
}
