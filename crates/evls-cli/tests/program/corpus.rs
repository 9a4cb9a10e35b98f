//! Building corpora, and asking about their words.

use crate::{Folder, TABLE};

const BIOLOGY: &str = r#"{"id": "a", "category": "Biology", "text": "Enzymes break down the proteins in a cell."}

{"id": "b", "Category": "biology", "Text": "Each enzyme crosses the membrane of the cell."}
"#;
const TRADE: &str = "Report\nText;Category\nInvestors want a dividend from the firm.;trade\n";

fn folder() -> Folder {
    let folder = Folder::with(&[
        ("biology.jsonl", BIOLOGY),
        ("trade.csv", TRADE),
        ("bad.jsonl", "{\"text\": \"fine\"}\n\n{\"text\": oops}\n"),
        ("pairs.csv", "Word 1,Word 2\nEnzymes,cell\nenzyme,zebra\n"),
        ("words.csv", TABLE),
    ]);
    folder.run("corpus build biology.jsonl trade.csv --out whole").unwrap();
    folder
}

#[test]
fn adding_and_merging_give_the_corpus_of_the_whole() {
    let folder = folder();
    folder.run("corpus build trade.csv --out part --counts-only").unwrap();
    folder.run("corpus build biology.jsonl --out added --threads 1").unwrap();
    folder.run("corpus merge part added --out merged").unwrap();
    folder.run("corpus build trade.csv --out added --append").unwrap();
    assert!(folder.read("merged") == folder.read("whole"));
    assert!(folder.read("added") == folder.read("whole"));
}

#[test]
fn appending_counts_each_text_once() {
    let folder = folder();
    folder.run("corpus build biology.jsonl --out grown").unwrap();
    for _ in 0..2 {
        folder
            .run("corpus build biology.jsonl trade.csv ./trade.csv --out grown --append")
            .unwrap();
        assert!(folder.read("grown") == folder.read("whole"));
    }
}

#[test]
fn appends_at_the_same_time_lose_nothing() {
    let names = ["a.txt", "b.txt", "c.txt", "d.txt"];
    let texts = names.map(|name| format!("The enzyme in {name} binds a toxin. ").repeat(3000));
    let folder = Folder::with(&[0, 1, 2, 3].map(|at| (names[at], texts[at].as_str())));
    let append =
        |name| folder.command(&format!("corpus build {name} --out shared --append")).spawn();
    for run in names.map(append) {
        assert!(run.unwrap().wait().unwrap().success());
    }
    folder.run("corpus build a.txt b.txt c.txt d.txt --out whole").unwrap();
    assert!(folder.read("shared") == folder.read("whole"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 6);
}

#[test]
fn a_failed_build_names_the_line_and_changes_nothing() {
    let folder = folder();
    let build = "corpus build trade.csv bad.jsonl --out whole";
    let before = folder.read("whole");
    assert!(folder.run(build).unwrap_err().contains("bad.jsonl, line 3"));
    let mut waiting = folder
        .command("corpus build trade.csv - --out whole")
        .stdin(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    waiting.kill().unwrap();
    waiting.wait().unwrap();
    assert!(folder.read("whole") == before);
    assert!(
        folder.run("corpus build trade.csv --out words.csv").unwrap_err().contains("would replace")
    );
}

#[test]
fn a_corpus_answers_questions() {
    let folder = folder();
    let hard = folder
        .lines("corpus keywords whole --category biology --level difficult,B2 --format jsonl");
    assert_eq!(hard[0]["word"], "enzyme");
    assert!(hard.iter().all(|word| word["cefr"].as_str() >= Some("B2")));
    assert_eq!(
        folder.lines("corpus related whole Enzymes --format jsonl --svg net.svg")[0]["count"],
        2
    );
    assert!(String::from_utf8(folder.read("net.svg")).unwrap().contains(">membrane <"));
    assert!(
        folder.run("corpus related whole enzime").unwrap_err().contains("did you mean: enzyme")
    );
    let pairs = folder.run("corpus similarity whole pairs.csv").unwrap();
    let cells: Vec<&str> = pairs.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(cells[0], "similarity");
    assert!(cells[1].parse::<f64>().is_ok());
    assert_eq!(cells[2], "");
}

#[test]
fn a_model_trained_with_a_corpus_needs_it_no_more() {
    let folder = folder();
    folder.run("train words.csv --corpus whole --pipeline logistic --out field.evls").unwrap();
    std::fs::remove_file(folder.path().join("whole")).unwrap();
    let words = folder.lines("grade biology.jsonl --lines --format jsonl --model field.evls");
    let second = words.iter().find(|word| word["file"] == "b").unwrap();
    assert!(second["start"] == 0 && second["score"].is_number());
}
