//! A pipeline with the scale that turns its output into grades.

use evls_core::ndarray::ArrayView1;
use evls_core::{Batch, Pipeline, PipelineBuilder, Result, Training, Words};
use rayon::prelude::*;

use crate::scale::Scale;
use crate::{Grade, Level};

/// What a grader says of one row of a table.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The grade.
    pub grade: Grade,
    /// The score in the units of the training scores. After training on levels, that of the grade.
    pub score: f64,
    /// The classifier's probability of each [`Level`], if the grade is the classifier's alone.
    pub probabilities: Option<[f64; 3]>,
}

impl From<Grade> for Prediction {
    fn from(grade: Grade) -> Self {
        Self { grade, score: grade.score(), probabilities: None }
    }
}

/// Rows are predicted this many at a time, so that their features stay small.
const CHUNK: usize = 1024;

#[derive(Debug, Clone)]
pub struct Scorer {
    pub pipeline: Pipeline,
    pub scale: Scale,
}

fn in_chunks<T: Send>(
    rows: &Words,
    predict: impl Fn(&Words) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    if rows.len() <= CHUNK {
        return predict(rows);
    }
    let chunks = rows.par_chunks(CHUNK).map(|chunk| predict(&chunk.iter().cloned().collect()));
    Ok(chunks.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

impl Scorer {
    pub fn fit(builder: &PipelineBuilder, data: &Training<Words>) -> Result<Self> {
        let targets = data.require_targets("training")?;
        // A class that is no level is refused before the long work.
        Scale::fit(targets, targets.values())?;
        let pipeline = builder.fit(data)?;
        let outputs = in_chunks(data.rows(), |rows| Ok(pipeline.predict(rows)?.scores().to_vec()))?;
        Ok(Self { pipeline, scale: Scale::fit(targets, &outputs)? })
    }

    pub fn predict(&self, rows: &Words) -> Result<Vec<Prediction>> {
        in_chunks(rows, |chunk| self.predict_chunk(chunk))
    }

    fn predict_chunk(&self, rows: &Words) -> Result<Vec<Prediction>> {
        let output = self.pipeline.predict(rows)?;
        let class_levels: Vec<Option<Level>> = match output.class_names() {
            Some(names) => names.iter().map(|name| name.parse().ok()).collect(),
            None => Vec::new(),
        };
        let mut predictions = Vec::with_capacity(rows.len());
        for (row, &score) in output.scores().iter().enumerate() {
            let grade = self.scale.grade(score);
            predictions.push(match output.probabilities() {
                Some(by_class) => {
                    let probabilities = Some(sum_by_level(by_class.row(row), &class_levels));
                    Prediction { probabilities, ..grade.into() }
                }
                None => Prediction { grade, score, probabilities: None },
            });
        }
        Ok(predictions)
    }
}

/// The probability of each level, from those of the classes that belong to it.
fn sum_by_level(by_class: ArrayView1<f64>, class_levels: &[Option<Level>]) -> [f64; 3] {
    Level::ALL.map(|level| {
        let classes = by_class.iter().zip(class_levels);
        let own = classes.filter(|&(_, &class_level)| class_level == Some(level));
        own.map(|(probability, _)| probability).sum()
    })
}
