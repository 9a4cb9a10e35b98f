//! How well predictions agree with a labelled table.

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
    /// The ROC curve of each level against the rest, if both occur: its true positives by its false ones.
    pub curves: Vec<Option<Roc>>,
}

impl Evaluation {
    /// Measures a grader that is already trained.
    pub fn of_grader(grader: &Grader, data: &Training<Words>) -> Result<Self> {
        let targets = data.require_targets("evaluation")?;
        let start = Instant::now();
        let predictions = grader.predict(data.rows())?;
        let predicting_time = start.elapsed();
        Ok(Self { predicting_time, ..Self::new(targets, predictions)? })
    }

    /// Measures a pipeline by cross-validation. Each group of rows is predicted by a fit without it.
    pub fn of_pipeline(
        pipeline: &PipelineBuilder,
        data: &Training<Words>,
        fold_count: usize,
    ) -> Result<Self> {
        let targets = data.require_targets("evaluation")?;
        let cx = pipeline.context();
        let language = cx.resource().unwrap_or_else(crate::english);
        let pipeline = pipeline.clone().resource(language);
        let mut placed = Vec::new();
        let mut training_time = Duration::ZERO;
        let mut predicting_time = Duration::ZERO;
        for (done, fold) in (0..).zip(folds(data, fold_count, cx.seed_for("folds", 0))?) {
            cx.report("folds", done, fold_count as u64);
            let start = Instant::now();
            let scorer = Scorer::fit(&pipeline, &data.select(&fold.train))?;
            training_time += start.elapsed();

            let start = Instant::now();
            let predictions = scorer.predict(&data.rows().select(&fold.test))?;
            predicting_time += start.elapsed();
            placed.extend(fold.test.into_iter().zip(predictions));
        }
        cx.report("folds", fold_count as u64, fold_count as u64);
        placed.sort_unstable_by_key(|&(row, _)| row);
        let predictions = placed.into_iter().map(|(_, prediction)| prediction).collect();
        Ok(Self { training_time, predicting_time, ..Self::new(targets, predictions)? })
    }

    /// Measures one prediction for each target.
    pub fn new(targets: &Targets, predictions: Vec<Prediction>) -> Result<Self> {
        let grades = true_grades(targets)?;
        let truth: Vec<f64> = match &grades {
            Some(grades) => grades.iter().map(|grade| grade.score()).collect(),
            None => targets.values().to_vec(),
        };
        let scores: Vec<f64> = match &grades {
            Some(_) => predictions.iter().map(|prediction| prediction.grade.score()).collect(),
            None => predictions.iter().map(|prediction| prediction.score).collect(),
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

/// The grade of each row's class. None if the targets are scores.
fn true_grades(targets: &Targets) -> Result<Option<Vec<Grade>>> {
    let Some(names) = targets.class_names() else { return Ok(None) };
    let grades = targets.values().iter().map(|&class| names[class as usize].parse());
    Ok(Some(grades.collect::<Result<_>>()?))
}

impl LevelEvaluation {
    fn new(truth: &[Grade], predictions: &[Prediction]) -> Result<Self> {
        let mut curves = Vec::new();
        for level in Level::ALL {
            let positive: Vec<bool> = truth.iter().map(|grade| grade.level() == level).collect();
            curves.push(Roc::new(&positive, &support_for(level, predictions))?);
        }
        let actual: Vec<usize> = truth.iter().map(|grade| grade.level() as usize).collect();
        let predicted: Vec<usize> =
            predictions.iter().map(|prediction| prediction.grade.level() as usize).collect();
        Ok(Self { confusion: Confusion::new(&actual, &predicted, Level::ALL.len())?, curves })
    }
}

/// How strongly each prediction speaks for `level`: by its probability if all have one, or else by
/// how near its score is to 0 for easy, 0.5 for intermediate or 1 for difficult.
fn support_for(level: Level, predictions: &[Prediction]) -> Vec<f64> {
    let all_have_probabilities =
        predictions.iter().all(|prediction| prediction.probabilities.is_some());
    let clearest_score = f64::from(level as u8) / 2.0;
    let support = |prediction: &Prediction| match prediction.probabilities {
        Some(probabilities) if all_have_probabilities => probabilities[level as usize],
        _ => -(prediction.grade.score() - clearest_score).abs(),
    };
    predictions.iter().map(support).collect()
}
