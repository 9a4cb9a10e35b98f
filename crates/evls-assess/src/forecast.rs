//! Forecasts a learner's final grade from their records.

use evls::core::validation::{Fold, folds};
use evls::core::{
    Apply, Batch, Context, Features, FillMissing, Filling, Preprocessor, Scaling, Select, ZScore,
};
use evls::metaheur::SwarmMlp;
use evls::{Pipeline, Result, Targets, Training};
use rayon::prelude::*;

use super::Ridge;

const NETWORKS: u64 = 6;

/// A learner's likely final grade from their records. NaN is a missing value, and gets the mean.
///
/// A swarm cannot search the weights of dozens of columns. So each network reads only the few
/// columns that matter most, and a ridge regression on all of them; their answers are averaged.
///
/// ```
/// use evls::core::{Features, ndarray::array};
/// use evls_assess::Forecast;
///
/// let hours_and_absences = Features::from(array![[1.0, 9.0], [2.0, f64::NAN], [4.0, 3.0], [5.0, 0.0]]);
/// let forecast = Forecast::fit(&hours_and_absences, &[8.0, 10.0, 15.0, 18.0], 7)?;
/// assert!(forecast.predict(&Features::from(array![[4.5, 1.0]]))?[0] > 14.0);
/// # Ok::<(), evls::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Forecast {
    filling: Filling,
    scaling: Scaling,
    ridge: Ridge,
    networks: Vec<Pipeline>,
    lowest_grade: f64,
    highest_grade: f64,
}

/// The features, after a first column with the estimates of the ridge regression.
fn with_ridge_column(features: &Features, estimates: Vec<f64>) -> Result<Features> {
    Features::join(&[&Features::from_rows(["ridge".to_owned()], estimates)?, features])
}

impl Forecast {
    /// Fits on the records of earlier learners, and their final grades.
    pub fn fit(records: &Features, grades: &[f64], seed: u64) -> Result<Self> {
        let cx = Context::default().with_seed(seed);
        let filling = FillMissing::default().fit(&Training::new(records.clone()), &cx)?;
        let filled = Training::new(filling.apply(records)?);
        let scaling = ZScore::default().fit(&filled, &cx)?;
        let scaled = scaling.apply(filled.rows())?;
        let ridge = Ridge::fit(&scaled, grades)?;
        // Held-out estimates, or the networks would trust the regression more than it deserves.
        let data = Training::labelled(
            with_ridge_column(&scaled, ridge.held_out().to_vec())?,
            Targets::scores(grades.iter().copied())?,
        )?;
        let network = |number: u64| {
            Pipeline::builder()
                .preprocess(ZScore::default())
                .preprocess(Select { keep: 4, min_gain: 0.002 })
                .classifier(SwarmMlp { hidden: vec![2], limit: 1.5, budget: 4000 })
                .seed(cx.seed_for("network", number as usize))
                .fit(&data)
        };
        let networks = (0..NETWORKS).into_par_iter().map(network).collect::<Result<_>>()?;
        let lowest_grade = grades.iter().copied().fold(f64::MAX, f64::min);
        let highest_grade = grades.iter().copied().fold(f64::MIN, f64::max);
        Ok(Self { filling, scaling, ridge, networks, lowest_grade, highest_grade })
    }

    fn scaled(&self, records: &Features) -> Result<Features> {
        self.scaling.apply(&self.filling.apply(records)?)
    }

    /// The likely grade of each row, within the range of those that were fitted on.
    pub fn predict(&self, records: &Features) -> Result<Vec<f64>> {
        let inputs = with_ridge_column(&self.scaled(records)?, self.baseline(records)?)?;
        let answers: Vec<_> =
            self.networks.iter().map(|network| network.predict(&inputs)).collect::<Result<_>>()?;
        let mean = |row: usize| {
            answers.iter().map(|answer| answer.scores()[row]).sum::<f64>() / answers.len() as f64
        };
        Ok((0..answers[0].scores().len())
            .map(|row| mean(row).clamp(self.lowest_grade, self.highest_grade))
            .collect())
    }

    /// For each row, what the forecast says and what ridge regression alone says, when both are
    /// fitted on the other folds.
    pub fn cross_validate(
        records: &Features,
        grades: &[f64],
        count: usize,
        seed: u64,
    ) -> Result<[Vec<f64>; 2]> {
        let data = Training::labelled(records.clone(), Targets::scores(grades.iter().copied())?)?;
        let mut by_forecast = grades.to_vec();
        let mut by_ridge = grades.to_vec();
        for Fold { train, test } in folds(&data, count, seed)? {
            let known: Vec<f64> = train.iter().map(|&row| grades[row]).collect();
            let fitted = Self::fit(&records.select(&train), &known, seed)?;
            let held_out = records.select(&test);
            for (&row, grade) in test.iter().zip(fitted.predict(&held_out)?) {
                by_forecast[row] = grade;
            }
            for (&row, grade) in test.iter().zip(fitted.baseline(&held_out)?) {
                by_ridge[row] = grade;
            }
        }
        Ok([by_forecast, by_ridge])
    }

    /// What the ridge regression alone says.
    fn baseline(&self, records: &Features) -> Result<Vec<f64>> {
        self.ridge.predict(&self.scaled(records)?)
    }
}
