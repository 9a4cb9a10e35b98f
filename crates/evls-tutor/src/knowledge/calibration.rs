//! Fits words and learners together, by marginal maximum a posteriori (EM).

use evls::{Error, Result};
use rayon::prelude::*;

use super::item::GRADE_DEVIATION;
use super::posterior::{POINTS, point};
use super::{Ability, Item, Outcome, Posterior};

const ROUNDS: usize = 12;
/// The deviation of the log of a slope, before any answer.
const SLOPE_DEVIATION: f64 = 0.35;
/// [`Ability::NEWCOMER`] counts as this many learners in the belief about the class.
const PRIOR_LEARNERS: f64 = 5.0;

/// The last rounds learn the shape of the class, beside a bell that counts as this many learners.
const SHAPED: usize = 4;
const BELL_LEARNERS: f64 = 50.0;

/// What [`calibrate`] found.
#[derive(Debug, Clone)]
pub struct Calibration {
    /// Each word.
    pub items: Vec<Item>,
    /// How much the answers say about each word's difficulty: the precision that they add.
    pub information: Vec<f64>,
    /// Each learner.
    pub abilities: Vec<Ability>,
    /// How ability is spread over the learners.
    pub class: Ability,
}

/// For one word and one outcome, a number at each ability.
type Curve = [f32; POINTS];

/// Refines the `priors` of words from each learner's answers, which name a word by its place.
///
/// ```
/// use evls_tutor::knowledge::{Item, Outcome::*, calibrate};
///
/// let learners = vec![vec![(0, Known), (1, Unknown)]; 20];
/// let found = calibrate(&[Item { difficulty: 0.0, slope: 1.0 }; 2], &learners)?;
/// assert!(found.items[0].difficulty < -1.0 && found.items[1].difficulty > 1.0);
/// # Ok::<(), evls::Error>(())
/// ```
pub fn calibrate(priors: &[Item], learners: &[Vec<(u32, Outcome)>]) -> Result<Calibration> {
    // Only the pairs of word and outcome that occur get a curve.
    let (mut curve_of, mut curves) = (vec![[None; Outcome::ALL.len()]; priors.len()], Vec::new());
    for &(word, outcome) in learners.iter().flatten() {
        let unknown = || {
            Error::data("calibration", format!("word {word} has no prior; give one for each word"))
        };
        curve_of.get_mut(word as usize).ok_or_else(unknown)?[outcome as usize].get_or_insert_with(
            || {
                curves.push((word as usize, outcome));
                curves.len() - 1
            },
        );
    }
    let curve =
        |&(word, outcome): &(u32, Outcome)| curve_of[word as usize][outcome as usize].unwrap_or(0);
    let (items, information) = (priors.to_vec(), vec![0.0; priors.len()]);
    let mut fit =
        Calibration { items, information, abilities: Vec::new(), class: Ability::NEWCOMER };
    let mut class = Posterior::from(fit.class);
    for round in 0..=ROUNDS {
        let log_likelihood = |&(word, outcome): &(usize, Outcome)| -> Curve {
            std::array::from_fn(|at| {
                outcome.likelihood(fit.items[word].chance(point(at))).ln() as f32
            })
        };
        let logs: Vec<Curve> = curves.par_iter().map(log_likelihood).collect();
        let start = class.0.map(|weight| weight.max(1e-30).ln() as f32);
        let believe = |answers: &Vec<(u32, Outcome)>| {
            let mut sums = start;
            answers.iter().for_each(|answer| add(&mut sums, &logs[curve(answer)]));
            let belief = Posterior::from_logs(sums.map(f64::from));
            (belief.ability(), belief.0.map(|weight| weight as f32))
        };
        let beliefs: Vec<Curve>;
        (fit.abilities, beliefs) = learners.par_iter().map(believe).unzip();
        if round == ROUNDS {
            break;
        }
        let mut counts = vec![[0.0; POINTS]; curves.len()];
        for (answers, belief) in learners.iter().zip(&beliefs) {
            answers.iter().for_each(|answer| add(&mut counts[curve(answer)], belief));
        }
        let words = fit.items.par_iter_mut().zip(&mut fit.information).zip(priors).zip(&curve_of);
        words.for_each(|(((item, information), prior), curves)| {
            for _ in 0..2 {
                *information = improve(item, *prior, curves.map(|curve| Some(&counts[curve?])));
            }
        });
        fit.class = spread(
            fit.abilities
                .iter()
                .zip(learners)
                .filter(|(_, answers)| !answers.is_empty())
                .map(|one| *one.0),
        );
        anchor(&mut fit, priors);
        class = Posterior::from(fit.class);
        if round + SHAPED >= ROUNDS {
            // A class is seldom spread as a bell is. Its own shape counts once there are many learners.
            let mut shape = class.0.map(|weight| (BELL_LEARNERS * weight) as f32);
            learners
                .iter()
                .zip(&beliefs)
                .filter(|(answers, _)| !answers.is_empty())
                .for_each(|(_, belief)| add(&mut shape, belief));
            class = Posterior::from_logs(shape.map(|weight| f64::from(weight).ln()));
        }
    }
    Ok(fit)
}

