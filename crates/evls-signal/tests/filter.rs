//! The filter and the smoother against Stone Soup, filterpy, and 80-digit arithmetic.

use std::f64::consts::{PI, TAU};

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

#[track_caller]
fn assert_belief<const N: usize>(got: &CubatureFilter<N>, expected: &Value, step: usize) {
    let wanted =
        [get::<Vec<f64>>(&expected["mean"][step]), matrix::<N, N>(&expected["cov"][step]).concat()]
            .concat();
    let got = [&got.mean()[..], got.covariance().as_flattened()].concat();
    assert!(
        got.iter().zip(&wanted).all(|(a, b)| (a - b).abs() < 1e-8),
        "step {step}: {got:?} is not {wanted:?}"
    );
}

fn turn(&[px, vx, py, vy, w]: &[f64; 5]) -> [f64; 5] {
    let (sin, cos) = w.sin_cos();
    let (a, b) = (sin / w, (1.0 - cos) / w);
    [px + a * vx - b * vy, cos * vx - sin * vy, py + b * vx + a * vy, sin * vx + cos * vy, w]
}

#[test]
fn a_turning_target_with_no_allocation() {
    let case: Value = serde_json::from_str(include_str!("ckf_turn.json")).unwrap();
    let (q, r) = (Noise::new(matrix(&case["Q"])).unwrap(), Noise::new(matrix(&case["R"])).unwrap());
    let mut filter =
        CubatureFilter::new(get(&case["x0"]), Noise::new(matrix(&case["P0"])).unwrap()).unwrap();
    let (mut smoother, radar) =
        (Smoother::with_capacity(filter, 50), |x: &[f64; 5]| [x[0].hypot(x[2]), x[2].atan2(x[0])]);
    for (step, z) in get::<Vec<[f64; 2]>>(&case["z"]).iter().enumerate() {
        let allocations = allocation_counter::measure(|| {
            filter.predict(turn, &q).and(smoother.predict(turn, &q)).unwrap();
            smoother.filter().update(z, radar, &r).unwrap();
        });
        assert_eq!(allocations.count_total, 0);
        assert_belief(&filter, &case["predicted"], step);
        filter.update(z, radar, &r).unwrap();
        assert_belief(&filter, &case["filtered"], step);
    }
    smoother
        .smooth()
        .unwrap()
        .iter()
        .enumerate()
        .for_each(|(step, belief)| assert_belief(belief, &case["smoothed"], step));
}

#[test]
fn a_linear_model_gives_the_kalman_filter() {
    let file: Value = serde_json::from_str(include_str!("kalman_linear.json")).unwrap();
    let (q, r) = (
        Noise::<4>::new(matrix(&file["Q"])).unwrap(),
        Noise::<2>::new(matrix(&file["R"])).unwrap(),
    );
    for case in [&file["cases"]["complete"], &file["cases"]["gaps"]] {
        let mut smoother = Smoother::new(
            CubatureFilter::new(get(&file["x0"]), Noise::new(matrix(&file["P0"])).unwrap())
                .unwrap(),
        );
        for (step, z) in get::<Vec<Option<[f64; 2]>>>(&case["z"]).iter().enumerate() {
            smoother.predict(linear(&file["F"]), &q).unwrap();
            if let Some(z) = z {
                let likelihood = smoother.filter().update(z, linear(&file["H"]), &r).unwrap();
                assert!((likelihood - get::<f64>(&case["log_likelihood"][step])).abs() < 1e-8);
            }
            assert_belief(smoother.filter(), &case["filtered"], step);
        }
        smoother
            .smooth()
            .unwrap()
            .iter()
            .enumerate()
            .for_each(|(step, belief)| assert_belief(belief, &case["smoothed"], step));
    }
    for case in file["ill_conditioned"].as_array().unwrap() {
        let mut filter =
            CubatureFilter::new([0.0; 3], Noise::new(matrix(&case["P0"])).unwrap()).unwrap();
        filter
            .update(&[0.0; 2], linear(&case["H"]), &Noise::new(matrix(&case["R"])).unwrap())
            .unwrap();
        let wanted = matrix::<3, 3>(&case["posterior_cov"]).concat();
        let error = filter
            .covariance()
            .concat()
            .iter()
            .zip(wanted)
            .map(|(a, b)| (a - b).abs())
            .fold(0.0, f64::max);
        // At δ = 1e-9, rounding the model's output alone costs more than 1e-8, in the reference too.
        assert!(
            error < 1e-8_f64.max(2.0 * get::<f64>(&case["error_of_square_root_form"])),
            "{error} at {}",
            case["delta"]
        );
    }
}

#[test]
fn an_angle_is_tracked_across_its_cut() {
    let (unit, wrap) =
        (Noise::from_deviations([0.1]).unwrap(), |x: f64| (x + PI).rem_euclid(TAU) - PI);
    let mut filter = CubatureFilter::new([PI - 0.05], unit).unwrap();
    filter.update_with(&[-PI + 0.05], |x| x.map(wrap), &unit, |a, b| [wrap(a[0] - b[0])]).unwrap();
    assert!((filter.mean()[0] - PI).abs() < 1e-12);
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
    let [unit, none] = [1.0, 0.0].map(|deviation| Noise::from_deviations([deviation]).unwrap());
    let start = CubatureFilter::new([0.0], unit).unwrap();
    let mut filter = start;
    assert!(
        filter.update(&[f64::NAN], |&x| x, &unit).is_err()
            && filter.update(&[f64::INFINITY], |&x| x, &unit).is_err()
    );
    assert!(
        filter.predict(|x| x.map(f64::ln), &unit).is_err()
            && filter.update(&[1.0], |_| [0.0], &none).is_err()
    );
    assert_eq!(filter, start);
}
