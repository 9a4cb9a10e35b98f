//! Tiny models, trained for seconds.

use std::sync::Arc;

use evls_core::{Apply, Context, FeatureExtractor, Features, Targets, Training, Words, check};
use evls_neural::bleu::{References, corpus_bleu};
use evls_neural::*;
use serde_json::Value;

const SHAPE: GeneratorShape = GeneratorShape { words: 50, embedding: 8, hidden: 16, dropout: 0.1 };

fn sentences() -> Vec<String> {
    let acts = [("cat", "purrs"), ("dog", "barks"), ("heron", "waits")];
    ["a", "the", "my"]
        .iter()
        .flat_map(|first| acts.map(|(who, does)| format!("{first} {who} {does} .")))
        .collect()
}

fn schedule(steps: usize) -> Schedule {
    Schedule { steps, batch: 9, rate: 0.03, checkpoint: None }
}

fn train(schedule: &Schedule, cx: &Context) -> evls_core::Result<Generator> {
    Generator::train(
        SHAPE,
        &sentences().iter().map(String::as_str).collect::<Vec<_>>(),
        schedule,
        cx,
    )
}

fn samples(generator: &Generator) -> Vec<String> {
    generator.sample(200, &Sampling::default(), 7).unwrap()
}

fn grammatical(generator: &Generator) -> usize {
    samples(generator).iter().filter(|sample| sentences().contains(sample)).count()
}

#[test]
fn bleu_matches_nltk() {
    let nltk: Value = serde_json::from_str(include_str!("bleu.json")).unwrap();
    let list = |value: &Value| {
        value
            .as_array()
            .unwrap()
            .iter()
            .map(|text| tokens(text.as_str().unwrap()))
            .collect::<Vec<_>>()
    };
    let (written, all) = (
        list(&nltk["sentences"]),
        nltk["references"].as_array().unwrap().iter().flat_map(list).collect::<Vec<_>>(),
    );
    let is_close = |ours: f64, theirs: &Value| (ours - theirs.as_f64().unwrap()).abs() < 1e-12;
    assert!(
        written
            .iter()
            .enumerate()
            .all(|(at, one)| is_close(References::new(&all).bleu(one), &nltk["against_all"][at]))
    );
    assert!(is_close(References::new(&written).self_bleu(), &nltk["self"]));
    assert!(is_close(corpus_bleu(written.iter().zip(all.windows(9).take(12))), &nltk["corpus"]));
}

#[test]
fn a_generator_learns_and_obeys_its_limits() {
    let cx = Context::default();
    let generator = train(&schedule(200), &cx).unwrap();
    assert!(grammatical(&train(&schedule(1), &cx).unwrap()) < 5 && grammatical(&generator) > 180);
    let limited = Sampling {
        required: Some("Heron"),
        allowed: Some(&|word| !["my", "heron"].contains(&word)),
        ..Sampling::default()
    };
    assert!(
        generator
            .sample(50, &limited, 7)
            .unwrap()
            .iter()
            .all(|sample| sample.contains("heron") && !sample.contains("my"))
    );
    let unknown =
        generator.sample(1, &Sampling { required: Some("emu"), ..Sampling::default() }, 7);
    assert!(unknown.unwrap_err().to_string().contains("`emu`"));
    assert!(
        Generator::train(SHAPE, &["", " "], &schedule(9), &cx)
            .unwrap_err()
            .to_string()
            .contains("no sentence")
    );
}

#[test]
fn every_adversary_improves_a_weak_generator_and_is_saved_with_it() {
    let (cx, folder, text) = (Context::default(), tempfile::tempdir().unwrap(), sentences());
    let (weak, lines) =
        (train(&schedule(30), &cx).unwrap(), text.iter().map(String::as_str).collect::<Vec<_>>());
    for kind in [Adversary::SeqGan, Adversary::RankGan, Adversary::LeakGan] {
        let trained = weak
            .clone()
            .train_against(kind, &lines, &Schedule { rate: 0.01, ..schedule(120) }, &cx)
            .unwrap();
        assert!(grammatical(&trained) > grammatical(&weak) + 30, "{kind:?}");
        trained.save(folder.path().join("model")).unwrap();
        assert_eq!(
            samples(&Generator::load(folder.path().join("model")).unwrap()),
            samples(&trained)
        );
    }
}

