//! Tiny models, trained for seconds.

use std::path::Path;

use approx::assert_abs_diff_eq;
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

/// The tokens of each sentence in a JSON array.
fn tokenized(sentences: &Value) -> Vec<Vec<String>> {
    sentences.as_array().unwrap().iter().map(|text| tokens(text.as_str().unwrap())).collect()
}

#[test]
fn bleu_matches_nltk() {
    let nltk: Value = serde_json::from_str(include_str!("bleu.json")).unwrap();
    let written = tokenized(&nltk["sentences"]);
    let references: Vec<_> =
        nltk["references"].as_array().unwrap().iter().flat_map(tokenized).collect();
    for (at, sentence) in written.iter().enumerate() {
        let ours = References::new(&references).bleu(sentence);
        assert_abs_diff_eq!(ours, nltk["against_all"][at].as_f64().unwrap(), epsilon = 1e-12);
    }
    let self_bleu = References::new(&written).self_bleu();
    assert_abs_diff_eq!(self_bleu, nltk["self"].as_f64().unwrap(), epsilon = 1e-12);
    let of_corpus = corpus_bleu(written.iter().zip(references.windows(9).take(12)));
    assert_abs_diff_eq!(of_corpus, nltk["corpus"].as_f64().unwrap(), epsilon = 1e-12);
}

#[test]
fn a_generator_learns_and_obeys_its_limits() {
    let cx = Context::default();
    let generator = train(&schedule(200), &cx).unwrap();
    assert!(grammatical(&train(&schedule(1), &cx).unwrap()) < 5);
    assert!(grammatical(&generator) > 180);
    let limited = Sampling {
        required: Some("Heron"),
        allowed: Some(&|word| !["my", "heron"].contains(&word)),
        ..Sampling::default()
    };
    for sample in generator.sample(50, &limited, 7).unwrap() {
        assert!(sample.contains("heron") && !sample.contains("my"), "{sample}");
    }
    let unknown =
        generator.sample(1, &Sampling { required: Some("emu"), ..Sampling::default() }, 7);
    assert!(unknown.unwrap_err().to_string().contains("`emu`"));
    let empty = Generator::train(SHAPE, &["", " "], &schedule(9), &cx);
    assert!(empty.unwrap_err().to_string().contains("no sentence"));
}

#[test]
fn every_adversary_improves_a_weak_generator_and_is_saved_with_it() {
    let cx = Context::default();
    let folder = tempfile::tempdir().unwrap();
    let text = sentences();
    let lines: Vec<&str> = text.iter().map(String::as_str).collect();
    let weak = train(&schedule(30), &cx).unwrap();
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
    let cx = Context::default();
    let folder = tempfile::tempdir().unwrap();
    let unbroken = folder.path().join("model");
    let resumed = folder.path().join("at 200");
    let saving_to = |path: &Path| Schedule { checkpoint: Some(path.to_owned()), ..schedule(230) };
    let bytes = |path: &Path| std::fs::read(path).unwrap();

    // Copy the checkpoint of step 200 while the unbroken run goes on.
    let from = unbroken.clone();
    let to = resumed.clone();
    let copying = cx.clone().with_progress(move |progress| {
        if progress.done == 210 {
            std::fs::copy(&from, &to).unwrap();
        }
    });
    train(&saving_to(&unbroken), &copying).unwrap();
    let at_200 = bytes(&resumed);

    let too_fast = train(&Schedule { rate: 1e6, ..saving_to(&resumed) }, &cx);
    assert!(too_fast.unwrap_err().to_string().contains("diverged"));
    let other_seed = train(&saving_to(&resumed), &cx.clone().with_seed(1));
    assert!(other_seed.unwrap_err().to_string().contains("other sentences, settings or seed"));
    assert!(bytes(&resumed) == at_200);

    train(&saving_to(&resumed), &cx).unwrap();
    assert!(bytes(&resumed) == bytes(&unbroken));
    assert!(bytes(&unbroken) != at_200);
    assert!(train(&Schedule { rate: 0.01, ..saving_to(&resumed) }, &cx).is_err());
}

#[test]
fn transfer_changes_the_style_and_keeps_the_rest() {
    let mut reviews = Vec::new();
    for (style, word) in [("0", "awful"), ("0", "dirty"), ("1", "lovely"), ("1", "clean")] {
        for thing in ["soup", "room", "waiter"] {
            reviews.push((style, format!("the {thing} was {word} today")));
        }
    }
    let labelled: Vec<_> = reviews.iter().map(|(style, text)| (*style, text.as_str())).collect();
    let cx = Context::default();
    let settings = TransferSettings { embedding: 8, hidden: 16, ..TransferSettings::default() };
    let transfer = Transfer::train(settings, &labelled, &schedule(80), &cx).unwrap();
    let folder = tempfile::tempdir().unwrap();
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
    assert!(Transfer::train(settings, &labelled[..3], &schedule(9), &cx).is_err());
    assert!(transfer.rewrite(&[("2", "soup")], 1).is_err());
}

#[test]
fn the_letter_networks_keep_the_contract() {
    let words =
        Training::new(Words::from_iter(["cat", "dog", "", "gradation", "oxidation", "naïve"]));
    let cx = Context::default();
    check::extractor(&Letters {}, &words, &cx).unwrap();
    let letters = Letters {}.fit(&words, &cx).unwrap().apply(words.rows()).unwrap();
    let ranks =
        Features::from_rows(["rank".to_owned()], vec![1.0, 2.0, 3.0, 8.0, 9.0, 7.0]).unwrap();
    let x = Features::join(&[&letters, &ranks]).unwrap();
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
