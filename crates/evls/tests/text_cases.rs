//! Model-labelled cases of each kind of hard text. Run with `--nocapture` to see each miss.

use std::collections::HashSet;

use evls::{Grader, Word};
use serde_json::{Value, json};

/// Whether the word is graded, and has the lemma, part of speech and level that are given, if any.
fn is_as_expected(word: &Word, expect: &Value) -> bool {
    word.grade.is_some()
        && (expect["lemma"].is_null() || expect["lemma"] == word.lemma.to_lowercase())
        && (expect["pos"].is_null() || expect["pos"] == word.pos.tag())
        && expect["level"].as_array().is_none_or(|levels| levels.contains(&json!(word.level())))
}

/// What is wrong with the grading of a case, if anything.
fn miss(grader: &Grader, case: &Value) -> Option<String> {
    let text = case["text"].as_str().unwrap();
    let wanted = case["word"].as_str().unwrap();
    let expect = &case["expect"];
    let start = text.find(wanted).unwrap();
    let end = start + wanted.len();
    let mut overlapping = grader.grade(text);
    overlapping.retain(|word| word.range.start < end && start < word.range.end);
    let holds = if expect["graded"] == false {
        overlapping.iter().all(|word| word.grade.is_none())
    } else {
        overlapping.len() == 1 && is_as_expected(&overlapping[0], expect)
    };
    if holds {
        return None;
    }
    let got = overlapping.first().map(|word| (word.text, &word.lemma, word.pos, word.cefr()));
    Some(format!("{}: {text:?} wants {expect}, got {got:?}", case["kind"]))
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

fn word_set(sentence: &str) -> HashSet<String> {
    let words = sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Our own sentences that the tagger learns from: the contexts, and the examples of content words.
fn training_sentences() -> Vec<String> {
    let mut sentences = Vec::new();
    for (file, column) in [("contexts.tsv", 2), ("words.tsv", 6), ("phrases.tsv", 6)] {
        let path = format!("{}/../../lexicon/{file}", env!("CARGO_MANIFEST_DIR"));
        for line in std::fs::read_to_string(path).unwrap().lines().skip(1) {
            let cells: Vec<&str> = line.split('\t').collect();
            let is_used = file == "contexts.tsv" || ["NOUN", "VERB", "ADJ"].contains(&cells[1]);
            if is_used && let Some(sentence) = cells.get(column) {
                sentences.push(sentence.to_string());
            }
        }
    }
    sentences
}

#[test]
fn the_tagger_is_trained_on_no_case_and_on_nothing_like_one() {
    let cases = include_str!("cases/reference.jsonl")
        .lines()
        .chain(include_str!("cases/more.jsonl").lines());
    let text =
        |line| serde_json::from_str::<Value>(line).unwrap()["text"].as_str().unwrap().to_owned();
    let cases: Vec<_> = cases.map(text).map(|text| (word_set(&text), text)).collect();
    let sentences = training_sentences();
    assert!(sentences.len() > 9000);
    for sentence in sentences {
        let words = word_set(&sentence);
        for (other, case) in &cases {
            let shared = words.intersection(other).count();
            let all = words.len() + other.len() - shared;
            assert!(2 * shared < all, "{sentence:?} has half the words of the case {case:?}");
        }
    }
}
