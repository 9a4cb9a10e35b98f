//! A pipeline with the scale that turns its output into grades.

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
        in_chunks(rows, |rows| {
            let output = self.pipeline.predict(rows)?;
            let names = output.class_names().map_or(&[][..], |names| names);
            let levels: Vec<Option<Level>> = names.iter().map(|name| name.parse().ok()).collect();
            let predict = |(row, &score): (usize, &f64)| {
                let grade = self.scale.grade(score);
                let Some(all) = output.probabilities() else {
                    return Prediction { grade, score, probabilities: None };
                };
                let of = |level| {
                    all.row(row)
                        .iter()
                        .zip(&levels)
                        .filter(|c| *c.1 == Some(level))
                        .map(|c| c.0)
                        .sum()
                };
                Prediction { probabilities: Some(Level::ALL.map(of)), ..grade.into() }
            };
            Ok(output.scores().iter().enumerate().map(predict).collect())
        })
    }
}
