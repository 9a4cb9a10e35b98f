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
