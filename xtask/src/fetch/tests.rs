//! Fetches made-up sources from a local git repository.

use std::fs;
use std::io::read_to_string;
use std::path::PathBuf;

use anyhow::Result;
use flate2::read::GzDecoder;
use tempfile::TempDir;

use super::git::git;
use super::{DataFile, Recipe, Source, fetch};

/// A temporary folder with a publisher's repository, the clones and the data folder.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("origin")).unwrap();
        sandbox.git(&["init"]);
        sandbox.git(&["config", "user.name", "Test"]);
        sandbox.git(&["config", "user.email", "test@example.invalid"]);
        sandbox.git(&["config", "core.autocrlf", "false"]);
        sandbox.git(&["config", "uploadpack.allowFilter", "true"]);
        sandbox
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn text(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn git(&self, arguments: &[&str]) -> String {
        git(&self.path("origin"), arguments).unwrap()
    }

    /// Commits the files, and returns the short hash.
    fn publish(&self, files: &[(&str, &str)]) -> &'static str {
        for (path, contents) in files {
            let path = self.path("origin").join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        self.git(&["add", "."]);
        self.git(&["commit", "--no-gpg-sign", "--message", "Publish"]);
        self.git(&["rev-parse", "--short", "HEAD"]).leak().trim()
    }

    fn fetch(&self, commit: &'static str, files: &'static [DataFile]) -> Result<()> {
        let source = Source { folder: "sample", repository: "origin", commit, files };
        let host = format!("file://{}", self.0.path().display());
        fetch(&source, &host, &self.path("clones"), &self.path("data"))
    }
}

#[test]
fn only_the_needed_files_are_taken_at_the_pinned_commit() {
    let sandbox = Sandbox::new();
    let pin = sandbox.publish(&[("v [1]/a.tsv", "old\r\n"), ("long-b.tsv", "b"), ("film", "big")]);
    sandbox.publish(&[("v [1]/a.tsv", "new\n")]);
    let files = &[("a.tsv", Recipe::Copy), ("b.tsv", Recipe::CopyOf("long-b.tsv"))];
    sandbox.fetch(pin, files).unwrap();
    assert_eq!(sandbox.text("data/sample/a.tsv"), "old\r\n");
    assert_eq!(sandbox.text("data/sample/b.tsv"), "b");

    // Neither the film nor the newer table was downloaded.
    let arguments = ["rev-list", "--objects", "--all", "--missing=print"];
    let objects = git(&sandbox.path("clones/sample"), &arguments).unwrap();
    assert_eq!(objects.lines().filter(|line| line.starts_with('?')).count(), 2);
}

#[test]
fn files_that_are_there_are_left_alone() {
    let sandbox = Sandbox::new();
    let pin = sandbox.publish(&[("a.tsv", "a"), ("b.tsv", "b")]);
    let files = &[("a.tsv", Recipe::Copy), ("b.tsv", Recipe::Copy)];
    sandbox.fetch(pin, files).unwrap();

    fs::write(sandbox.path("data/sample/a.tsv"), "mine").unwrap();
    fs::remove_file(sandbox.path("data/sample/b.tsv")).unwrap();
    sandbox.fetch(pin, files).unwrap();
    assert_eq!(sandbox.text("data/sample/a.tsv"), "mine");
    assert_eq!(sandbox.text("data/sample/b.tsv"), "b");

    fs::remove_dir_all(sandbox.path("clones")).unwrap();
    sandbox.fetch(pin, files).unwrap();
    assert!(!sandbox.path("clones").exists());
}

#[test]
fn errors_name_the_source_and_what_is_missing() {
    let sandbox = Sandbox::new();
    let pin = sandbox.publish(&[("large.xz", "version https://git-lfs.example.invalid\n")]);
    let cases: [(&str, &[DataFile], &str); 3] = [
        ("0000000", &[("a.tsv", Recipe::Copy)], "commit 0000000 was not found"),
        (pin, &[("a.tsv", Recipe::Copy)], "no file named a.tsv"),
        (pin, &[("large.xz", Recipe::Copy)], "install git-lfs"),
    ];
    for (commit, files, cause) in cases {
        let message = format!("{:#}", sandbox.fetch(commit, files).unwrap_err());
        assert!(message.contains(&format!("/origin at {commit}")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
    assert!(!sandbox.path("data").exists());
}

#[test]
fn onestop_is_ordered_by_level_and_then_by_file_name() {
    let sandbox = Sandbox::new();
    let pin = sandbox.publish(&[
        ("a/Owls-adv.txt", "Owls are nocturnal."),
        ("e/Owls-ele.txt", "Owls fly.\nThey hunt."),
        ("e/Owls again -ele.txt", "Owls sleep."),
        ("i/Owls-int.txt", "Intermediate\nOwls hunt at night."),
    ]);
    sandbox.fetch(pin, &[("texts.tsv", Recipe::OneStop)]).unwrap();
    assert_eq!(
        sandbox.text("data/sample/texts.tsv"),
        "article\tlevel\ttext\nOwls again \tele\tOwls sleep.\nOwls\tele\tOwls fly. They hunt.\n\
         Owls\tint\tOwls hunt at night.\nOwls\tadv\tOwls are nocturnal.\n"
    );
}

#[test]
fn wikipedia_keeps_articles_with_a_subject_and_enough_prose() {
    let sandbox = Sandbox::new();
    let text = ["People sit here and talk."; 20].join(" ");
    let page = format!("Title\n\n   {text}\n");
    let pin = sandbox.publish(&[
        ("graph/categories.tsv", "Caf%C3%A9\tsubject.Art.Rooms\nStub\tsubject.IT\n"),
        ("pages/Caf%C3%A9.txt", &page),
        ("pages/Stub.txt", "   Too short.\n"),
        ("pages/Unlisted.txt", &page),
    ]);
    sandbox.fetch(pin, &[("a.gz", Recipe::Wikipedia)]).unwrap();
    let file = fs::File::open(sandbox.path("data/sample/a.gz")).unwrap();
    assert_eq!(
        read_to_string(GzDecoder::new(file)).unwrap(),
        format!("{{\"title\": \"Café\", \"category\": \"Art\", \"text\": \"{text}\"}}\n")
    );
}

#[test]
fn wikipedia_without_its_articles_is_refused() {
    let sandbox = Sandbox::new();
    let pin = sandbox.publish(&[("categories.tsv", "Owl\tsubject.Science\n"), ("notes.txt", "")]);
    let error = sandbox.fetch(pin, &[("a.gz", Recipe::Wikipedia)]).unwrap_err();
    assert!(format!("{error:#}").contains("plaintext_articles"));
}
