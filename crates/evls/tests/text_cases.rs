//! Model-labelled cases of each kind of hard text. Run with `--nocapture` to see each miss.

use evls::Grader;
use serde_json::{Value, json};

/// What is wrong with the grading of a case, if anything.
fn miss(grader: &Grader, case: &Value) -> Option<String> {
    let (text, wanted) = (case["text"].as_str().unwrap(), case["word"].as_str().unwrap());
    let (start, expect, words) = (text.find(wanted).unwrap(), &case["expect"], grader.grade(text));
    let mut over =
        words.iter().filter(|w| w.range.start < start + wanted.len() && start < w.range.end);
    let first = over.clone().next();
    let holds = if expect["graded"] == false {
        over.all(|word| word.grade.is_none())
    } else {
        first.is_some_and(|word| {
            over.count() == 1
                && word.grade.is_some()
                && (expect["lemma"].is_null() || expect["lemma"] == word.lemma.to_lowercase())
                && (expect["pos"].is_null() || expect["pos"] == word.pos.tag())
                && expect["level"]
                    .as_array()
                    .is_none_or(|levels| levels.contains(&json!(word.level())))
        })
    };
    let got = first.map(|word| (word.text, &word.lemma, word.pos, word.cefr()));
    (!holds).then(|| format!("{}: {text:?} wants {expect}, got {got:?}", case["kind"]))
}

fn assert_most_pass(name: &str, cases: &str) {
    let grader = Grader::english();
    let results: Vec<_> =
        cases.lines().map(|line| miss(&grader, &serde_json::from_str(line).unwrap())).collect();
    let misses: Vec<String> = results.iter().flatten().cloned().collect();
    println!(
        "{name}: {} of {} pass\n{}",
        results.len() - misses.len(),
        results.len(),
        misses.join("\n")
    );
    assert!(misses.len() * 20 <= results.len());
}

#[test]
fn the_reference_cases() {
    assert_most_pass("reference", include_str!("cases/reference.jsonl"));
}

#[test]
fn more_cases() {
    assert_most_pass("more", include_str!("cases/more.jsonl"));
}
