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

/// A number at each ability of the grid.
type Curve = [f32; POINTS];
type Answers = Vec<(u32, Outcome)>;

/// The pairs of word and outcome that occur. Only these get a curve.
struct Pairs {
    all: Vec<(usize, Outcome)>,
    /// For each word and each outcome, its place in `all`.
    places: Vec<[Option<usize>; Outcome::ALL.len()]>,
}

impl Pairs {
    fn new(words: usize, learners: &[Answers]) -> Result<Self> {
        let mut pairs = Self { all: Vec::new(), places: vec![[None; Outcome::ALL.len()]; words] };
        for &(word, outcome) in learners.iter().flatten() {
            let Some(places) = pairs.places.get_mut(word as usize) else {
                return Err(Error::data(
                    "calibration",
                    format!("word {word} has no prior; give one for each word"),
                ));
            };
            if places[outcome as usize].is_none() {
                places[outcome as usize] = Some(pairs.all.len());
                pairs.all.push((word as usize, outcome));
            }
        }
        Ok(pairs)
    }

    fn place(&self, &(word, outcome): &(u32, Outcome)) -> usize {
        self.places[word as usize][outcome as usize].unwrap_or(0)
    }
}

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
    let pairs = Pairs::new(priors.len(), learners)?;
    let mut fit = Calibration {
        items: priors.to_vec(),
        information: vec![0.0; priors.len()],
        abilities: Vec::new(),
        class: Ability::NEWCOMER,
    };
    let mut class = Posterior::from(fit.class);
    for round in 0..ROUNDS {
        let beliefs = fit_learners(&mut fit, &pairs, learners, &class);
        fit_words(&mut fit, &pairs, learners, &beliefs, priors);
        let with_answers = || (0..learners.len()).filter(|&at| !learners[at].is_empty());
        fit.class = spread(with_answers().map(|at| fit.abilities[at]));
        anchor(&mut fit, priors);
        class = Posterior::from(fit.class);
        if round + SHAPED >= ROUNDS {
            // A class is seldom spread as a bell is. Its own shape counts once there are many learners.
            let mut shape = class.0.map(|weight| (BELL_LEARNERS * weight) as f32);
            for at in with_answers() {
                add(&mut shape, &beliefs[at]);
            }
            class = Posterior::from_logs(shape.map(|weight| f64::from(weight).ln()));
        }
    }
    fit_learners(&mut fit, &pairs, learners, &class);
    Ok(fit)
}

/// The expectation step: it sets each learner's ability, and gives the whole belief about it.
fn fit_learners(
    fit: &mut Calibration,
    pairs: &Pairs,
    learners: &[Answers],
    class: &Posterior,
) -> Vec<Curve> {
    let log_likelihood = |&(word, outcome): &(usize, Outcome)| -> Curve {
        std::array::from_fn(|at| outcome.likelihood(fit.items[word].chance(point(at))).ln() as f32)
    };
    let logs: Vec<Curve> = pairs.all.par_iter().map(log_likelihood).collect();
    let start = class.0.map(|weight| weight.max(1e-30).ln() as f32);
    let believe = |answers: &Answers| {
        let mut sums = start;
        for answer in answers {
            add(&mut sums, &logs[pairs.place(answer)]);
        }
        let belief = Posterior::from_logs(sums.map(f64::from));
        (belief.ability(), belief.0.map(|weight| weight as f32))
    };
    let (abilities, beliefs) = learners.par_iter().map(believe).unzip();
    fit.abilities = abilities;
    beliefs
}

/// The maximization step: it moves each word towards what its answers say, given those beliefs.
fn fit_words(
    fit: &mut Calibration,
    pairs: &Pairs,
    learners: &[Answers],
    beliefs: &[Curve],
    priors: &[Item],
) {
    // How many learners of each ability are expected to have given each answer.
    let mut counts = vec![[0.0; POINTS]; pairs.all.len()];
    for (answers, belief) in learners.iter().zip(beliefs) {
        for answer in answers {
            add(&mut counts[pairs.place(answer)], belief);
        }
    }
    let words = fit.items.par_iter_mut().zip(&mut fit.information).enumerate();
    words.for_each(|(word, (item, information))| {
        let own_counts = pairs.places[word].map(|place| Some(&counts[place?]));
        for _ in 0..2 {
            *information = improve(item, priors[word], own_counts);
        }
    });
}

#[inline]
fn add(sums: &mut Curve, more: &Curve) {
    for (sum, more) in sums.iter_mut().zip(more) {
        *sum += more;
    }
}

/// One step of Fisher scoring on the difficulty and the log of the slope. It gives the information.
fn improve(item: &mut Item, prior: Item, counts: [Option<&Curve>; 4]) -> f64 {
    let difficulty_precision = GRADE_DEVIATION.powi(-2);
    let slope_precision = SLOPE_DEVIATION.powi(-2);
    // As is usual, b is the difficulty and a is the log of the slope. These are the gradient, and
    // the three cells of the information matrix.
    let mut by_b = (prior.difficulty - item.difficulty) * difficulty_precision;
    let mut by_a = (prior.slope / item.slope).ln() * slope_precision;
    let mut bb = difficulty_precision;
    let mut ba = 0.0;
    let mut aa = slope_precision;
    for (outcome, counts) in Outcome::ALL.into_iter().zip(counts) {
        let Some(counts) = counts else { continue };
        for (at, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 1e-6) {
            let count = f64::from(count);
            let known = item.chance(point(at));
            let chance = outcome.likelihood(known);
            let rise = (outcome.likelihood(1.0) - outcome.likelihood(0.0))
                * known
                * (1.0 - known)
                * item.slope;
            let rise_by_b = -rise;
            let rise_by_a = rise * (point(at) - item.difficulty);
            by_b += count * rise_by_b / chance;
            by_a += count * rise_by_a / chance;
            let weight = count / (chance * (1.0 - chance));
            bb += weight * rise_by_b * rise_by_b;
            ba += weight * rise_by_b * rise_by_a;
            aa += weight * rise_by_a * rise_by_a;
        }
    }
    let determinant = bb * aa - ba * ba;
    item.difficulty += ((aa * by_b - ba * by_a) / determinant).clamp(-1.0, 1.0);
    item.slope *= ((bb * by_a - ba * by_b) / determinant).clamp(-0.3, 0.3).exp();
    bb - difficulty_precision
}

/// The mean and the deviation of the class, with the doubt about each learner counted in.
fn spread(abilities: impl Iterator<Item = Ability>) -> Ability {
    let mean_square = |one: Ability| one.mean.powi(2) + one.deviation.powi(2);
    let mut count = PRIOR_LEARNERS;
    let mut sum = Ability::NEWCOMER.mean * PRIOR_LEARNERS;
    let mut squares = mean_square(Ability::NEWCOMER) * PRIOR_LEARNERS;
    for one in abilities {
        count += 1.0;
        sum += one.mean;
        squares += mean_square(one);
    }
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
    for (item, weight) in fit.items.iter_mut().zip(weights) {
        item.difficulty -= shift * weight;
    }
    fit.class.mean -= shift;
}
