//! Corpora: exact merging, and what they say of a field.

use std::sync::Arc;

use evls_core::persist::Reader;
use evls_core::{Apply, Context, FeatureExtractor, Training, Words, check, seeded};
use evls_nlp::Language;
use evls_nlp::corpus::{Corpus, Counter, Document, FieldFrequency, Usage};
use rand::Rng;
use rand::seq::SliceRandom;

fn english() -> Language {
    Reader::embedded(evls_data::ENGLISH).unwrap().part().unwrap()
}

fn documents(seed: u64) -> Vec<Document> {
    let fields = [
        ("Biology", ["enzyme", "protein", "membrane", "cell", "gene", "tissue"]),
        ("trade", ["dividend", "investor", "tariff", "market", "profit", "loan"]),
    ];
    let mut rng = seeded(seed);
    let document = |_| {
        let (field, nouns) = fields.choose(&mut rng).unwrap();
        let [a, b, c] = [(); 3].map(|()| nouns.choose(&mut rng).unwrap());
        Document::new(format!("The {a} needs the {b}s of each {c}.")).in_category(*field)
    };
    (0..300).map(document).collect()
}

/// The corpus of `documents`, with a window of 2.
fn count(documents: &[Document]) -> Corpus {
    let english = english();
    let mut counter = Counter::new(&english, 2).unwrap();
    counter.add(documents).unwrap();
    counter.finish()
}

fn bytes_with_vectors(corpus: Corpus) -> Vec<u8> {
    corpus.with_vectors(&Context::default()).unwrap().to_bytes().unwrap()
}

#[test]
fn shards_merge_into_the_very_corpus_of_the_whole() {
    let english = english();
    for seed in 0..5 {
        let mut all = documents(seed);
        let mut rng = seeded(seed);
        let whole = bytes_with_vectors(count(&all));
        all.shuffle(&mut rng);
        let mut counter = Counter::new(&english, 2).unwrap();
        let (shards, rest) = all.split_at(rng.gen_range(0..all.len()));
        for shard in shards.chunks(37) {
            counter.absorb(&count(shard)).unwrap();
        }
        counter.add(rest).unwrap();
        assert!(bytes_with_vectors(counter.finish()) == whole);
    }
    assert!(Counter::new(&english, 3).unwrap().absorb(&count(&[])).is_err());
}

#[test]
fn counts_are_those_of_lemmas() {
    let more = Document { continues: true, ..Document::new("A cell divided.") };
    let corpus = count(&[
        Document::new("Cells divide in 2 ways."),
        more,
        Document::new(" "),
        Document::new("The cell died."),
    ]);
    assert_eq!(corpus.categories()[0].documents, 2);
    assert_eq!(corpus.usage("cell"), Usage { count: 3, documents: 2 });
    let partners = corpus.partners("cell", None).unwrap();
    assert_eq!(partners.iter().find(|partner| partner.lemma == "divide").unwrap().count, 2);
}

#[test]
fn a_field_has_its_keywords_relatives_and_examples() {
    let english = english();
    let corpus = count(&documents(7)).with_vectors(&Context::default()).unwrap();
    let keywords = corpus.keywords(&english, Some("BIOLOGY")).unwrap();
    assert!(keywords[..6].iter().any(|word| word.lemma == "enzyme"));
    assert!(keywords.iter().all(|word| !["loan", "the", "need"].contains(&word.lemma)));
    assert!(
        corpus.vectors().similarity("gene", "cell") > corpus.vectors().similarity("gene", "loan")
    );
    assert!(corpus.partners("gene", Some("trade")).unwrap().is_empty());
    let examples = corpus.examples("tariff");
    assert_eq!(examples.iter().filter(|sentence| sentence.contains("tariff")).count(), 3);
    let misspelled = corpus.find(&english, "protien").unwrap_err();
    assert!(misspelled.to_string().ends_with("did you mean: protein"));
    let no_category = corpus.keywords(&english, Some("art")).unwrap_err();
    assert!(no_category.to_string().contains("biology, trade"));
}

#[test]
fn a_corpus_gives_frequency_features() {
    let cx = Context::default()
        .with_resource(Arc::new(english()))
        .with_resource(Arc::new(count(&documents(7))));
    let data = Training::new(Words::from_iter(["enzymes", "violin"]));
    check::extractor(&FieldFrequency::default(), &data, &cx).unwrap();
    let features = FieldFrequency::default().fit(&data, &cx).unwrap().apply(data.rows()).unwrap();
    assert!(features.to_dense()[[0, 0]] > 3.0);
    assert_eq!(features.to_dense()[[1, 0]], 0.0);
}
