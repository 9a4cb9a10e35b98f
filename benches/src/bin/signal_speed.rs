//! Prints the seconds that each signal job takes on one thread. `signal_peers.py` reads them.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, anyhow};
use evls::core::ndarray::Array2;
use evls::core::{Classifier, Context};
use evls::gan::Wgan;
use evls::signal::{CubatureFilter, Cwt, Noise, Stft};
use evls::{Targets, Training};
use numeris::estimate::Ckf;
use numeris::{Matrix, Vector};

const STEPS: u32 = 100_000;
// The filters track an aircraft by radar. A state is x, its speed, y, its speed, and the turn rate.
const START: [f64; 5] = [1000.0, 30.0, 1000.0, 0.0, -0.05];
// The standard deviations of the first state, of each step's change, and of a radar reading.
const START_NOISE: [f64; 5] = [10.0, 3.0, 10.0, 3.0, 0.01];
const STEP_NOISE: [f64; 5] = [0.2, 0.3, 0.2, 0.3, 0.001];
const RADAR_NOISE: [f64; 2] = [10.0, 0.003];

/// Prints the best of three times of `work`, divided by the `count` of things that it does.
fn report<T>(name: &str, count: u32, work: impl Fn() -> Result<T>) -> Result<()> {
    let mut least = f64::MAX;
    for _ in 0..3 {
        let start = Instant::now();
        black_box(work()?);
        least = least.min(start.elapsed().as_secs_f64());
    }
    println!("{name} {}", least / f64::from(count));
    Ok(())
}

/// The state one step later, in a steady turn.
fn turn(&[px, vx, py, vy, w]: &[f64; 5]) -> [f64; 5] {
    let (sin, cos) = w.sin_cos();
    let a = sin / w;
    let b = (1.0 - cos) / w;
    [px + a * vx - b * vy, cos * vx - sin * vy, py + b * vx + a * vy, sin * vx + cos * vy, w]
}

/// The range and the bearing of a state.
fn radar(x: &[f64; 5]) -> [f64; 2] {
    [x[0].hypot(x[2]), x[2].atan2(x[0])]
}

/// A covariance matrix with no correlations.
fn variances<const N: usize>(deviations: [f64; N]) -> Matrix<f64, N, N> {
    Matrix::new(std::array::from_fn(|i| {
        std::array::from_fn(|j| if i == j { deviations[i].powi(2) } else { 0.0 })
    }))
}

fn as_array(state: &Vector<f64, 5>) -> [f64; 5] {
    std::array::from_fn(|at| state[at])
}

/// Times our cubature Kalman filter, and that of the numeris crate.
fn filters() -> Result<()> {
    let path = std::iter::successors(Some(turn(&START)), |x| Some(turn(x)));
    let readings: Vec<[f64; 2]> = path.take(STEPS as usize).map(|x| radar(&x)).collect();
    report("filter", STEPS, || {
        let step_noise = Noise::from_deviations(STEP_NOISE)?;
        let radar_noise = Noise::from_deviations(RADAR_NOISE)?;
        let mut filter = CubatureFilter::new(START, Noise::from_deviations(START_NOISE)?)?;
        for reading in &readings {
            filter.predict(turn, &step_noise)?;
            filter.update(reading, radar, &radar_noise)?;
        }
        Ok(filter)
    })?;
    report("numeris", STEPS, || {
        let step_noise = variances(STEP_NOISE);
        let radar_noise = variances(RADAR_NOISE);
        let mut filter = Ckf::<f64, 5, 2>::new(Vector::from_array(START), variances(START_NOISE));
        for &reading in &readings {
            filter
                .predict(|x| Vector::from_array(turn(&as_array(x))), Some(&step_noise))
                .map_err(|cause| anyhow!("{cause:?}"))?;
            let reading = Vector::from_array(reading);
            filter
                .update(&reading, |x| Vector::from_array(radar(&as_array(x))), &radar_noise)
                .map_err(|cause| anyhow!("{cause:?}"))?;
        }
        Ok(filter)
    })
}

/// Times the Fourier and wavelet transforms, on a rising tone with noise.
fn transforms() -> Result<()> {
    let signal: Vec<f32> = (0..160_000)
        .map(f64::from)
        .map(|t| ((0.1 + 2e-6 * t) * t).cos() as f32 + (t * t).sin() as f32)
        .collect();
    for hop in [1, 128] {
        report(&format!("stft{hop}"), 1, || {
            Ok(Stft::new(512, hop)?.transform(&signal)?.squeezed(15))
        })?;
    }
    let cwt = Cwt { mu: 13.4, smallest: 4.3, voices: 32, scales: 300, periodic: false };
    report("cwt", 1, || Ok(cwt.transform(&signal)?.squeezed(12)))
}

/// Times one training step of the GAN's critic.
fn critic() -> Result<()> {
    // On so few rows each of the two members takes 500 critic steps, and here one generator step.
    let rows = Array2::from_shape_fn((96, 96), |(row, column)| {
        ((row * 97 + column * column) as f64).sin()
    });
    let data = Training::labelled(
        rows.into(),
        Targets::classes(["a", "b", "c"], (0..96).map(|row| row % 3))?,
    )?;
    let gan = Wgan { hidden: vec![128, 128], members: 2, critic_steps: 4096, ..Wgan::default() };
    report("critic", 1000, || Ok(gan.fit(&data, &Context::default())?))
}

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    transforms()?;
    filters()?;
    critic()
}
