//! The transforms against SciPy and ssqueezepy, and on modes that are known.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use approx::assert_abs_diff_eq;
use evls_core::{Context, Signals, Training, check, seeded};
use evls_signal::{Complex, Cwt, Plmsst, Sckf, Segments, SeriesKind, Spectrum, Stft, Transform};
use rand::Rng;
use serde_json::Value;

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn assert_matches(got: &Spectrum<f64>, expected: &Value) {
    let frames = numbers(&expected["re"][0]).len();
    let bins = expected["re"].as_array().unwrap().len();
    assert_eq!(got.values().dim(), (frames, bins));
    for ((frame, bin), value) in got.values().indexed_iter() {
        let [re, im] = ["re", "im"].map(|part| expected[part][bin][frame].as_f64().unwrap());
        assert_abs_diff_eq!((value - Complex::new(re, im)).norm(), 0.0, epsilon = 1e-11);
    }
}

#[test]
fn the_stft_and_its_squeezing_match() {
    let case: Value = serde_json::from_str(include_str!("stft_sst.json")).unwrap();
    let plain = Stft::with_window(numbers(&case["window"]), 4)
        .unwrap()
        .transform(&numbers(&case["x"]))
        .unwrap();
    assert_matches(&plain, &case["stft"]);
    let weight = |bin: usize| if bin.is_multiple_of(32) { 1.0 } else { 2.0 };
    for ((frame, bin), value) in plain.clone().squeezed(4).values().indexed_iter() {
        let sources = (0..33).filter(|&source| case["lmsst_target"][source][frame] == bin);
        let sum: Complex<f64> =
            sources.map(|source| plain.values()[[frame, source]] * weight(source)).sum();
        assert_abs_diff_eq!((value * weight(bin) - sum).norm(), 0.0, epsilon = 1e-11);
    }
}

#[test]
fn the_cwt_matches() {
    let case: Value = serde_json::from_str(include_str!("cwt.json")).unwrap();
    let scales = numbers(&case["scales"]);
    let voices = (scales[1] / scales[0]).log2().recip().round() as usize;
    let cwt = Cwt { mu: 6.0, smallest: scales[0], voices, scales: scales.len(), periodic: true };
    assert_matches(&cwt.transform(&numbers(&case["x"])).unwrap(), &case["cwt"]);
}

/// The samples that are far enough from both ends to be scored.
const SCORED: Range<usize> = 128..1920;

fn seconds(sample: usize) -> f64 {
    sample as f64 / 1024.0
}

/// A tone that rises steadily from 50 Hz.
fn slow_mode(t: f64) -> f64 {
    (TAU * (50.0 + 30.0 * t) * t).cos()
}

/// A tone that swings 80 Hz to either side of 330 Hz.
fn fast_mode(t: f64) -> f64 {
    (TAU * (330.0 * t + 40.0 / PI * (TAU * t).sin())).cos()
}

fn mean_square(of: impl Fn(usize) -> f64) -> f64 {
    SCORED.map(|at| of(at).powi(2)).sum::<f64>() / SCORED.len() as f64
}

/// The picture of both modes, with noise of this deviation. Its columns are 2 Hz apart.
fn picture_of_both_modes(noise: f64) -> Spectrum<f64> {
    let case: Value = serde_json::from_str(include_str!("sst_quality.json")).unwrap();
    let hiss = numbers(&case["noise"]);
    let sample = |at| slow_mode(seconds(at)) + fast_mode(seconds(at)) + noise * hiss[at];
    let signal: Vec<f64> = (0..hiss.len()).map(sample).collect();
    Stft::gaussian(512, 1, 24.0).unwrap().parameterized(&signal, 2, 15).unwrap()
}

fn fast_ridge(picture: &Spectrum<f64>) -> Vec<usize> {
    picture.ridges(2, 30).remove(1)
}

/// The strongest column of each frame, among those near the fast mode.
fn fast_peaks(picture: &Spectrum<f64>) -> Vec<usize> {
    let values = picture.values();
    let peak = |frame| {
        (105..240).max_by(|&a, &b| values[[frame, a]].norm().total_cmp(&values[[frame, b]].norm()))
    };
    (0..values.nrows()).filter_map(peak).collect()
}

