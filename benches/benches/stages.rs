//! The speed of each stage, on seeded input that needs no outside data.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_main};
use evls::baselines::{Logistic, NaiveBayes};
use evls::core::search::{Run, Space};
use evls::core::{
    Apply, Classifier, Context, Documents, FeatureExtractor, Features, FillMissing, MinMax,
    Optimizer, Preprocessor, Select, ZScore,
};
use evls::gan::Wgan;
use evls::metaheur::{CmaEs, Ga, GaThreshold, GroupWeights, Jellyfish, Pso, SwarmMlp, Zebra};
use evls::nlp::documents::{Cleaning, Cooccurrence, TfIdf, Word2Vec, WordForm};
use evls::nlp::{Lexical, Ratings, SoundSignal, UsageSignal};
use evls::signal::{Plmsst, Sckf, Segments};
use evls::{Grader, Level, Training, WordRow, Words};

// The numbers of words that a stage is timed on.
const SMALL: usize = 100;
const LARGE: usize = 2000;

fn context() -> Context {
    Context::default().with_resource(evls::english())
}

/// Entries from all through the lexicon, with their shipped levels.
fn words(count: usize) -> Training<Words> {
    let grader = Grader::english();
    let rated = grader
        .language()
        .entries()
        .filter(|entry| grader.language().rating(entry.id).labelled.is_some());
    let entries: Vec<_> = rated.step_by(20_000 / count).take(count).collect();
    let levels =
        Level::targets(entries.iter().map(|entry| grader.grade_entry(entry.id).unwrap().level()));
    let rows = entries.iter().map(|entry| WordRow::new(entry.lemma).with_pos(entry.pos));
    Training::labelled(rows.collect(), levels.unwrap()).unwrap()
}

fn features(count: usize) -> Training<Features> {
    let words = words(count);
    let raw = Lexical::default().fit(&words, &context()).unwrap().apply(words.rows()).unwrap();
    let scaled =
        ZScore {}.fit(&Training::new(raw.clone()), &context()).unwrap().apply(&raw).unwrap();
    Training::labelled(scaled, words.targets().unwrap().clone()).unwrap()
}

fn text(criterion: &mut Criterion) {
    let grader = Grader::english();
    let mut group = criterion.benchmark_group("text");
    let language = Arc::clone(grader.language());
    let examples: Vec<&str> =
        language.entries().filter_map(|entry| language.meaning(entry.id).example).collect();
    for sentences in [1, examples.len()] {
        let text = examples[examples.len() - sentences..].join(" ");
        group.throughput(Throughput::Elements(text.split(' ').count() as u64));
        group.bench_function(BenchmarkId::new("analyze", sentences), |b| {
            b.iter(|| language.analyze(&text))
        });
        group.bench_function(BenchmarkId::new("grade", sentences), |b| {
            b.iter(|| grader.grade(&text))
        });
        group.bench_function(BenchmarkId::new("profile", sentences), |b| {
            b.iter(|| grader.profile(&text))
        });
    }
}

fn extractor(criterion: &mut Criterion, stage: impl FeatureExtractor<In = Words>) {
    for size in [SMALL, LARGE] {
        let data = words(size);
        let fitted = stage.fit(&data, &context()).unwrap();
        let id = BenchmarkId::new(stage.name(), size);
        criterion
            .benchmark_group("extractor")
            .bench_function(id, |b| b.iter(|| fitted.apply(data.rows())));
    }
}

fn preprocessor(criterion: &mut Criterion, stage: impl Preprocessor<Features>) {
    for size in [SMALL, LARGE] {
        let data = features(size);
        let cx = context();
        criterion
            .benchmark_group("preprocessor")
            .bench_function(BenchmarkId::new(stage.name(), size), |b| {
                b.iter(|| stage.fit(&data, &cx).unwrap().apply(data.rows()))
            });
    }
}

fn signals(criterion: &mut Criterion) {
    let words = words(LARGE);
    let cx = context();
    let mut group = criterion.benchmark_group("signals");
    let series = UsageSignal::default().fit(&words, &cx).unwrap().apply(words.rows()).unwrap();
    let smoothing = Sckf::default().fit(&Training::new(series.clone()), &cx).unwrap();
    group.bench_function("sckf", |b| b.iter(|| smoothing.apply(&series)));
    group.bench_function("plmsst", |b| b.iter(|| Plmsst::default().apply(&series)));
    group.bench_function("segments", |b| b.iter(|| Segments::default().apply(&series)));
}

fn classifier<C: Classifier<In = Features>>(criterion: &mut Criterion, stage: C) {
    let data = features(LARGE);
    let cx = context();
    let mut group = criterion.benchmark_group("classifier");
    let fitted = stage.fit(&data, &cx).unwrap();
    group.sample_size(10).bench_function(BenchmarkId::new(stage.name(), "fit"), |b| {
        b.iter(|| stage.fit(&data, &cx))
    });
    group.bench_function(BenchmarkId::new(stage.name(), "apply"), |b| {
        b.iter(|| fitted.apply(data.rows()))
    });
}

fn optimizer(criterion: &mut Criterion, stage: impl Optimizer) {
    for dimensions in [10, 100] {
        let space = Space::cube(dimensions, -5.0, 5.0).unwrap();
        let bowl = |x: &[f64]| x.iter().map(|x| (x - 1.0).powi(2)).sum();
        criterion
            .benchmark_group("optimizer")
            .bench_function(BenchmarkId::new(stage.name(), dimensions), |b| {
                b.iter(|| Run::new(&stage, black_box(&space), 2000, 7).unwrap().minimize(bowl))
            });
    }
}

fn documents(criterion: &mut Criterion, stage: impl FeatureExtractor<In = Documents>) {
    let language = evls::english();
    let data = Training::new(
        language
            .entries()
            .filter_map(|entry| language.meaning(entry.id).example)
            .collect::<Documents>(),
    );
    let mut group = criterion.benchmark_group("documents");
    group.sample_size(10).bench_function(stage.name(), |b| {
        b.iter(|| stage.fit(&data, &context()).unwrap().apply(data.rows()))
    });
}

fn all() {
    let criterion = &mut Criterion::default().configure_from_args();
    text(criterion);
    extractor(criterion, Lexical::default());
    extractor(criterion, Ratings::default());
    extractor(criterion, UsageSignal::default());
    extractor(criterion, SoundSignal::default());
    documents(criterion, Cleaning { form: WordForm::Lemma, ..Cleaning::default() });
    documents(criterion, TfIdf::default());
    documents(criterion, Cooccurrence::default());
    documents(criterion, Word2Vec::default());
    signals(criterion);

    preprocessor(criterion, FillMissing::default());
    preprocessor(criterion, MinMax::default());
    preprocessor(criterion, ZScore::default());
    preprocessor(criterion, Select::default());
    preprocessor(criterion, GroupWeights { budget: 100, ..GroupWeights::default() });
    classifier(criterion, Wgan::default());
    classifier(criterion, SwarmMlp { budget: 2000, ..SwarmMlp::default() });
    classifier(criterion, GaThreshold { budget: 2000 });
    classifier(criterion, Logistic::default());
    classifier(criterion, NaiveBayes::default());
    optimizer(criterion, Jellyfish::default());
    optimizer(criterion, Zebra::default());
    optimizer(criterion, Pso::default());
    optimizer(criterion, Ga::default());
    optimizer(criterion, CmaEs::default());
}

criterion_main!(all);
