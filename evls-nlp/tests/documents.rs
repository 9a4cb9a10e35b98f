//! The stages for documents, against scikit-learn's values and plain counts.

use std::sync::Arc;

use approx::assert_abs_diff_eq;
use evls_core::ndarray::{Array2, array};
use evls_core::persist::Reader;
use evls_core::{Apply, Context, Documents, FeatureExtractor, Features, Targets, Training, check};
use evls_nlp::Language;
use evls_nlp::documents::*;
use serde_json::{Value, from_value};

fn with_english() -> Context {
    let english: Language = Reader::embedded(evls_data::ENGLISH).unwrap().part().unwrap();
    Context::default().with_resource(Arc::new(english))
}

fn texts() -> Training<Documents> {
    let texts = ["the cell has a cell wall", "a wall of money", "the cell divides", "money talks"];
    Training::labelled(
        Documents::from_iter(texts),
        Targets::classes(["life", "trade"], [0, 1, 0, 1]).unwrap(),
    )
    .unwrap()
}

#[track_caller]
fn assert_matches_reference(found: &Features, expected: &Value) {
    let expected: Vec<Vec<f64>> = from_value(expected.clone()).unwrap();
    assert_eq!(found.to_dense().dim(), (expected.len(), expected[0].len()));
    for (&found, expected) in found.to_dense().iter().zip(expected.concat()) {
        assert_abs_diff_eq!(found, expected, epsilon = 1e-12);
    }
}

#[test]
fn tfidf_matches_scikit_learn() {
    let reference: Value = serde_json::from_str(include_str!("tfidf.json")).unwrap();
    let [docs, new] = ["docs", "new_docs"].map(|key| {
        Documents::from_iter(from_value::<Vec<String>>(reference[key].clone()).unwrap())
    });
    for case in reference["cases"].as_array().unwrap() {
        let mut settings = TfIdf::default();
        for (name, value) in case["params"].as_object().unwrap() {
            match &**name {
                "sublinear_tf" => settings.tf = Tf::Log,
                "binary" => settings.tf = Tf::Binary,
                "smooth_idf" => settings.idf = Idf::Unsmoothed,
                "norm" => settings.norm = if value.is_null() { Norm::None } else { Norm::L1 },
                "ngram_range" => settings.ngrams = from_value(value.clone()).unwrap(),
                "min_df" => settings.min_documents = from_value(value.clone()).unwrap(),
                "analyzer" => settings.unit = Unit::Letters,
                other => panic!("{other}"),
            }
        }
        let (model, features) = settings.fit_apply(&docs).unwrap();
        assert_eq!(Value::from(model.terms()), case["vocabulary"], "{settings:?}");
        assert_matches_reference(&features, &case["fit_transform"]);
        assert_matches_reference(&model.apply(&new).unwrap(), &case["transform_new"]);
        assert_eq!(model.apply(&docs).unwrap(), features);
    }
}

#[test]
fn the_article_keeps_words_above_its_cut() {
    let long = format!("rare {}", "filler ".repeat(99));
    let (model, features) =
        TfIdf::article().fit_apply(&Documents::from_iter([&*long, "filler key key"])).unwrap();
    // `rare` weighs ln 2 / 100, and `filler` is in every document.
    assert_eq!(model.terms(), ["key"]);
    assert_abs_diff_eq!(features.to_dense()[[1, 0]], 2.0 / 3.0 * 2f64.ln(), epsilon = 1e-12);
}

#[test]
fn cleaning_gives_each_form() {
    let clean = |form, drop_stop_words| {
        Cleaning { form, drop_stop_words }
            .fit(&texts(), &with_english())
            .unwrap()
            .clean("The mice gave up generalizing!")
    };
    assert_eq!(clean(WordForm::Written, false), "the mice gave up generalizing");
    assert_eq!(clean(WordForm::Stem, true), "mice gave general");
    assert_eq!(clean(WordForm::Lemma, true), "mouse give_up generalize");
}

#[test]
fn cooccurrence_is_symmetric_and_sums_over_categories() {
    let fit = |span| {
        Cooccurrence { span, min_count: 2, max_words: 9 }
            .fit(&texts(), &Context::default())
            .unwrap()
    };
    let matrix = fit(Span::Document);
    assert_eq!(matrix.words(), ["cell", "money", "the", "wall"]);
    let counts = |category| matrix.counts(category).unwrap().to_dense();
    assert_eq!(
        counts(None),
        array![[0., 0., 2., 1.], [0., 0., 0., 1.], [2., 0., 0., 1.], [1., 1., 1., 0.]]
    );
    assert_eq!(counts(None), counts(Some("life")) + counts(Some("trade")));
    let pmi = matrix.pmi(None).unwrap().to_dense();
    assert_abs_diff_eq!(pmi[[1, 3]], (10f64 / 3.0).ln(), epsilon = 1e-12);
    assert_eq!(
        fit(Span::Window(1)).counts(None).unwrap().to_dense().row(2),
        array![2., 0., 0., 0.]
    );
    assert!(matrix.counts(Some("art")).unwrap_err().to_string().contains("life, trade"));
}

#[test]
fn every_stage_keeps_the_contract() {
    let data = texts();
    let cx = with_english();
    check::extractor(&Cleaning { form: WordForm::Lemma, ..Cleaning::default() }, &data, &cx)
        .unwrap();
    check::extractor(&TfIdf { ngrams: (1, 2), ..TfIdf::default() }, &data, &cx).unwrap();
    check::extractor(&Cooccurrence::default(), &data, &cx).unwrap();
    check::extractor(&Word2Vec { min_count: 1, ..Word2Vec::default() }, &data, &cx).unwrap();
}

#[test]
fn vector_files_come_back_whole_or_are_refused() {
    let values = Array2::from_shape_fn((3, 5), |(row, at)| (row as f32 + 0.1).powi(at as i32 - 2));
    let vectors = WordVectors::new(["café", "42", "Cat"], values).unwrap();
    for format in [VectorFormat::Text, VectorFormat::Binary] {
        let mut file = Vec::new();
        vectors.export(&mut file, format).unwrap();
        let read = WordVectors::import("v", &file[..], format).unwrap();
        assert!(vectors.words().iter().all(|word| read.get(word) == vectors.get(word)));
        for end in 4..file.len() - 16 {
            assert!(WordVectors::import("v", &file[..end], format).is_err(), "cut at {end}");
        }
    }
    let error = WordVectors::import("v", &b"a 1 2\nb 1 2 3\n"[..], VectorFormat::Text).unwrap_err();
    assert!(error.to_string().starts_with("v, line 2"), "{error}");
}
