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

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use ndarray::Array2;

use crate::persist::{Reader, Writer};
use crate::search::{Dimension, Space};
use crate::{
    Apply, Batch, Classifier, Config, Context, Documents, Error, FeatureExtractor, Features,
    Optimizer, Pipeline, Predictions, Preprocessor, Result, Signals, Training, Words,
};

/// A batch that the checks can compare and spoil.
pub trait Probe: Batch {
    /// The numbers of a row, which rounding may change. Without any, rows must be equal.
    fn numbers(&self, _row: usize) -> Option<Vec<f64>> {
        None
    }

    /// A copy with a NaN in it, if it holds numbers.
    fn with_nan(&self) -> Option<Self> {
        None
    }

    /// A copy with one more column, if it has a width.
    fn widened(&self) -> Option<Self> {
        None
    }

    /// A copy with its columns in another order under their own names, if it has several.
    fn reordered(&self) -> Option<Self> {
        None
    }

    /// A copy with another name for one column, if it has named columns.
    fn renamed(&self) -> Option<Self> {
        None
    }
}

impl Probe for Words {}

impl Probe for Documents {}

impl Probe for Predictions {
    fn numbers(&self, row: usize) -> Option<Vec<f64>> {
        let mut numbers = self.probabilities().map_or_else(Vec::new, |p| p.row(row).to_vec());
        numbers.push(self.scores()[row]);
        Some(numbers)
    }
}

impl Probe for Signals {
    fn numbers(&self, row: usize) -> Option<Vec<f64>> {
        Some(self[row].clone())
    }

    fn with_nan(&self) -> Option<Self> {
        let mut series = self.to_vec();
        *series.first_mut()?.first_mut()? = f64::NAN;
        Some(Self::from_iter(series))
    }
}

impl Probe for Features {
    fn numbers(&self, row: usize) -> Option<Vec<f64>> {
        Some(self.select(&[row]).to_dense().iter().copied().collect())
    }

    fn with_nan(&self) -> Option<Self> {
        let mut values = self.to_dense().into_owned();
        *values.first_mut()? = f64::NAN;
        Self::dense(Arc::clone(self.names()), values).ok()
    }

    fn widened(&self) -> Option<Self> {
        Self::join(&[self, &Array2::ones((self.len(), 1)).into()]).ok()
    }

    fn reordered(&self) -> Option<Self> {
        let distinct: HashSet<&String> = self.names().iter().collect();
        if self.width() < 2 || distinct.len() < self.width() {
            return None;
        }
        self.columns(&(0..self.width()).rev().collect::<Vec<_>>()).ok()
    }

    fn renamed(&self) -> Option<Self> {
        let mut names = self.names().to_vec();
        names.first_mut()?.push_str(" renamed");
        Self::dense(names, self.to_dense().into_owned()).ok()
    }
}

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
    const BUDGET: usize = 600;
    let space = Space::new([
        Dimension::linear(-3.0, 5.0),
        Dimension::linear(2.0, 2.0),
        Dimension::log(1e-4, 10.0),
        Dimension::integer(1, 6),
    ])?;
    let cost = |x: &Vec<f64>| if x[0] > 4.0 { f64::NAN } else { x.iter().map(|x| x * x).sum() };
    let visited = || -> Result<Vec<Vec<f64>>> {
        let (mut search, mut visited) = (stage.start(&space, BUDGET as u64, 7)?, Vec::new());
        while visited.len() < BUDGET {
            let points = search.ask();
            if points.is_empty() {
                break;
            }
            search.tell(&points.iter().map(cost).collect::<Vec<_>>())?;
            visited.extend(points);
        }
        Ok(visited)
    };
    guarded(stage, || {
        let points = visited()?;
        rule(stage, !points.is_empty(), "it asks for no points")?;
        rule(stage, points.iter().all(|point| space.contains(point)), "a point is out of bounds")?;
        rule(stage, points == visited()?, "one seed gave two searches")?;
        rule(stage, stage.start(&space, 0, 7).is_err(), "a zero budget is not an error")?;
        let mut search = stage.start(&space, BUDGET as u64, 7)?;
        let too_many = vec![0.0; search.ask().len() + 1];
        rule(stage, search.tell(&too_many).is_err(), "a wrong number of costs is not an error")
    })
}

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

    for row in (0..rows.len()).step_by(rows.len() / 16 + 1) {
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
    if let Some(gap) = rows.with_nan() {
        let taken = [fitted.apply(&gap).is_ok(), fit(&data.with_rows(Arc::new(gap))).is_ok()];
        let problem = "NaN must be an error exactly when `takes_missing` is false";
        rule(stage, taken == [stage.takes_missing(); 2], problem)?;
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
    let close = |(x, y): (&f64, &f64)| {
        (x - y).abs() <= 1e-5 * x.abs().max(1.0) || (x.is_nan() && y.is_nan())
    };
    identical(a, b)
        || a.len() == b.len()
            && a.numbers(0)
                .zip(b.numbers(0))
                .is_some_and(|(a, b)| a.len() == b.len() && a.iter().zip(&b).all(close))
}

fn rule(stage: &dyn Config, holds: bool, problem: &str) -> Result<()> {
    if holds {
        return Ok(());
    }
    Err(Error::Contract { stage: stage.name().into(), problem: problem.into() })
}

fn guarded(stage: &dyn Config, checks: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(checks))
        .unwrap_or_else(|_| rule(stage, false, "it panicked where it should return an error"))
}
