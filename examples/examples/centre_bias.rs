//! Moves the lowest point of a bowl away from the origin, and shows which optimizers notice.
//!
//! `cargo run --release -p evls-examples --example centre_bias > bias.svg`

use anyhow::Result;
use evls::core::StageSpec;
use evls::core::search::{Run, Space};
use evls::pipelines::{OPTIMIZERS, registry};
use evls_examples::short_name;
use evls_io::chart::{Chart, Series};

const SEEDS: usize = 15;

fn main() -> Result<()> {
    let (space, mut all) = (Space::cube(10, -5.0, 5.0)?, Vec::new());
    for name in OPTIMIZERS {
        let (optimizer, mut points) =
            (name.parse::<StageSpec>()?.optimizer(&registry())?, Vec::new());
        for shift in [0.0, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0] {
            let bowl = |x: &[f64]| {
                x.iter().zip([shift, -shift].iter().cycle()).map(|(x, c)| (x - c).powi(2)).sum()
            };
            let error =
                |seed| Ok(Run::new(&*optimizer, &space, 10_000, seed)?.minimize(bowl)?.cost);
            let mut errors = (0..SEEDS as u64).map(error).collect::<Result<Vec<f64>>>()?;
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
