//! From a pipeline's output to a grade.

use evls_core::{Error, Result, Targets};
use serde::{Deserialize, Serialize};

use crate::{Cefr, Grade, Level};

/// From the lowest to the highest of some values.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Span<T> {
    low: T,
    high: T,
}

const ALL_GRADES: Span<u16> = Span { low: 0, high: 1000 };

/// A stretch of outputs, and the grades, in thousandths, that it is spread over.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Band {
    outputs: Span<f64>,
    grades: Span<u16>,
}

impl Band {
    fn grade(&self, output: f64) -> Grade {
        let Self { outputs, grades } = self;
        let share = ((output - outputs.low) / (outputs.high - outputs.low)).clamp(0.0, 1.0);
        let width = f64::from(grades.high.saturating_sub(grades.low));
        Grade::from_thousandths(grades.low.saturating_add((share * width).round() as u16))
    }
}

/// A rising map from outputs to grades.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scale {
    bands: Vec<Band>,
}

/// The grades of a class that is named as a level. A CEFR level has one sixth of all, and a [`Level`] two.
fn class_grades(name: &str) -> Result<Span<u16>> {
    let sixths = match name.parse::<Cefr>() {
        Ok(cefr) => cefr as u16..cefr as u16 + 1,
        Err(_) => {
            let first = 2 * name.parse::<Level>()? as u16;
            first..first + 2
        }
    };
    let start = |sixth: u16| (sixth * ALL_GRADES.high).div_ceil(6);
    let high = if sixths.end < 6 { start(sixths.end) - 1 } else { ALL_GRADES.high };
    Ok(Span { low: start(sixths.start), high })
}

impl Scale {
    /// Scores are spread evenly from the lowest to the highest. For classes, the cuts give each
    /// the share of `outputs` that it has of the targets; the likeliest class would favour the middle.
    pub fn fit(targets: &Targets, outputs: &[f64]) -> Result<Self> {
        let values = targets.values();
        let lowest = values.iter().copied().fold(f64::MAX, f64::min);
        let highest = values.iter().copied().fold(f64::MIN, f64::max);
        let Some(names) = targets.class_names() else {
            let band = Band { outputs: Span { low: lowest, high: highest }, grades: ALL_GRADES };
            return Ok(Self { bands: vec![band] });
        };
        let mut sorted = outputs.to_vec();
        sorted.sort_by(f64::total_cmp);
        let mut bands: Vec<Band> = Vec::new();
        for (class, name) in names.iter().enumerate() {
            if !values.contains(&(class as f64)) {
                continue;
            }
            let grades = class_grades(name)?;
            if bands.last().is_some_and(|last| last.grades.high >= grades.low) {
                let problem = "the classes are out of order; list the easiest first";
                return Err(Error::data("levels", problem));
            }
            let rows_so_far = values.iter().filter(|&&value| value <= class as f64).count();
            let low = bands.last().map_or(lowest, |last| last.outputs.high);
            let high =
                if rows_so_far == sorted.len() { highest } else { cut(&sorted, rows_so_far) };
            bands.push(Band { outputs: Span { low, high }, grades });
        }
        Ok(Self { bands })
    }

    /// The score of a grade in the units of the training scores, or after training on levels its own.
    pub fn score(&self, grade: Grade) -> f64 {
        match self.bands[..] {
            [Band { outputs: Span { low, high }, grades: ALL_GRADES }] => {
                low + (high - low) * grade.score()
            }
            _ => grade.score(),
        }
    }

    pub fn grade(&self, output: f64) -> Grade {
        match self.bands.iter().find(|band| output < band.outputs.high).or(self.bands.last()) {
            Some(band) => band.grade(output),
            None => Grade::new(output),
        }
    }
}

/// A value between two different ones of `sorted`, with as near to `count` below it as can be.
fn cut(sorted: &[f64], count: usize) -> f64 {
    let gaps = (1..sorted.len()).filter(|&at| sorted[at - 1] < sorted[at]);
    match gaps.min_by_key(|at| at.abs_diff(count)) {
        Some(at) => sorted[at - 1].midpoint(sorted[at]),
        None => sorted[0],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_class_gets_its_share_and_an_absent_one_gets_none() {
        let levels = [Cefr::A1, Cefr::A1, Cefr::B2, Cefr::C2];
        let scale = Scale::fit(&Cefr::targets(levels).unwrap(), &[2.0, 2.1, 2.2, 2.3]).unwrap();
        assert_eq!([2.0, 2.1, 2.2, 2.3].map(|output| scale.grade(output).cefr()), levels);
        let grades: Vec<Grade> =
            (-100..700).map(|step| scale.grade(f64::from(step) / 100.0)).collect();
        assert!(grades.is_sorted() && grades.iter().all(|grade| levels.contains(&grade.cefr())));
    }
}
