//! The tutor at the terminal, with typed answers.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::Folder;

fn start(folder: &Folder, arguments: &str, typed: &str) -> Child {
    let mut child =
        folder.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
    child
}

fn answers(folder: &Folder, learner: &str) -> usize {
    let export = folder.run(&format!("tutor --db t.db export --learner {learner}")).unwrap();
    let data: Value = serde_json::from_str(&export).unwrap();
    data["questions"].as_array().unwrap().len()
}

#[test]
fn a_new_learner_is_placed_and_then_studies() {
    let folder = Folder::with(&[]);
    let typed = ["9\n", &"1\n".repeat(20), &"n\n".repeat(10), "2\n\nq\n"].concat();
    let output = start(&folder, "tutor --db t.db", &typed).wait_with_output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    for part in
        ["20 of 20", "Type a number", "Vocabulary: about", "New word.", "The answer is", "Stopped."]
    {
        assert!(shown.contains(part), "{shown}");
    }
    assert_eq!(answers(&folder, "me"), 22);
}

#[test]
fn an_acknowledged_answer_survives_a_kill() {
    let folder = Folder::with(&[]);
    for (learner, acknowledged) in [("a", 1), ("b", 7), ("c", 13)] {
        let mut child = start(
            &folder,
            &format!("tutor --db t.db place --learner {learner}"),
            &"1\n".repeat(19),
        );
        let next = format!("{} of 20", acknowledged + 1);
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with(&next)));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(answers(&folder, learner) >= acknowledged);
    }
}

#[test]
fn several_processes_share_a_new_file() {
    let folder = Folder::with(&[]);
    let names = ["a", "b", "c", "d"];
    let children = names.map(|name| {
        start(&folder, &format!("tutor --db t.db place --learner {name}"), &"2\n".repeat(20))
    });
    assert!(children.into_iter().all(|child| child.wait_with_output().unwrap().status.success()));
    assert_eq!(names.map(|name| answers(&folder, name)), [20; 4]);
}

#[test]
fn an_import_is_whole_or_nothing() {
    let folder = Folder::with(&[
        ("good.csv", "Student;Word;Known\nAda;cat;yes\nAda;wan;YES\nBob;cat;1\nBob;house;0\n"),
        ("bad.csv", "learner,word,known\nCy,cat,1\n\nCy,dog,maybe\n"),
        ("nameless.csv", "learner,word,known\nCy,cat,1\n,dog,1\n"),
        ("ask.csv", "learner,word\nada,reluctant\nbob,reluctant\n"),
    ]);
    folder.run("tutor --db t.db import good.csv").unwrap();
    assert!(folder.run("tutor --db t.db import bad.csv").unwrap_err().contains("bad.csv, line 4"));
    assert!(
        folder
            .run("tutor --db t.db import nameless.csv")
            .unwrap_err()
            .contains("nameless.csv, line 3")
    );
    assert_eq!(folder.run("tutor --db t.db learners").unwrap().lines().count(), 2);
    let said = folder.run("tutor --db t.db predict ask.csv").unwrap();
    let cells: Vec<&str> = said.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert!(cells[0] == "p_known" && cells[1] > cells[2]);
}
