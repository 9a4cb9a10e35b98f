//! One small file of each stored format, which every later release must open.
//!
//! A file is never replaced. When a format's version rises, a new file goes beside the old one.

use std::io::Read;
use std::path::PathBuf;

use evls::core::{Documents, Words};
use evls::nlp::corpus::Corpus;
use evls::{Cefr, Grader, Learner, Level, Pipeline, pipelines};
use evls_neural::{Generator, LetterNetwork, Letters, Sampling, Stored, StyleClassifier, Transfer};
use evls_tutor::Tutor;
use evls_tutor::class::OfferState;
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
fn a_grader_with_overrides() {
    let grader = Grader::load(unpacked("grader-2.evls").1).unwrap();
    let word = grader.grade("querulous").remove(0);
    assert_eq!((word.cefr(), grader.gloss(&word)), (Some(Cefr::A1), Some("whiny")));
}

#[test]
fn a_learner() {
    let grader = Grader::english();
    let learner = Learner::load(&grader, unpacked("learner-1.evls").1).unwrap();
    assert_eq!(learner.cefr(), Some(Cefr::A2));
    assert!(learner.has_listed(&grader.grade("We must husband our zorb.")[2]));
}

#[test]
fn a_corpus_that_knows_its_texts() {
    let corpus = Corpus::load(unpacked("corpus-2.evls").1).unwrap();
    assert_eq!((&*corpus.categories()[0].name, corpus.usage("enzyme").count), ("biology", 2));
}

#[test]
fn pipelines_on_documents() {
    for (name, texts) in [
        ("pipeline-1.evls", ["awful soup", "lovely soup"]),
        ("pipeline-2.evls", ["awful soup", "lovely soup"]),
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
        let data = tutor.as_learner(ada).unwrap().export().unwrap();
        assert!(
            data["cards"][0]["word"] == "dwindle"
                && data["words"][0]["known"] == true
                && data["texts"][0]["title"] == "Storm"
        );
        assert_eq!(tutor.as_learner(ada).unwrap().standing().unwrap().cefr.value, Cefr::B1);
        assert_eq!(
            tutor.accounts().sign_in("Ada", "a long password").is_ok(),
            name == "tutor-2.db"
        );
        let word = tutor.as_owner().dictionary().unwrap().word("dwindle", None).unwrap();
        tutor.as_learner(ada).unwrap().comment(&word, "It can be written to.").unwrap();
    }
}

/// The first was made through the web app of the release that wrote version 2.
#[test]
fn a_class_with_cards_reviews_texts_corrections_and_papers() {
    let (_folder, path) = unpacked("tutor-2-class.db");
    let dictionary = Tutor::open(path).unwrap().as_owner().dictionary().unwrap();
    for sense in ["come/VERB", "come/NOUN"] {
        assert_eq!(dictionary.word(sense, None).unwrap().grade.cefr(), Cefr::A2, "{sense}");
    }
    assert_class_is_whole("tutor-2-class.db");
    assert_class_is_whole("tutor-4-class.db");
}

fn assert_class_is_whole(name: &str) {
    let (_folder, path) = unpacked(name);
    let tutor = Tutor::open(path).unwrap();
    let id = |name| tutor.find_learner(name).unwrap().unwrap();
    let teacher = tutor.as_teacher(id("Tess")).unwrap();
    let ada = tutor.as_learner(id("Ada")).unwrap();
    let word = |word| teacher.dictionary().unwrap().word(word, None).unwrap();
    let names: Vec<_> = teacher.learners().unwrap().into_iter().map(|one| one.name).collect();
    assert_eq!(names, ["Ada", "Bob", "Tess"]);
    assert!(tutor.accounts().sign_in("Bob", "a long password").is_ok());

    let data = ada.export().unwrap();
    let cards = data["cards"].as_array().unwrap();
    let card = |word: &str| cards.iter().find(|card| card["word"] == word).unwrap();
    assert_eq!((cards.len(), data["questions"].as_array().unwrap().len()), (10, 11));
    assert_eq!(card("husband")["sense"], word("husband/VERB").sense.to_string());
    assert!(card("husband")["sentence"].as_str().unwrap().contains("*husband* our"));
    assert!(card("color")["shelved"] == 0 && card("colour")["shelved"] == 1);
    assert!(card("dwindle")["stability"].as_f64().unwrap() > 2.3);
    for known in ["walk/NOUN", "walk/VERB", "forsake", "zorbing"] {
        assert!(ada.is_marked_known(&word(known)).unwrap(), "{known}");
    }

    assert_eq!(
        (&*word("husband/VERB").gloss, word("husband/VERB").grade.cefr()),
        ("to use with care", Cefr::B2)
    );
    assert_eq!(
        (word("come").grade.cefr(), &*word("zorb").gloss),
        (Cefr::A2, "a big ball to roll in")
    );
    assert_eq!(teacher.class_words().unwrap(), [word("zorb"), word("reluctant")]);
    assert_eq!(ada.comments(Some(&word("dwindle"))).unwrap()[0].body, "Like a candle.");

    let offer = &teacher.offers(OfferState::Approved).unwrap()[0];
    assert_eq!((&*offer.text.title, &*offer.field), ("Storm", "biology"));
    let test = teacher.tests().unwrap()[0].id;
    let percents: Vec<_> =
        teacher.papers(test).unwrap().iter().map(|paper| paper.percent).collect();
    assert_eq!(percents, [93, 67]);
    assert_eq!(teacher.test_questions(test).unwrap()[0].sense, Some(word("enzyme").sense));
    assert_eq!(teacher.standing_of(id("Bob")).unwrap().cefr.value, Cefr::B1);
}
