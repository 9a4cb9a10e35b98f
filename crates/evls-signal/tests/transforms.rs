//! The transforms against SciPy and ssqueezepy, and on modes that are known.

use std::f64::consts::{PI, TAU};

use evls_core::{Context, Signals, Training, check, seeded};
use evls_signal::{Complex, Cwt, Plmsst, Reading, Sckf, Segments, Spectrum, Stft, Transform};
use rand::Rng;
use serde_json::Value;

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn assert_matches(got: &Spectrum<f64>, expected: &Value) {
    assert_eq!(
        got.values().dim(),
        (numbers(&expected["re"][0]).len(), expected["re"].as_array().unwrap().len())
    );
    for ((frame, row), value) in got.values().indexed_iter() {
        let [re, im] = ["re", "im"].map(|part| expected[part][row][frame].as_f64().unwrap());
        assert!((value - Complex::new(re, im)).norm() < 1e-11, "frame {frame}, row {row}");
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
        assert!((value * weight(bin) - sum).norm() < 1e-11, "frame {frame}, bin {bin}");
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

/// Run with `--nocapture` to see the figures.
#[test]
fn a_fast_fm_mode_is_found_and_rebuilt() {
    let case: Value = serde_json::from_str(include_str!("sst_quality.json")).unwrap();
    let (time, scored) = (|at: usize| at as f64 / 1024.0, 128..1920);
    let fm = |t: f64| (TAU * (330.0 * t + 40.0 / PI * (TAU * t).sin())).cos();
    let measure = |noise: f64| {
        let sample = |(at, hiss): (usize, &f64)| {
            (TAU * (50.0 + 30.0 * time(at)) * time(at)).cos() + fm(time(at)) + noise * hiss
        };
        let x: Vec<f64> = numbers(&case["noise"]).iter().enumerate().map(sample).collect();
        let picture = Stft::gaussian(512, 1, 24.0).unwrap().parameterized(&x, 2, 15).unwrap();
        let peak = |at| {
            (105..240).max_by(|&a, &b| {
                picture.values()[[at, a]].norm().total_cmp(&picture.values()[[at, b]].norm())
            })
        };
        let (peaks, ridge): (Vec<usize>, _) =
            ((0..x.len()).filter_map(peak).collect(), picture.ridges(2, 30).remove(1));
        let mode = picture.mode(&ridge, 2).unwrap();
        let mean_square = |of: &dyn Fn(usize) -> f64| {
            scored.clone().map(|at| of(at).powi(2)).sum::<f64>() / scored.len() as f64
        };
        let snr = 10.0
            * (mean_square(&|at| fm(time(at))) / mean_square(&|at| mode[at] - fm(time(at))))
                .log10();
        let error = |ridge: Vec<usize>| {
            mean_square(&|at| 2.0 * ridge[at] as f64 - 330.0 - 80.0 * (TAU * time(at)).cos()).sqrt()
        };
        (snr, error(ridge), error(peaks))
    };
    let ((snr, ..), (_, of_ridge, of_peaks)) = (measure(0.0), measure(10_f64.powf(-0.25)));
    println!(
        "clean SNR {snr:.1} dB; error at 5 dB: ridge {of_ridge:.2} Hz, each frame's peak {of_peaks:.2} Hz"
    );
    assert!(snr >= 45.0 && of_ridge <= 5.0 && of_peaks < 11.8);
}

#[test]
fn squeezing_keeps_the_inverse_at_any_length() {
    let mut rng = seeded(7);
    for _ in 0..200 {
        let (size, hop, radius) = (rng.gen_range(2..70), rng.gen_range(1..5), rng.gen_range(0..50));
        let x: Vec<f32> = (0..rng.gen_range(0..90)).map(|_| rng.gen_range(-1.0..1.0)).collect();
        let stft = Stft::new(size, hop).unwrap();
        let rebuilt = stft.transform(&x).unwrap().squeezed(radius).inverse();
        assert_eq!(rebuilt.len(), x.len().div_ceil(hop));
        assert!(
            rebuilt.iter().zip(x.iter().step_by(hop)).all(|(a, b)| (a - b).abs() < 1e-4),
            "{size} {hop} {radius}"
        );
        let wavelets =
            Cwt { scales: size, periodic: hop == 1, ..Cwt::default() }.transform(&x).unwrap();
        assert!(
            wavelets
                .inverse()
                .iter()
                .zip(wavelets.clone().squeezed(radius).inverse())
                .all(|(a, b)| (a - b).abs() < 1e-4)
        );
        assert!(
            stft.parameterized(&x, 2, radius)
                .unwrap()
                .values()
                .iter()
                .all(|value| value.is_finite())
        );
    }
}

#[test]
fn bad_input_is_an_error() {
    let stft = Stft::new(16, 1).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::MAX] {
        assert!(stft.transform(&[0.0, bad]).unwrap_err().to_string().contains("sample 1"));
        assert!(Cwt::default().transform(&[bad]).is_err());
    }
    assert!(
        Stft::<f32>::new(0, 1).is_err()
            && Stft::<f32>::new(8, 0).is_err()
            && Stft::<f32>::gaussian(8, 1, 0.0).is_err()
    );
    assert!(stft.transform(&[1.0; 4]).unwrap().mode(&[0; 3], 1).is_err());
}

#[test]
fn the_stages_keep_the_contract() {
    let (mut rng, cx) = (seeded(7), Context::default());
    let series =
        |length: usize| (0..length).map(|_| f64::from(rng.gen_range(0..9))).collect::<Vec<_>>();
    let data = Training::new(Signals::from_iter([40, 0, 1, 2, 33].map(series)));
    for reading in [Reading::Counts, Reading::Values] {
        check::preprocessor(&Sckf { reading, ..Sckf::default() }, &data, &cx).unwrap();
    }
    for transform in [Transform::Stft, Transform::Cwt] {
        check::extractor(&Plmsst { transform, ..Plmsst::default() }, &data, &cx).unwrap();
    }
    check::extractor(&Segments::default(), &data, &cx).unwrap();
}
