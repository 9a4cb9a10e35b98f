//! The stage contract, as checks that any author can call from a test.
//!
//! - One seed gives one result, on any number of threads.
//! - A row gives the same result alone and in a batch, and no rows give no rows.
//! - Saving and loading changes nothing.
//! - Fitting on nothing is an error, and so is applying to the wrong width.
//! - In a fitted pipeline, columns are taken by name: another order changes nothing, and another
//!   name is an error.
//! - NaN is an error, unless the stage [takes missing values](crate::Config::takes_missing).
//!
//! ```
//! use evls_core::{Context, Features, Training, ZScore, check, ndarray::array};
//!
//! let data = Training::new(Features::from(array![[1.0, 5.0], [2.0, 7.0], [4.0, 0.0]]));
//! check::preprocessor(&ZScore::default(), &data, &Context::default())?;
//! # Ok::<(), evls_core::Error>(())
//! ```

mod probe;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub use probe::Probe;

use crate::persist::{Reader, Writer};
use crate::search::{Dimension, Space};
use crate::{
    Apply, Batch, Classifier, Config, Context, Error, FeatureExtractor, Optimizer, Pipeline,
    Preprocessor, Result, Training,
};

/// About how many rows are also applied alone, to compare with their results in the batch.
const ROWS_TRIED_ALONE: usize = 16;
/// How far a row's result alone may be from that in a batch, relative to its size if above 1.
const ROUNDING_TOLERANCE: f64 = 1e-5;
const SEARCH_BUDGET: usize = 600;
const SEARCH_SEED: u64 = 7;

/// Checks a preprocessor on `data`, which it must be able to fit.
pub fn preprocessor<D: Probe, P: Preprocessor<D>>(
    stage: &P,
    data: &Training<D>,
    cx: &Context,
) -> Result<()> {
    guarded(stage, || any_stage(stage, data, |data| stage.fit(data, cx)))
}

/// Checks a feature extractor on `data`, which it must be able to fit.
pub fn extractor<E>(stage: &E, data: &Training<E::In>, cx: &Context) -> Result<()>
where
    E: FeatureExtractor<In: Probe, Out: Probe>,
{
    guarded(stage, || any_stage(stage, data, |data| stage.fit(data, cx)))
}

/// Checks a classifier on `data`, which it must be able to fit. Fitting without targets must fail.
pub fn classifier<C: Classifier<In: Probe>>(
    stage: &C,
    data: &Training<C::In>,
    cx: &Context,
) -> Result<()> {
    guarded(stage, || {
        any_stage(stage, data, |data| stage.fit(data, cx))?;
        let unlabelled = Training::new(data.rows().clone());
        rule(stage, stage.fit(&unlabelled, cx).is_err(), "fitting without targets is not an error")
    })
}

/// Checks that an optimizer stays in bounds, replays from its seed, copes with NaN costs and a
/// dimension of no width, and refuses a zero budget and a wrong number of costs.
pub fn optimizer(stage: &dyn Optimizer) -> Result<()> {
    let space = Space::new([
        Dimension::linear(-3.0, 5.0),
        Dimension::linear(2.0, 2.0),
        Dimension::log(1e-4, 10.0),
        Dimension::integer(1, 6),
    ])?;
    guarded(stage, || {
        let points = visited_points(stage, &space)?;
        rule(stage, !points.is_empty(), "it asks for no points")?;
        rule(stage, points.iter().all(|point| space.contains(point)), "a point is out of bounds")?;
        rule(stage, points == visited_points(stage, &space)?, "one seed gave two searches")?;
        rule(stage, stage.start(&space, 0, SEARCH_SEED).is_err(), "a zero budget is not an error")?;
        let mut search = stage.start(&space, SEARCH_BUDGET as u64, SEARCH_SEED)?;
        let too_many = vec![0.0; search.ask().len() + 1];
        rule(stage, search.tell(&too_many).is_err(), "a wrong number of costs is not an error")
    })
}

/// Every point that one search asks for.
fn visited_points(stage: &dyn Optimizer, space: &Space) -> Result<Vec<Vec<f64>>> {
    let mut search = stage.start(space, SEARCH_BUDGET as u64, SEARCH_SEED)?;
    let mut visited = Vec::new();
    while visited.len() < SEARCH_BUDGET {
        let points = search.ask();
        if points.is_empty() {
            break;
        }
        let costs: Vec<f64> = points.iter().map(|point| bowl_with_gap(point)).collect();
        search.tell(&costs)?;
        visited.extend(points);
    }
    Ok(visited)
}

