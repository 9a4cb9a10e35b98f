//! From a pipeline's output to a grade.

use evls_core::{Error, Result, Targets};
use serde::{Deserialize, Serialize};

use crate::{Cefr, Grade, Level};

/// A stretch of outputs, and the grades, in thousandths, that it is spread over.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Band {
    outputs: (f64, f64),
    grades: (u16, u16),
}

/// A rising map from outputs to grades.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Scale(Vec<Band>);

/// The lowest and highest grade of a class that is named as a level.
pub fn class_grades(name: &str) -> Result<(u16, u16)> {
    let sixths = match name.parse::<Cefr>() {
        Ok(cefr) => cefr as u16..cefr as u16 + 1,
        Err(_) => name.parse::<Level>().map(|level| 2 * level as u16..2 * level as u16 + 2)?,
    };
    let start = |sixth: u16| (sixth * 1000).div_ceil(6);
    Ok((start(sixths.start), start(sixths.end) - u16::from(sixths.end < 6)))
}

impl Scale {
    /// Scores are spread evenly from the lowest to the highest. For classes, the cuts give each
    /// the share of `outputs` that it has of the targets; the likeliest class would favour the middle.
    pub fn fit(targets: &Targets, outputs: &[f64]) -> Result<Self> {
        let mut sorted = outputs.to_vec();
        sorted.sort_by(f64::total_cmp);
        let values = || targets.values().iter().copied();
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let Some(names) = targets.class_names() else {
            return Ok(Self(vec![Band { outputs: (low, high), grades: (0, 1000) }]));
        };
        let mut bands: Vec<Band> = Vec::new();
        for (class, name) in
            names.iter().enumerate().filter(|&(class, _)| values().any(|v| v == class as f64))
        {
            let (from, grades) =
                (bands.last().map_or(low, |last| last.outputs.1), class_grades(name)?);
            if bands.last().is_some_and(|last| last.grades.1 >= grades.0) {
                return Err(Error::data(
                    "levels",
                    "the classes are out of order; list the easiest first",
                ));
            }
            let below = values().filter(|&value| value <= class as f64).count();
            let to = if below == sorted.len() { high } else { cut(&sorted, below) };
            bands.push(Band { outputs: (from, to), grades });
        }
        Ok(Self(bands))
    }

    /// The score of a grade in the units of the training scores, or after training on levels its own.
    pub fn score(&self, grade: Grade) -> f64 {
        match self.0[..] {
            [Band { outputs: (low, high), grades: (0, 1000) }] => {
                low + (high - low) * grade.score()
            }
            _ => grade.score(),
        }
    }

    pub fn grade(&self, output: f64) -> Grade {
        let band = self.0.iter().find(|band| output < band.outputs.1).or(self.0.last());
        band.map_or(Grade::new(output), |&Band { outputs: (from, to), grades: (low, high) }| {
            let share = ((output - from) / (to - from)).clamp(0.0, 1.0);
            Grade::from_thousandths(
                low.saturating_add((share * f64::from(high.saturating_sub(low))).round() as u16),
            )
        })
    }
}

/// A value between two different ones of `sorted`, with as near to `count` below it as can be.
fn cut(sorted: &[f64], count: usize) -> f64 {
    let gaps = (1..sorted.len()).filter(|&at| sorted[at - 1] < sorted[at]);
    gaps.min_by_key(|at| at.abs_diff(count))
        .map_or(sorted[0], |at| sorted[at - 1].midpoint(sorted[at]))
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
