//! No command writes over what the user would miss.

use super::{Folder, TABLE};

#[test]
fn inputs_corpora_and_databases_are_not_written_over() {
    let folder = Folder::with(&[
        ("a.txt", "A wan smile dwindled."),
        ("b.txt", "A wan face."),
        ("known", "wan"),
        ("levels.csv", TABLE),
    ]);
    folder.run("corpus build a.txt --out c").unwrap();
    folder.run("tutor --db t.db profile").unwrap();
    for (command, kept) in [
        ("gloss a.txt --known known --out", "known"),
        ("gloss a.txt --out", "t.db"),
        ("deck a.txt --syllabus levels.csv --out", "levels.csv"),
        ("deck . --out", "b.txt"),
        ("train levels.csv --out", "c"),
        ("corpus word2vec a.txt --min-count 1 --out", "b.txt"),
        ("corpus related c wan --svg", "t.db"),
    ] {
        let before = folder.read(kept);
        let error = folder.run(&format!("{command} {kept}")).unwrap_err();
        assert!(
            error.contains(&format!("{kept}: this ")) && folder.read(kept) == before,
            "{error}"
        );
    }
    assert!(folder.run("gloss a.txt --out -").unwrap().contains("smile"));
}

#[test]
fn no_command_replaces_a_file_of_another_kind() {
    let folder = Folder::with(&[
        ("a.txt", "A wan smile dwindled."),
        ("b.txt", "A querulous voice."),
        ("levels.csv", TABLE),
        ("thesis.docx", "PK\u{3}\u{4} four years of work"),
        (
            "notes.txt",
            "Learn: querulous (always complaining in an unhappy voice), wan, lachrymose, abstruse, obfuscate.",
        ),
        ("marks.csv", "Ada\t9\nBob\t7\n"),
        ("mine.apkg", "PK\u{3}\u{4} my reviews"),
        ("logo.svg", "<svg xmlns='http://www.w3.org/2000/svg'></svg>"),
    ]);
    folder.run("corpus build a.txt --out c").unwrap();
    folder.run("tutor profile").unwrap();
    let commands = [
        ("train levels.csv --pipeline logistic --out", "own.evls"),
        ("deck a.txt --format csv --out", "own.csv"),
        ("deck a.txt --format apkg --out", "own.apkg"),
        ("gloss a.txt --out", "own.txt"),
        ("corpus build a.txt --out", "own.corpus"),
        ("corpus merge c --out", "own.corpus"),
        ("corpus word2vec a.txt --min-count 1 --out", "own.vec"),
        ("corpus related c wan --svg", "own.svg"),
    ];
    for (command, own) in commands {
        // Its own result may be written again, from other input too.
        folder.run(&format!("{command} {own}")).unwrap();
        folder.run(&format!("{} {own}", command.replace("a.txt", "b.txt"))).unwrap();
    }
    let results = commands.map(|(_, result)| result);
    let users_files =
        ["thesis.docx", "notes.txt", "marks.csv", "mine.apkg", "logo.svg", "tutor.db"];
    for (command, own) in commands.into_iter().chain([("tutor backup", "")]) {
        for kept in results.into_iter().chain(users_files).filter(|&file| file != own) {
            let before = folder.read(kept);
            let error = folder.run(&format!("{command} {kept}")).unwrap_err();
            assert!(
                error.contains(kept) && folder.read(kept) == before,
                "{command} {kept}: {error}"
            );
        }
    }
}

#[test]
fn a_report_replaces_only_an_earlier_report() {
    let folder = Folder::with(&[("levels.csv", TABLE), ("metrics.json", TABLE)]);
    for command in ["eval metrics.json --report .", "eval levels.csv --report ."] {
        assert!(folder.run(command).unwrap_err().contains("metrics.json: this "));
        assert_eq!(folder.read("metrics.json"), TABLE.as_bytes());
    }
    for _ in 0..2 {
        folder.run("eval levels.csv --report report").unwrap();
    }
}

#[test]
fn a_backup_is_whole_and_private() {
    let folder = Folder::with(&[]);
    folder.run("tutor --learner Ada learn dwindle").unwrap();
    folder.run("tutor backup copy.db").unwrap();
    assert_eq!(folder.run("tutor --db copy.db export"), folder.run("tutor export"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = folder.path().join("copy.db").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

#[test]
fn a_mistyped_name_adds_no_learner() {
    let folder = Folder::with(&[]);
    folder.run("tutor --learner Ben profile").unwrap();
    assert!(folder.run("tutor --learner Bne recommend").unwrap_err().contains("no learner"));
}

#[test]
fn a_table_of_documents_is_known_by_its_header() {
    let folder = Folder::with(&[
        ("t.txt", "Category\tText\nsea\tThe tide rose.\n"),
        ("t.json", "[ {\"text\": \"Hi\"}]"),
    ]);
    folder.run("corpus build t.txt --out c").unwrap();
    folder.run("corpus keywords c --category sea").unwrap();
    assert!(folder.run("corpus build t.json --out c").unwrap_err().contains("JSON array"));
}
