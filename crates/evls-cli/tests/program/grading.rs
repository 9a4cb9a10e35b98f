//! The commands that grade texts and words, and those that train graders.

use std::process::Stdio;

use serde_json::Value;

use crate::{Folder, TABLE};

#[test]
fn grade_follows_the_contract() {
    let folder = Folder::with(&[
        ("a.txt", "She could not put up with Tom."),
        ("own.csv", "word,level\nshe,C1"),
    ]);
    let words = folder.lines("grade a.txt --format jsonl --threads 1");
    assert_eq!(words[3]["text"], "put up with");
    assert_eq!(words[3]["start"], 14);
    assert_eq!(words[3]["end"], 25);
    for field in ["level", "cefr", "score"] {
        assert!(words[4][field].is_null(), "a name has no {field}");
    }
    assert_eq!(folder.lines("grade a.txt --format jsonl --syllabus own.csv")[0]["cefr"], "C1");
    assert_eq!(folder.run("grade a.txt a.txt --format csv").unwrap().matches("lemma").count(), 1);
    assert!(folder.run("grade a.txt --color always").unwrap().starts_with("\x1b[32mShe"));
    assert_eq!(folder.run("grade -").unwrap(), "");
}

#[test]
fn the_librarys_records_are_the_programs_json() {
    let text =
        "Zoë put the “trip” off to husband her 3 zorbly supplies. She analysed and analyzed them.";
    let folder = Folder::with(&[("a.txt", text), ("slip.txt", "husband/VERB/zzz")]);
    let records = evls::Grader::english().records(text, evls::Unit::Bytes);
    assert_eq!(
        serde_json::json!(records),
        Value::from(folder.lines("grade a.txt --format jsonl --meanings"))
    );

    assert_eq!(folder.run("deck a.txt --above A1").unwrap().matches("\nanaly").count(), 1);
    assert!(folder.run("deck a.txt --known slip.txt").unwrap_err().contains("no such sense"));
}

#[test]
fn word_and_profile_answer() {
    let folder = Folder::with(&[
        ("easy.txt", "I like my cat."),
        ("hard.txt", "Querulous pedants obfuscate."),
        ("none.txt", ""),
    ]);
    assert!(folder.run("word purchase").unwrap().contains("buy (A1)"));
    let texts = folder.lines("profile easy.txt hard.txt none.txt --format jsonl");
    assert!(texts[0]["score"].as_f64() < texts[1]["score"].as_f64() && texts[2]["score"].is_null());
    assert!(folder.run("profile hard.txt --level b1").unwrap().contains("1× pedant"));
}

#[test]
fn a_model_is_trained_used_and_measured() {
    let quick = "features = [{ stage = 'ratings' }]\npreprocess = [{ stage = 'zscore' }]\n\
                 classifier = { stage = 'wgan', hidden = [8], members = 2 }";
    let folder =
        Folder::with(&[("t.csv", TABLE), ("new.txt", "dog\nperfidious\n"), ("quick.toml", quick)]);
    folder.run("train t.csv --out m --pipeline quick.toml --seed 3").unwrap();
    folder.run("train t.csv --out m1 --pipeline quick.toml --seed 3 --threads 1").unwrap();
    assert!(folder.read("m") == folder.read("m1"));
    let predicted = folder.run("predict new.txt --model m").unwrap();
    assert!(
        predicted.contains("\ndog,easy,") && predicted.contains("\nperfidious,difficult,"),
        "{predicted}"
    );
    assert!(folder.run("eval t.csv --model m --report r").unwrap().contains("macro_f1"));
    assert!(folder.read("r/roc.svg").starts_with(b"<svg"));
    assert_eq!(serde_json::from_slice::<Value>(&folder.read("r/metrics.json")).unwrap()["rows"], 8);
    assert!(
        folder
            .run("eval t.csv --pipeline quick.toml --folds 4")
            .unwrap()
            .contains("quadratic_kappa")
    );
}

#[test]
fn an_error_names_its_cause_and_spares_the_output() {
    let folder = Folder::with(&[
        ("t.csv", TABLE),
        ("one.csv", "word,level\ncat,easy\ndog,easy"),
        ("bare.csv", "word,note\ncat,x"),
        ("binary.csv", "\0\0\0"),
        ("bad.toml", "classifier = {"),
        ("m", "precious"),
    ]);
    for (arguments, cause) in [
        ("train one.csv --out m", "one class"),
        ("train bare.csv --out m", "`level` or `score`"),
        ("train binary.csv --out m", "binary"),
        (
            "train t.csv --out m --pipeline bad.toml",
            "bad.toml: pipeline: TOML parse error at line 1",
        ),
        ("train t.csv --out m --pipeline nope", "one of: default"),
        ("train t.csv --out t.csv", "the input itself"),
        ("predict t.csv --model m", "m: not a usable evls model"),
        ("grade absent.txt", "absent.txt"),
    ] {
        let error = folder.run(arguments).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(folder.read("m"), b"precious");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::with(&[("a.txt", &"Many words. ".repeat(50_000))]);
    let mut child = folder
        .command("grade a.txt")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_batch_goes_on_past_a_bad_file() {
    let folder = Folder::with(&[
        ("a.html", "<p>A wan cat"),
        ("b.pdf", "%PDF-1.4 no"),
        ("c.txt", "We commence."),
        ("known", "wan"),
    ]);
    let output = folder.command("grade . --format csv --above B1 --known known").output().unwrap();
    let rows = String::from_utf8(output.stdout).unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(errors.contains("b.pdf: the PDF is damaged"), "{errors}");
    assert!(errors.contains("1 of 3"), "{errors}");
    assert!(rows.lines().count() == 2 && rows.contains("\ncommence,"), "{rows}");
}

#[test]
fn study_files_are_written_and_never_over_their_input() {
    let folder = Folder::with(&[("a.txt", "We commence.")]);
    assert_eq!(folder.run("gloss a.txt").unwrap(), "We commence (to begin).");
    assert!(folder.run("gloss a.txt --out a.txt").is_err());
    assert!(folder.run("deck a.txt --out a.txt").is_err());
    folder.run("deck a.txt --out a.apkg").unwrap();
    assert!(folder.read("a.apkg").starts_with(b"PK"));
    assert!(folder.run("grade a.txt --format html").unwrap().contains("to begin"));
    assert!(folder.run("completions bash").unwrap().contains("--above"));
}