/// The root-mean-square distance of a ridge from the fast mode's true frequency.
fn error_in_hertz(ridge: &[usize]) -> f64 {
    mean_square(|at| 2.0 * ridge[at] as f64 - 330.0 - 80.0 * (TAU * seconds(at)).cos()).sqrt()
}

/// Run with `--nocapture` to see the figures.
#[test]
fn a_fast_fm_mode_is_found_and_rebuilt() {
    let clean = picture_of_both_modes(0.0);
    let rebuilt = clean.mode(&fast_ridge(&clean), 2).unwrap();
    let signal_power = mean_square(|at| fast_mode(seconds(at)));
    let error_power = mean_square(|at| rebuilt[at] - fast_mode(seconds(at)));
    let snr = 10.0 * (signal_power / error_power).log10();

    let noisy = picture_of_both_modes(10_f64.powf(-0.25));
    let of_ridge = error_in_hertz(&fast_ridge(&noisy));
    let of_peaks = error_in_hertz(&fast_peaks(&noisy));
    println!(
        "clean SNR {snr:.1} dB; error at 5 dB: ridge {of_ridge:.2} Hz, each frame's peak {of_peaks:.2} Hz"
    );
    assert!(snr >= 45.0);
    assert!(of_ridge <= 5.0);
    assert!(of_peaks < 11.8);
}

#[test]
fn squeezing_keeps_the_inverse_at_any_length() {
    let mut rng = seeded(7);
    for _ in 0..200 {
        let size = rng.gen_range(2..70);
        let hop = rng.gen_range(1..5);
        let radius = rng.gen_range(0..50);
        let x: Vec<f32> = (0..rng.gen_range(0..90)).map(|_| rng.gen_range(-1.0..1.0)).collect();

        let stft = Stft::new(size, hop).unwrap();
        let rebuilt = stft.transform(&x).unwrap().squeezed(radius).inverse();
        let centres: Vec<f32> = x.iter().copied().step_by(hop).collect();
        assert_abs_diff_eq!(rebuilt[..], centres[..], epsilon = 1e-4);

        let cwt = Cwt { scales: size, periodic: hop == 1, ..Cwt::default() };
        let wavelets = cwt.transform(&x).unwrap();
        let before = wavelets.inverse();
        let after = wavelets.squeezed(radius).inverse();
        assert_abs_diff_eq!(before[..], after[..], epsilon = 1e-4);

        let parameterized = stft.parameterized(&x, 2, radius).unwrap();
        assert!(parameterized.values().iter().all(|value| value.is_finite()));
    }
}

#[test]
fn bad_input_is_an_error() {
    let stft = Stft::new(16, 1).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::MAX] {
        assert!(stft.transform(&[0.0, bad]).unwrap_err().to_string().contains("sample 1"));
        assert!(Cwt::default().transform(&[bad]).is_err());
    }
    assert!(Stft::<f32>::new(0, 1).is_err());
    assert!(Stft::<f32>::new(8, 0).is_err());
    assert!(Stft::<f32>::gaussian(8, 1, 0.0).is_err());
    assert!(stft.transform(&[1.0; 4]).unwrap().mode(&[0; 3], 1).is_err());
}

#[test]
fn the_stages_keep_the_contract() {
    let mut rng = seeded(7);
    let cx = Context::default();
    let series =
        |length: usize| (0..length).map(|_| f64::from(rng.gen_range(0..9))).collect::<Vec<_>>();
    let data = Training::new(Signals::from_iter([40, 0, 1, 2, 33].map(series)));
    for reading in [SeriesKind::Counts, SeriesKind::Values] {
        check::preprocessor(&Sckf { reading, ..Sckf::default() }, &data, &cx).unwrap();
    }
    for transform in [Transform::Stft, Transform::Cwt] {
        check::extractor(&Plmsst { transform, ..Plmsst::default() }, &data, &cx).unwrap();
    }
    check::extractor(&Segments::default(), &data, &cx).unwrap();
}
