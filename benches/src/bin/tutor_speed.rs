//! Times the tutor on simulated learners, who each gave 100 answers. The argument is their number.

use std::time::Instant;

use anyhow::Result;
use evls::core::seeded;
use evls::{Grade, Grader};
use evls_tutor::knowledge::Item;
use evls_tutor::{Observation, Tutor};
use rand::Rng;
use rand::seq::SliceRandom;

fn main() -> Result<()> {
    let count: usize = std::env::args().nth(1).map_or(Ok(100_000), |count| count.parse())?;
    let grader = Grader::english();
    let english = evls::english();
    let mut rng = seeded(7);
    let rated =
        english.entries().filter(|entry| english.rating(entry.id).labelled.is_some()).take(5000);
    let words: Vec<(&str, Grade)> =
        rated.filter_map(|entry| Some((entry.lemma, grader.grade_entry(entry.id)?))).collect();
    let names: Vec<String> = (0..count).map(|number| format!("learner {number}")).collect();
    let mut rows = Vec::new();
    for learner in &names {
        let ability = rng.gen_range(-4.0..3.0);
        for &(word, grade) in words.choose_multiple(&mut rng, 100) {
            rows.push(Observation {
                learner,
                word,
                known: rng.gen_bool(Item::from(grade).chance(ability)),
            });
        }
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("tutor.db");
    let start = Instant::now();
    Tutor::open(&path)?.import(&rows)?;
    println!("Importing {} answers: {:.1} s", rows.len(), start.elapsed().as_secs_f64());

    let tutor = Tutor::open(&path)?;
    let mut times = Vec::new();
    for name in names.choose_multiple(&mut rng, 300) {
        let id = tutor.enrol(name)?;
        let learner = tutor.as_learner(id)?;
        learner.set_field(["biology", "business", "music"][times.len() % 3])?;
        for (word, _) in words.choose_multiple(&mut rng, 3) {
            if let Ok(entry) = learner.dictionary()?.word_to_study(word, None) {
                learner.learn(&entry)?;
            }
        }
        let start = Instant::now();
        anyhow::ensure!(tutor.recommend(id, 10)?.len() == 10, "too few words were recommended");
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    let first = times[0];
    times.sort_by(f64::total_cmp);
    let median = times[times.len() / 2];
    let slow = times[times.len() * 99 / 100];
    println!(
        "Recommending ten words: median {median:.1} ms, 99th percentile {slow:.1} ms, the first in a process {first:.1} ms"
    );
    Ok(())
}