#[inline]
fn add(sums: &mut Curve, more: &Curve) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// One step of Fisher scoring on the difficulty and the log of the slope. It gives the information.
fn improve(item: &mut Item, prior: Item, counts: [Option<&Curve>; 4]) -> f64 {
    let precisions = [GRADE_DEVIATION.powi(-2), SLOPE_DEVIATION.powi(-2)];
    let mut gradient = [
        (prior.difficulty - item.difficulty) * precisions[0],
        (prior.slope / item.slope).ln() * precisions[1],
    ];
    let [mut bb, mut ba, mut aa] = [precisions[0], 0.0, precisions[1]];
    for (outcome, counts) in Outcome::ALL.into_iter().zip(counts) {
        for (at, &count) in
            counts.into_iter().flatten().enumerate().filter(|(_, count)| **count > 1e-6)
        {
            let known = item.chance(point(at));
            let (chance, count) = (outcome.likelihood(known), f64::from(count));
            let rise = (outcome.likelihood(1.0) - outcome.likelihood(0.0))
                * known
                * (1.0 - known)
                * item.slope;
            let by = [-rise, rise * (point(at) - item.difficulty)];
            gradient = [0, 1].map(|which| gradient[which] + count * by[which] / chance);
            let weight = count / (chance * (1.0 - chance));
            [bb, ba, aa] = [
                bb + weight * by[0] * by[0],
                ba + weight * by[0] * by[1],
                aa + weight * by[1] * by[1],
            ];
        }
    }
    let determinant = bb * aa - ba * ba;
    item.difficulty += ((aa * gradient[0] - ba * gradient[1]) / determinant).clamp(-1.0, 1.0);
    item.slope *= ((bb * gradient[1] - ba * gradient[0]) / determinant).clamp(-0.3, 0.3).exp();
    bb - precisions[0]
}

fn spread(abilities: impl Iterator<Item = Ability>) -> Ability {
    let moments = |one: Ability| [1.0, one.mean, one.mean.powi(2) + one.deviation.powi(2)];
    let start = moments(Ability::NEWCOMER).map(|moment| moment * PRIOR_LEARNERS);
    let [count, sum, squares] =
        abilities.map(moments).fold(start, |sums, one| [0, 1, 2].map(|at| sums[at] + one[at]));
    Ability { mean: sum / count, deviation: (squares / count - (sum / count).powi(2)).sqrt() }
}

/// Answers fix only the gaps between learners and words. The grades fix where all of them stand.
fn anchor(fit: &mut Calibration, priors: &[Item]) {
    let weights: Vec<f64> = fit
        .information
        .iter()
        .map(|information| information / (information + GRADE_DEVIATION.powi(-2)))
        .collect();
    let strays =
        fit.items.iter().zip(priors).map(|(item, prior)| item.difficulty - prior.difficulty);
    let shift = strays.sum::<f64>() / (weights.iter().sum::<f64>() + 1.0);
    fit.items.iter_mut().zip(weights).for_each(|(item, weight)| item.difficulty -= shift * weight);
    fit.class.mean -= shift;
}
