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
/// use evls_tutor::assess::Forecast;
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
    range: (f64, f64),
}

fn beside(features: &Features, estimates: Vec<f64>) -> Result<Features> {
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
        let data = Training::labelled(
            beside(&scaled, ridge.held_out().to_vec())?,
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
        let range = grades
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), &grade| (low.min(grade), high.max(grade)));
        Ok(Self { filling, scaling, ridge, networks, range })
    }

    fn scaled(&self, records: &Features) -> Result<Features> {
        self.scaling.apply(&self.filling.apply(records)?)
    }

    /// The likely grade of each row, within the range of those that were fitted on.
    pub fn predict(&self, records: &Features) -> Result<Vec<f64>> {
        let inputs = beside(&self.scaled(records)?, self.baseline(records)?)?;
        let said: Vec<_> =
            self.networks.iter().map(|network| network.predict(&inputs)).collect::<Result<_>>()?;
        let mean =
            |row: usize| said.iter().map(|one| one.scores()[row]).sum::<f64>() / said.len() as f64;
        Ok((0..said[0].scores().len())
            .map(|row| mean(row).clamp(self.range.0, self.range.1))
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
        let mut said = [grades.to_vec(), grades.to_vec()];
        for Fold { train, test } in folds(&data, count, seed)? {
            let known: Vec<f64> = train.iter().map(|&row| grades[row]).collect();
            let (fitted, held) =
                (Self::fit(&records.select(&train), &known, seed)?, records.select(&test));
            for (all, part) in
                said.iter_mut().zip([fitted.predict(&held)?, fitted.baseline(&held)?])
            {
                test.iter().zip(part).for_each(|(&row, grade)| all[row] = grade);
            }
        }
        Ok(said)
    }

    fn baseline(&self, records: &Features) -> Result<Vec<f64>> {
        self.ridge.predict(&self.scaled(records)?)
    }
}