#[test]
fn training_resumes_exactly_and_a_divergence_keeps_the_checkpoint() {
    let (cx, folder) = (Context::default(), tempfile::tempdir().unwrap());
    let [path, copy] = ["model", "at 200"].map(|name| folder.path().join(name));
    let kept =
        |path: &std::path::PathBuf| Schedule { checkpoint: Some(path.clone()), ..schedule(230) };
    let places = Arc::new((path.clone(), copy.clone()));
    let copying = cx.clone().with_progress(move |progress| {
        if progress.done == 210 {
            std::fs::copy(&places.0, &places.1).unwrap();
        }
    });
    train(&kept(&path), &copying).unwrap();
    let before = std::fs::read(&copy).unwrap();
    assert!(
        train(&Schedule { rate: 1e6, ..kept(&copy) }, &cx)
            .unwrap_err()
            .to_string()
            .contains("diverged")
    );
    assert!(
        train(&kept(&copy), &cx.clone().with_seed(1))
            .unwrap_err()
            .to_string()
            .contains("other sentences, settings or seed")
    );
    assert!(std::fs::read(&copy).unwrap() == before);
    train(&kept(&copy), &cx).unwrap();
    assert!(
        std::fs::read(&copy).unwrap() == std::fs::read(&path).unwrap()
            && before != std::fs::read(&path).unwrap()
    );
    assert!(train(&Schedule { rate: 0.01, ..kept(&copy) }, &cx).is_err());
}

#[test]
fn transfer_changes_the_style_and_keeps_the_rest() {
    let styled = |(style, word)| {
        ["soup", "room", "waiter"].map(|thing| (style, format!("the {thing} was {word} today")))
    };
    let owned =
        [("0", "awful"), ("0", "dirty"), ("1", "lovely"), ("1", "clean")].map(styled).concat();
    let (labelled, cx): (Vec<_>, _) =
        (owned.iter().map(|(style, text)| (*style, &**text)).collect(), Context::default());
    let settings = TransferSettings { embedding: 8, hidden: 16, ..TransferSettings::default() };
    let (transfer, folder) = (
        Transfer::train(settings, &labelled, &schedule(80), &cx).unwrap(),
        tempfile::tempdir().unwrap(),
    );
    transfer.save(folder.path().join("model")).unwrap();
    let asked = [("0", "The oboe was dirty today"), ("1", "the soup was clean"), ("1", "")];
    let written = Transfer::load(folder.path().join("model")).unwrap().rewrite(&asked, 1).unwrap();
    assert!(
        written[0].starts_with("the oboe was ")
            && written[0].ends_with(" today")
            && written[2].is_empty(),
        "{written:?}"
    );
    assert_eq!(
        StyleClassifier::train(&labelled, &schedule(40), &cx).unwrap().classify(&written[..2]),
        ["1", "0"]
    );
    assert!(
        Transfer::train(settings, &labelled[..3], &schedule(9), &cx).is_err()
            && transfer.rewrite(&[("2", "soup")], 1).is_err()
    );
}

#[test]
fn the_letter_networks_keep_the_contract() {
    let (words, cx) = (
        Training::new(Words::from_iter(["cat", "dog", "", "gradation", "oxidation", "naïve"])),
        Context::default(),
    );
    check::extractor(&Letters {}, &words, &cx).unwrap();
    let letters = Letters {}.fit(&words, &cx).unwrap().apply(words.rows()).unwrap();
    let x = Features::join(&[
        &letters,
        &Features::from_rows(["rank".to_owned()], vec![1.0, 2.0, 3.0, 8.0, 9.0, 7.0]).unwrap(),
    ])
    .unwrap();
    let targets = [
        Targets::classes(["easy", "hard"], [0, 0, 0, 1, 1, 1]),
        Targets::scores([0.0, 0.1, 0.2, 0.9, 1.0, 0.8]),
    ];
    for (architecture, targets) in
        [Architecture::BiLstm, Architecture::Cnn].into_iter().zip(targets)
    {
        let data = Training::labelled(x.clone(), targets.unwrap()).unwrap();
        check::classifier(&LetterNetwork { architecture, ..LetterNetwork::default() }, &data, &cx)
            .unwrap();
    }
}