/// A sum of squares that is NaN in part of the space.
fn bowl_with_gap(point: &[f64]) -> f64 {
    if point[0] > 4.0 { f64::NAN } else { point.iter().map(|x| x * x).sum() }
}

/// The checks that preprocessors, extractors and classifiers share.
fn any_stage<I: Probe, O: Probe, F: Apply<I, O>>(
    stage: &dyn Config,
    data: &Training<I>,
    fit: impl Fn(&Training<I>) -> Result<F> + Sync,
) -> Result<()> {
    let rows = data.rows();
    let fitted = fit(data)?;
    let out = fitted.apply(rows)?;
    rule(stage, out.len() == rows.len(), "it does not give one row out for each row in")?;

    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    let refitted = match one_thread {
        Ok(pool) => pool.install(|| fit(data))?,
        Err(_) => fit(data)?,
    };
    rule(stage, identical(&out, &refitted.apply(rows)?), "one seed gave two results")?;

    for row in (0..rows.len()).step_by(rows.len() / ROWS_TRIED_ALONE + 1) {
        let alone = fitted.apply(&rows.select(&[row]))?;
        rule(stage, alike(&alone, &out.select(&[row])), "a row differs alone and in a batch")?;
    }
    let of_nothing = fitted.apply(&rows.select(&[]));
    rule(stage, of_nothing.is_ok_and(|out| out.is_empty()), "no rows in do not give no rows out")?;

    let mut file = Writer::default();
    file.part(&fitted)?;
    let reloaded: F = Reader::new(file.finish()?.into())?.part()?;
    rule(stage, identical(&out, &reloaded.apply(rows)?), "reloading changed a result")?;

    columns_by_name(stage, &Pipeline::of_stage(reloaded, rows), rows, &out)?;

    rule(stage, fit(&data.select(&[])).is_err(), "fitting on nothing is not an error")?;
    if let Some(wide) = rows.widened() {
        rule(stage, fitted.apply(&wide).is_err(), "applying to the wrong width is not an error")?;
    }
    if let Some(with_nan) = rows.with_nan() {
        let applies = fitted.apply(&with_nan).is_ok();
        let fits = fit(&data.with_rows(Arc::new(with_nan))).is_ok();
        let allowed = stage.takes_missing();
        let problem = "NaN must be an error exactly when `takes_missing` is false";
        rule(stage, applies == allowed && fits == allowed, problem)?;
    }
    Ok(())
}

fn columns_by_name<I: Probe, O: Probe>(
    stage: &dyn Config,
    pipeline: &Pipeline,
    rows: &I,
    expected: &O,
) -> Result<()> {
    if let Some(reordered) = rows.reordered() {
        let is_same = identical(expected, &pipeline.output(&reordered)?);
        rule(stage, is_same, "another order of the columns changed a result")?;
    }
    if let Some(renamed) = rows.renamed() {
        let is_refused = pipeline.output::<I, O>(&renamed).is_err();
        rule(stage, is_refused, "a column with another name is not an error")?;
    }
    Ok(())
}

fn identical<B: Batch>(a: &B, b: &B) -> bool {
    a.len() == b.len() && (0..a.len()).all(|row| a.row_key(row) == b.row_key(row))
}

/// Whether two batches of one row agree, but for the rounding of sums taken in another order.
fn alike<B: Probe>(a: &B, b: &B) -> bool {
    if identical(a, b) {
        return true;
    }
    if a.len() != b.len() {
        return false;
    }
    let (Some(a), Some(b)) = (a.numbers(0), b.numbers(0)) else { return false };
    a.len() == b.len() && a.iter().zip(&b).all(|(&x, &y)| within_rounding(x, y))
}

fn within_rounding(x: f64, y: f64) -> bool {
    (x - y).abs() <= ROUNDING_TOLERANCE * x.abs().max(1.0) || (x.is_nan() && y.is_nan())
}

/// A contract error that states `problem`, unless the rule `holds`.
fn rule(stage: &dyn Config, holds: bool, problem: &str) -> Result<()> {
    if holds {
        return Ok(());
    }
    Err(Error::Contract { stage: stage.name().into(), problem: problem.into() })
}

/// Runs `checks`, and turns a panic into a contract error.
fn guarded(stage: &dyn Config, checks: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(checks))
        .unwrap_or_else(|_| rule(stage, false, "it panicked where it should return an error"))
}
