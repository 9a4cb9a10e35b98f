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
const START: [f64; 5] = [1000.0, 30.0, 1000.0, 0.0, -0.05];
const DOUBT: [f64; 5] = [10.0, 3.0, 10.0, 3.0, 0.01];
const DRIFT: [f64; 5] = [0.2, 0.3, 0.2, 0.3, 0.001];
const ERROR: [f64; 2] = [10.0, 0.003];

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

fn turn(&[px, vx, py, vy, w]: &[f64; 5]) -> [f64; 5] {
    let (sin, cos) = w.sin_cos();
    let (a, b) = (sin / w, (1.0 - cos) / w);
    [px + a * vx - b * vy, cos * vx - sin * vy, py + b * vx + a * vy, sin * vx + cos * vy, w]
}

fn radar(x: &[f64; 5]) -> [f64; 2] {
    [x[0].hypot(x[2]), x[2].atan2(x[0])]
}

fn variances<const N: usize>(deviations: [f64; N]) -> Matrix<f64, N, N> {
    Matrix::new(std::array::from_fn(|i| {
        std::array::from_fn(|j| f64::from(i == j) * deviations[i].powi(2))
    }))
}

fn filters() -> Result<()> {
    let path = std::iter::successors(Some(turn(&START)), |x| Some(turn(x)));
    let measured: Vec<[f64; 2]> = path.take(STEPS as usize).map(|x| radar(&x)).collect();
    report("filter", STEPS, || {
        let (drift, error) = (Noise::from_deviations(DRIFT)?, Noise::from_deviations(ERROR)?);
        let mut filter = CubatureFilter::new(START, Noise::from_deviations(DOUBT)?)?;
        for z in &measured {
            filter.predict(turn, &drift)?;
            filter.update(z, radar, &error)?;
        }
        Ok(filter)
    })?;
    report("numeris", STEPS, || {
        let (drift, error, array) = (variances(DRIFT), variances(ERROR), |x: &Vector<f64, 5>| {
            std::array::from_fn(|at| x[at])
        });
        let mut filter = Ckf::<f64, 5, 2>::new(Vector::from_array(START), variances(DOUBT));
        for &z in &measured {
            let predicted = filter.predict(|x| Vector::from_array(turn(&array(x))), Some(&drift));
            let updated = predicted.and_then(|()| {
                filter.update(
                    &Vector::from_array(z),
                    |x| Vector::from_array(radar(&array(x))),
                    &error,
                )
            });
            updated.map_err(|cause| anyhow!("{cause:?}"))?;
        }
        Ok(filter)
    })
}

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let x: Vec<f32> = (0..160_000)
        .map(f64::from)
        .map(|t| ((0.1 + 2e-6 * t) * t).cos() as f32 + (t * t).sin() as f32)
        .collect();
    for hop in [1, 128] {
        report(&format!("stft{hop}"), 1, || Ok(Stft::new(512, hop)?.transform(&x)?.squeezed(15)))?;
    }
    let cwt = Cwt { mu: 13.4, smallest: 4.3, voices: 32, scales: 300, periodic: false };
    report("cwt", 1, || Ok(cwt.transform(&x)?.squeezed(12)))?;
    filters()?;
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
