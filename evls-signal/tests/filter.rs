//! The filter and the smoother against Stone Soup, filterpy, and 80-digit arithmetic.

use std::f64::consts::{PI, TAU};

use approx::assert_abs_diff_eq;
use evls_signal::{CubatureFilter, Noise, Smoother};
use serde::de::DeserializeOwned;
use serde_json::Value;

fn get<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn matrix<const R: usize, const C: usize>(value: &Value) -> [[f64; C]; R] {
    std::array::from_fn(|row| std::array::from_fn(|column| get(&value[row][column])))
}

fn linear<const R: usize, const C: usize>(value: &Value) -> impl Fn(&[f64; C]) -> [f64; R] + Copy {
    let rows = matrix::<R, C>(value);
    move |x| rows.map(|row| row.iter().zip(x).map(|(a, b)| a * b).sum())
}

fn noise<const N: usize>(covariance: &Value) -> Noise<N> {
    Noise::new(matrix(covariance)).unwrap()
}

#[track_caller]
fn assert_belief<const N: usize>(got: &CubatureFilter<N>, expected: &Value, step: usize) {
    let mean: Vec<f64> = get(&expected["mean"][step]);
    let covariance = matrix::<N, N>(&expected["cov"][step]);
    assert_abs_diff_eq!(got.mean()[..], mean[..], epsilon = 1e-8);
    assert_abs_diff_eq!(got.covariance().as_flattened(), covariance.as_flattened(), epsilon = 1e-8);
}

#[track_caller]
fn assert_smoothed<const N: usize>(smoother: &Smoother<N>, expected: &Value) {
    for (step, belief) in smoother.smooth().unwrap().iter().enumerate() {
        assert_belief(belief, expected, step);
    }
}

/// One step of a target with a place, a velocity, and a steady rate of turn `w`.
fn turn(&[px, vx, py, vy, w]: &[f64; 5]) -> [f64; 5] {
    let (sin, cos) = w.sin_cos();
    let a = sin / w;
    let b = (1.0 - cos) / w;
    [px + a * vx - b * vy, cos * vx - sin * vy, py + b * vx + a * vy, sin * vx + cos * vy, w]
}

/// The target's range and bearing.
fn radar(&[px, _, py, _, _]: &[f64; 5]) -> [f64; 2] {
    [px.hypot(py), py.atan2(px)]
}

#[test]
fn a_turning_target_with_no_allocation() {
    let case: Value = serde_json::from_str(include_str!("ckf_turn.json")).unwrap();
    let drift = noise(&case["Q"]);
    let error = noise(&case["R"]);
    let mut filter = CubatureFilter::new(get(&case["x0"]), noise(&case["P0"])).unwrap();
    let mut smoother = Smoother::with_capacity(filter, 50);
    for (step, measured) in get::<Vec<[f64; 2]>>(&case["z"]).iter().enumerate() {
        let allocations = allocation_counter::measure(|| {
            filter.predict(turn, &drift).unwrap();
            smoother.predict(turn, &drift).unwrap();
            smoother.filter().update(measured, radar, &error).unwrap();
        });
        assert_eq!(allocations.count_total, 0);
        assert_belief(&filter, &case["predicted"], step);
        filter.update(measured, radar, &error).unwrap();
        assert_belief(&filter, &case["filtered"], step);
    }
    assert_smoothed(&smoother, &case["smoothed"]);
}

#[test]
fn a_linear_model_gives_the_kalman_filter() {
    let file: Value = serde_json::from_str(include_str!("kalman_linear.json")).unwrap();
    let drift = noise::<4>(&file["Q"]);
    let error = noise::<2>(&file["R"]);
    for case in [&file["cases"]["complete"], &file["cases"]["gaps"]] {
        let start = CubatureFilter::new(get(&file["x0"]), noise(&file["P0"])).unwrap();
        let mut smoother = Smoother::new(start);
        for (step, measured) in get::<Vec<Option<[f64; 2]>>>(&case["z"]).iter().enumerate() {
            smoother.predict(linear(&file["F"]), &drift).unwrap();
            if let Some(measured) = measured {
                let likelihood =
                    smoother.filter().update(measured, linear(&file["H"]), &error).unwrap();
                let wanted: f64 = get(&case["log_likelihood"][step]);
                assert_abs_diff_eq!(likelihood, wanted, epsilon = 1e-8);
            }
            assert_belief(smoother.filter(), &case["filtered"], step);
        }
        assert_smoothed(&smoother, &case["smoothed"]);
    }
}

#[test]
fn an_ill_conditioned_update_stays_accurate() {
    let file: Value = serde_json::from_str(include_str!("kalman_linear.json")).unwrap();
    for case in file["ill_conditioned"].as_array().unwrap() {
        let mut filter = CubatureFilter::new([0.0; 3], noise(&case["P0"])).unwrap();
        filter.update(&[0.0; 2], linear(&case["H"]), &noise(&case["R"])).unwrap();
        let got = filter.covariance().concat();
        let wanted = matrix::<3, 3>(&case["posterior_cov"]).concat();
        // At δ = 1e-9, rounding the model's output alone costs more than 1e-8, in the reference too.
        let tolerance = 1e-8_f64.max(2.0 * get::<f64>(&case["error_of_square_root_form"]));
        assert_abs_diff_eq!(got[..], wanted[..], epsilon = tolerance);
    }
}

#[test]
fn an_angle_is_tracked_across_its_cut() {
    let noise = Noise::from_deviations([0.1]).unwrap();
    let wrap = |x: f64| (x + PI).rem_euclid(TAU) - PI;
    let mut filter = CubatureFilter::new([PI - 0.05], noise).unwrap();
    filter.update_with(&[-PI + 0.05], |x| x.map(wrap), &noise, |a, b| [wrap(a[0] - b[0])]).unwrap();
    assert_abs_diff_eq!(filter.mean()[0], PI, epsilon = 1e-12);
}

#[test]
fn bad_numbers_are_errors_and_change_nothing() {
    for covariance in [
        [[1.0, 2.0], [2.0, 1.0]],
        [[1.0, 0.5], [0.0, 1.0]],
        [[f64::NAN, 0.0], [0.0, 1.0]],
        [[0.0; 2]; 2],
    ] {
        assert!(Noise::new(covariance).unwrap_err().to_string().contains("positive definite"));
    }
    let unit = Noise::from_deviations([1.0]).unwrap();
    let none = Noise::from_deviations([0.0]).unwrap();
    let start = CubatureFilter::new([0.0], unit).unwrap();
    let mut filter = start;
    assert!(filter.update(&[f64::NAN], |&x| x, &unit).is_err());
    assert!(filter.update(&[f64::INFINITY], |&x| x, &unit).is_err());
    assert!(filter.predict(|x| x.map(f64::ln), &unit).is_err());
    assert!(filter.update(&[1.0], |_| [0.0], &none).is_err());
    assert_eq!(filter, start);
}
