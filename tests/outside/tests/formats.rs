//! One small file of each stored format, which every later release must open.
//!
//! A file is never replaced. When a format's version rises, a new file goes beside the old one.

use std::io::Read;
use std::path::PathBuf;

use evls::core::{Documents, Words};
use evls::nlp::corpus::Corpus;
use evls::{Cefr, Grader, Level, Pipeline, pipelines};
use evls_neural::{Generator, LetterNetwork, Letters, Sampling, Stored, StyleClassifier, Transfer};
use evls_tutor::Tutor;
use tempfile::TempDir;

fn unpacked(name: &str) -> (TempDir, PathBuf) {
    let (folder, mut bytes) = (TempDir::new().unwrap(), Vec::new());
    let packed =
        std::fs::File::open(format!("{}/formats/{name}.gz", env!("CARGO_MANIFEST_DIR"))).unwrap();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

#[test]
fn a_grader() {
    let grader = Grader::load(unpacked("grader-1.evls").1).unwrap();
    let levels: Vec<_> = grader.grade("cat querulous").iter().map(|word| word.level()).collect();
    assert_eq!(levels, [Some(Level::Easy), Some(Level::Difficult)]);
}

#[test]
fn pipelines_on_documents() {
    for (name, texts) in [
        ("pipeline-1.evls", ["awful soup", "lovely soup"]),
        ("cooccurrence-1.evls", ["awful cold soup", "lovely warm bread"]),
        ("word2vec-1.evls", ["awful cold soup", "lovely warm bread"]),
    ] {
        let pipeline = Pipeline::load(unpacked(name).1, &pipelines::registry()).unwrap();
        let labels = pipeline.predict(&Documents::from_iter(texts)).unwrap().labels();
        assert_eq!(labels, Some(vec![0, 1]), "{name}");
    }
}

#[test]
fn a_letter_network() {
    let registry = pipelines::registry().extractor::<Letters>().classifier::<LetterNetwork>();
    let pipeline = Pipeline::load(unpacked("letters-1.evls").1, &registry).unwrap();
    let labels = pipeline.predict(&Words::from_iter(["cat", "oxidation"])).unwrap().labels();
    assert_eq!(labels, Some(vec![0, 1]));
}

#[test]
fn a_style_classifier() {
    let judge = StyleClassifier::load(unpacked("style-classifier-1.evls").1).unwrap();
    assert_eq!(judge.classify(&["the soup was awful", "the soup was lovely"]), ["sad", "glad"]);
}

#[test]
fn a_corpus() {
    let corpus = Corpus::load(unpacked("corpus-1.evls").1).unwrap();
    assert_eq!((&*corpus.categories()[0].name, corpus.usage("enzyme").count), ("biology", 2));
    assert!(
        corpus.vectors().similarity("enzyme", "protein").is_some()
            && !corpus.partners("enzyme", None).unwrap().is_empty()
    );
}

#[test]
fn sequence_models() {
    let generator = Generator::load(unpacked("generator-1.evls").1).unwrap();
    assert_eq!(
        generator
            .sample(1, &Sampling { required: Some("awful"), temperature: 0.2, allowed: None }, 7)
            .unwrap(),
        ["the soup was awful"]
    );
    assert_eq!(
        Transfer::load(unpacked("transfer-1.evls").1)
            .unwrap()
            .rewrite(&[("0", "the soup was awful")], 1)
            .unwrap(),
        ["the soup was lovely"]
    );
}

#[test]
fn tutor_databases() {
    for name in ["tutor-1.db", "tutor-2.db"] {
        let (_folder, path) = unpacked(name);
        let tutor = Tutor::open(path).unwrap();
        let ada = tutor.find_learner("Ada").unwrap().unwrap();
        let data = tutor.export(ada).unwrap();
        assert!(
            data["cards"][0]["word"] == "dwindle"
                && data["words"][0]["known"] == true
                && data["texts"][0]["title"] == "Storm"
        );
        assert_eq!(tutor.standing(ada).unwrap().cefr.value, Cefr::B1);
        assert_eq!(tutor.sign_in("Ada", "a long password").is_ok(), name == "tutor-2.db");
        tutor.comment(ada, "dwindle", "It can be written to.").unwrap();
    }
}
