//! Graded texts, pinned so that no change moves a grade unnoticed. If you meant to move them, paste
//! in the digests that the failure shows.

use std::fmt::Write;

use evls::Grader;
use evls_benches::data;
use sha2::{Digest, Sha256};

/// The start of the SHA-256 of each word's place, lemma, part of speech and grade.
fn digest(text: &str) -> String {
    let mut lines = String::new();
    for word in Grader::english().grade(text) {
        writeln!(lines, "{:?} {} {} {:?}", word.range, word.lemma, word.pos.tag(), word.score())
            .unwrap();
    }
    format!("{:x}", Sha256::digest(lines))[..16].to_owned()
}

#[test]
fn the_sample_text() {
    assert_eq!(digest(include_str!("../../../examples/lighthouse.txt")), "2b64c79aad35b897");
}

#[test]
#[ignore = "needs EVLS_DATA"]
fn five_books() {
    let pinned = [
        ("alice", "f2b9244270666c43"),
        ("mcguffey_second_reader", "65b1b149bdfde675"),
        ("peter_rabbit", "12321790be7f8ae1"),
        ("pride_and_prejudice", "25c8b3b45d287fcf"),
        ("wizard_of_oz", "dbb613c53086675f"),
    ];
    let digests = pinned.map(|(name, _)| {
        let path = data::path(&format!("books/{name}.txt")).unwrap();
        digest(&data::read(&path).unwrap())
    });
    assert_eq!(digests, pinned.map(|(_, digest)| digest));
}
