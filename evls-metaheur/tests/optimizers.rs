//! What every optimizer promises, and what sets them apart.

use approx::assert_abs_diff_eq;
use evls_core::search::{Dimension, Run, Space, Stop};
use evls_core::{Optimizer, check};
use evls_metaheur::{CmaEs, Ga, Jellyfish, Pso, Topology, Zebra};

fn defaults() -> Vec<Box<dyn Optimizer>> {
    vec![
        Box::new(Jellyfish::default()),
        Box::new(Pso::default()),
        Box::new(Ga::default()),
        Box::new(CmaEs::default()),
    ]
}

fn all() -> Vec<Box<dyn Optimizer>> {
    let mut all = defaults();
    all.push(Box::new(Pso { topology: Topology::Ring, ..Pso::default() }));
    all.push(Box::new(Jellyfish::published()));
    all.push(Box::new(Zebra::default()));
    all.push(Box::new(Ga::standard()));
    all
}

fn bowl(x: &[f64]) -> f64 {
    x.iter().map(|x| (x - 1.0).powi(2)).sum()
}

fn run(optimizer: &dyn Optimizer, budget: u64) -> Run<'static> {
    Run::new(optimizer, &Space::cube(4, -5.0, 5.0).unwrap(), budget, 7).unwrap()
}

/// The median log10 error on a 10-dimensional bowl whose lowest point is at ±`shift`.
fn log_error(optimizer: &dyn Optimizer, shift: f64) -> f64 {
    let shifted = |x: &[f64]| {
        x.iter().zip([shift, -shift].iter().cycle()).map(|(x, c)| (x - c).powi(2)).sum()
    };
    let space = Space::cube(10, -5.0, 5.0).unwrap();
    let error =
        |seed| Run::new(optimizer, &space, 10_000, seed).unwrap().minimize(shifted).unwrap().cost;
    let mut errors: Vec<f64> = (0..15).map(error).collect();
    errors.sort_by(f64::total_cmp);
    errors[7].max(1e-20).log10()
}

#[test]
fn all_keep_the_contract() {
    for optimizer in all() {
        check::optimizer(&*optimizer).unwrap();
    }
    check::optimizer(&evls_metaheur::RandomSearch {}).unwrap();
}

#[test]
fn the_defaults_do_as_well_off_centre_and_the_published_rules_do_not() {
    for optimizer in defaults() {
        let centred = log_error(&*optimizer, 0.0);
        let shifted = log_error(&*optimizer, 3.0);
        assert!(
            shifted < centred + 1.0,
            "{optimizer:?}: {centred} at the centre, {shifted} off it"
        );
    }
    for biased in [&Jellyfish::published() as &dyn Optimizer, &Zebra::default()] {
        assert!(log_error(biased, 3.0) > log_error(biased, 0.0) + 3.0, "{biased:?}");
    }
}

#[test]
fn threads_and_pauses_change_nothing() {
    for optimizer in all() {
        let whole = run(&*optimizer, 1001).minimize(bowl).unwrap();
        assert_eq!(whole.evaluations, 1001);
        assert_eq!(whole.stop, Some(Stop::Budget));
        assert_eq!(run(&*optimizer, 1001).minimize_parallel(bowl).unwrap(), whole);
        let mut paused = run(&*optimizer, 1001);
        for _ in 0..5 {
            let costs: Vec<f64> = paused.ask().iter().map(|x| bowl(x)).collect();
            paused.tell(&costs).unwrap();
        }
        let saved =
            serde_json::from_str(&serde_json::to_string(&paused.checkpoint()).unwrap()).unwrap();
        assert_eq!(run(&*optimizer, 1001).resume(&saved).unwrap().minimize(bowl).unwrap(), whole);
        let space = Space::cube(4, -5.0, 5.0).unwrap();
        let with_another_seed = Run::new(&*optimizer, &space, 1001, 8).unwrap();
        assert!(with_another_seed.resume(&saved).is_err());
    }
}

#[test]
fn nan_ranks_worst_and_odd_spaces_and_budgets_work() {
    let mixed = Space::new([
        Dimension::linear(2.0, 2.0),
        Dimension::log(1e-6, 1e3),
        Dimension::integer(-3, 3),
    ])
    .unwrap();
    for optimizer in all() {
        let found = run(&*optimizer, 3000)
            .minimize(|x| if x[0] > 0.0 { f64::NAN } else { bowl(x) })
            .unwrap();
        assert!(found.best[0] <= 0.0 && found.cost < 3.0, "{optimizer:?}: {}", found.cost);
        assert_eq!(run(&*optimizer, 3000).minimize(|_| f64::NAN).unwrap().cost, f64::INFINITY);
        let best = Run::new(&*optimizer, &mixed, 3000, 7).unwrap().minimize(bowl).unwrap().best;
        assert_eq!(best[0], 2.0, "{optimizer:?}");
        assert_abs_diff_eq!(best[1], 1.0, epsilon = 0.2);
        assert_eq!(best[2], 1.0, "{optimizer:?}");
        for (width, budget) in [(0.0, 500), (1.0, 1), (1.0, 7), (1e300, 500)] {
            let space = Space::cube(1, -width, width).unwrap();
            let found = Run::new(&*optimizer, &space, budget, 7).unwrap().minimize(bowl).unwrap();
            assert_eq!(found.evaluations, budget);
            assert!(space.contains(&found.best));
        }
    }
    assert!(Space::cube(0, 0.0, 1.0).is_err());
    assert!(Space::cube(1, 1.0, 0.0).is_err());
}

#[test]
fn runs_stop_by_their_rules_and_are_observed() {
    let mut seen = Vec::new();
    let found = run(&Pso::default(), 9000)
        .target(0.01)
        .observe(|so_far| seen.push(so_far.cost))
        .minimize(bowl)
        .unwrap();
    assert_eq!(found.stop, Some(Stop::Target));
    assert_eq!(seen.last(), Some(&found.cost));
    assert!(seen.len() > 1 && seen.is_sorted_by(|a, b| a >= b));
    assert_eq!(
        run(&Pso::default(), 9000).patience(100).minimize(|_| 1.0).unwrap().stop,
        Some(Stop::Stalled)
    );
}

#[test]
fn the_ga_has_three_children_for_each_pair_and_stops_at_its_generation_limit() {
    let ga = Ga { population: 10, generations: Some(4), ..Ga::default() };
    assert_eq!(run(&ga, 9000).minimize(bowl).unwrap().evaluations, 10 + 4 * 15);
    let mut unmutated = run(&Ga { mutation_rate: 0.0, ..ga }, 9000);
    unmutated.ask();
    unmutated.tell(&[0.0; 10]).unwrap();
    for family in unmutated.ask().chunks(3) {
        assert!((0..4).all(|gene| family[2][gene] == family[0][gene].midpoint(family[1][gene])));
    }
}
