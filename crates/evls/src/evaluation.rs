//! How well predictions agree with a labelled table.

use std::sync::Arc;
use std::time::{Duration, Instant};

use evls_core::metrics::{Confusion, Roc, pearson, rmse, spearman};
use evls_core::validation::folds;
use evls_core::{Batch, PipelineBuilder, Result, Targets, Training, Words};

use crate::scorer::Scorer;
use crate::{Grade, Grader, Level, Prediction};

/// The agreement of predictions with true levels or scores.
///
/// ```
/// use evls::{Evaluation, Grader, Level, Training, Words};
///
/// let levels = Level::targets([Level::Easy, Level::Difficult])?;
/// let data = Training::labelled(Words::from_iter(["cat", "querulous"]), levels)?;
/// let evaluation = Evaluation::of_grader(&Grader::english(), &data)?;
/// assert_eq!(evaluation.levels.map(|levels| levels.confusion.macro_f1()), Some(1.0));
/// # Ok::<(), evls::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Evaluation {
    /// The true score of each row. For a level, that of its middle.
    pub truth: Vec<f64>,
    /// The prediction for each row.
    pub predictions: Vec<Prediction>,
    /// Pearson's correlation of the scores, unless one side is constant.
    pub pearson: Option<f64>,
    /// Spearman's correlation of the scores, unless one side is constant.
    pub spearman: Option<f64>,
    /// The root mean squared error of the scores.
    pub rmse: f64,
    /// The measures of the three levels, if the truth is levels.
    pub levels: Option<LevelEvaluation>,
    /// The time that training took, over all folds.
    pub training_time: Duration,
    /// The time that predicting took.
    pub predicting_time: Duration,
}

/// The measures of the three levels, in the order of [`Level::ALL`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LevelEvaluation {
    /// The counts, from which accuracy, precision, sensitivity, specificity, F1 and kappa follow.
    pub confusion: Confusion,
    /// The curve of each level against the rest, if both occur.
    pub curves: Vec<Option<Roc>>,
}

impl Evaluation {
    /// Measures a grader that is already trained.
    pub fn of_grader(grader: &Grader, data: &Training<Words>) -> Result<Self> {
        let (targets, start) = (data.require_targets("evaluation")?, Instant::now());
        let (predictions, predicting_time) = (grader.predict(data.rows())?, start.elapsed());
        Ok(Self { predicting_time, ..Self::new(targets, predictions)? })
    }

    /// Measures a pipeline by cross-validation. Each group of rows is predicted by a fit without it.
    pub fn of_pipeline(
        pipeline: &PipelineBuilder,
        data: &Training<Words>,
        fold_count: usize,
    ) -> Result<Self> {
        let (targets, cx) = (data.require_targets("evaluation")?, pipeline.context());
        let language: Arc<_> = cx.resource().unwrap_or_else(crate::english);
        let (pipeline, mut placed) = (pipeline.clone().resource(language), Vec::new());
        let (mut training_time, mut predicting_time) = (Duration::ZERO, Duration::ZERO);
        for (done, fold) in (0..).zip(folds(data, fold_count, cx.seed_for("folds", 0))?) {
            cx.report("folds", done, fold_count as u64);
            let start = Instant::now();
            let (scorer, trained) =
                (Scorer::fit(&pipeline, &data.select(&fold.train))?, Instant::now());
            let predictions = scorer.predict(&data.rows().select(&fold.test))?;
            (training_time, predicting_time) =
                (training_time + (trained - start), predicting_time + trained.elapsed());
            placed.extend(fold.test.into_iter().zip(predictions));
        }
        cx.report("folds", fold_count as u64, fold_count as u64);
        placed.sort_unstable_by_key(|&(row, _)| row);
        let predictions = placed.into_iter().map(|(_, prediction)| prediction).collect();
        Ok(Self { training_time, predicting_time, ..Self::new(targets, predictions)? })
    }

    /// Measures one prediction for each target.
    pub fn new(targets: &Targets, predictions: Vec<Prediction>) -> Result<Self> {
        let grades = targets.class_names().map(|names| {
            targets
                .values()
                .iter()
                .map(|&class| names[class as usize].parse())
                .collect::<Result<Vec<Grade>>>()
        });
        let grades = grades.transpose()?;
        let (truth, scores): (Vec<f64>, Vec<f64>) = match &grades {
            Some(grades) => (
                grades.iter().map(|g| g.score()).collect(),
                predictions.iter().map(|p| p.grade.score()).collect(),
            ),
            None => (targets.values().to_vec(), predictions.iter().map(|p| p.score).collect()),
        };
        Ok(Self {
            pearson: pearson(&truth, &scores)?,
            spearman: spearman(&truth, &scores)?,
            rmse: rmse(&truth, &scores)?,
            levels: grades.map(|grades| LevelEvaluation::new(&grades, &predictions)).transpose()?,
            truth,
            predictions,
            training_time: Duration::ZERO,
            predicting_time: Duration::ZERO,
        })
    }
}

impl LevelEvaluation {
    fn new(truth: &[Grade], predictions: &[Prediction]) -> Result<Self> {
        let actual: Vec<usize> = truth.iter().map(|grade| grade.level() as usize).collect();
        let said: Vec<usize> = predictions.iter().map(|p| p.grade.level() as usize).collect();
        let all_have_probabilities = predictions.iter().all(|p| p.probabilities.is_some());
        let curve = |level: Level| {
            let support = |p: &Prediction| match p.probabilities.filter(|_| all_have_probabilities)
            {
                Some(probabilities) => probabilities[level as usize],
                None => -(p.grade.score() - level as u8 as f64 / 2.0).abs(),
            };
            let positive: Vec<bool> = truth.iter().map(|grade| grade.level() == level).collect();
            Roc::new(&positive, &predictions.iter().map(support).collect::<Vec<_>>())
        };
        let curves = Level::ALL.into_iter().map(curve).collect::<Result<_>>()?;
        Ok(Self { confusion: Confusion::new(&actual, &said, Level::ALL.len())?, curves })
    }
}
