//! The model of ability, against exact posteriors and simulated learners.

use evls::core::metrics::pearson;
use evls::core::seeded;
use evls_tutor::knowledge::{Ability, Item, Outcome, Posterior, calibrate};
use rand::Rng;

fn outcome(rng: &mut impl Rng, chance: f64, is_choice: bool) -> Outcome {
    let (success, failure) = if is_choice {
        (Outcome::Chosen, Outcome::Missed)
    } else {
        (Outcome::Known, Outcome::Unknown)
    };
    if rng.gen_bool(success.likelihood(chance)) { success } else { failure }
}

#[test]
fn the_filter_follows_the_exact_posterior() {
    let (mut rng, mut gaps, mut ratios) = (seeded(7), Vec::new(), Vec::new());
    for run in 0..400 {
        let truth = rng.gen_range(-3.5..3.5);
        let (mut filtered, mut exact) = (Ability::NEWCOMER, Posterior::from(Ability::NEWCOMER));
        for _ in 0..40 {
            let item = Item {
                difficulty: filtered.mean + rng.gen_range(-2.0..2.0),
                slope: rng.gen_range(0.7..1.4),
            };
            let outcome = outcome(&mut rng, item.chance(truth), run % 2 == 0);
            filtered = filtered.updated(item, outcome);
            exact.observe(item, outcome);
        }
        gaps.push((filtered.mean - exact.ability().mean).abs() / exact.ability().deviation);
        ratios.push(filtered.deviation / exact.ability().deviation);
    }
    let [gap, ratio] =
        [gaps, ratios].map(|values| values.iter().sum::<f64>() / values.len() as f64);
    println!("mean gap {gap:.3} deviations; ratio of deviations {ratio:.3}");
    assert!(gap < 0.25 && (0.9..1.1).contains(&ratio));
}

#[test]
fn the_posterior_matches_a_worked_value() {
    // The mean of x under N(0, 1) × logistic(x) is 0.4132, by numerical integration.
    let mut belief = Posterior::from(Ability { mean: 0.0, deviation: 1.0 });
    belief.observe(Item { difficulty: 0.0, slope: 1.0 }, Outcome::Known);
    approx::assert_abs_diff_eq!(belief.ability().mean, 0.4132, epsilon = 2e-3);
}

#[test]
fn answers_correct_wrong_priors_and_keep_their_scale() {
    let mut rng = seeded(7);
    let truths: Vec<f64> = (0..60).map(|_| rng.gen_range(-3.0..3.0)).collect();
    let priors: Vec<Item> = truths
        .iter()
        .map(|truth| Item { difficulty: truth + rng.gen_range(-2.0..2.0), slope: 1.0 })
        .collect();
    let learner = |_| {
        let ability = rng.gen_range(-3.0..0.0);
        (0..)
            .zip(&truths)
            .map(|(word, &difficulty)| {
                (word, outcome(&mut rng, Item { difficulty, slope: 1.0 }.chance(ability), false))
            })
            .collect()
    };
    let fit = calibrate(&priors, &(0..300).map(learner).collect::<Vec<_>>()).unwrap();
    let found: Vec<f64> = fit.items.iter().map(|item| item.difficulty).collect();
    assert!(pearson(&truths, &found).unwrap() > Some(0.96));
    approx::assert_abs_diff_eq!(fit.class.mean, -1.5, epsilon = 0.5);
}
