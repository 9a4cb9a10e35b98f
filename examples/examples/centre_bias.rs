//! Moves the lowest point of a bowl away from the origin, and shows which optimizers notice.
//!
//! `cargo run --release -p evls-examples --example centre_bias > bias.svg`

use anyhow::Result;
use evls::core::StageSpec;
use evls::core::search::{Run, Space};
use evls::pipelines::{OPTIMIZERS, registry};
use evls_charts::{Chart, Series};
use evls_examples::short_name;

const SEEDS: usize = 15;

/// The squared distance from a lowest point at (shift, -shift, shift, ...).
fn bowl(point: &[f64], shift: f64) -> f64 {
    point.iter().zip([shift, -shift].iter().cycle()).map(|(x, lowest)| (x - lowest).powi(2)).sum()
}

fn main() -> Result<()> {
    let space = Space::cube(10, -5.0, 5.0)?;
    let mut all = Vec::new();
    for name in OPTIMIZERS {
        let optimizer = name.parse::<StageSpec>()?.optimizer(&registry())?;
        let mut points = Vec::new();
        for shift in [0.0, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0] {
            let mut errors = Vec::new();
            for seed in 0..SEEDS as u64 {
                let run = Run::new(&*optimizer, &space, 10_000, seed)?;
                errors.push(run.minimize(|point| bowl(point, shift))?.cost);
            }
            errors.sort_by(f64::total_cmp);
            points.push((shift, errors[SEEDS / 2].max(1e-30).log10()));
        }
        all.push(Series { name: short_name(name), points });
    }
    let title = "A 10-dimensional bowl, 10,000 evaluations";
    let chart = Chart {
        title,
        x: "shift of the optimum in each dimension",
        y: "log10 of the median error (at least -30)",
    };
    print!("{}", chart.lines(&all)?);
    Ok(())
}
