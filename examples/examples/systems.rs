//! The vocabulary article's comparison: its own chain, a BiLSTM, a CNN and a semantic baseline.
//!
//! `cargo run --release -p evls-examples --features neural --example systems -- TABLE...`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use evls::baselines::Logistic;
use evls::core::search::Dimension;
use evls::core::validation::folds;
use evls::core::{PipelineBuilder, Tuning};
use evls::metaheur::Jellyfish;
use evls::nlp::Lexical;
use evls::{Cefr, Evaluation, Grader, Pipeline, Training, pipelines};
use evls_charts::{Chart, Series};
use evls_examples::spread;
use evls_io::Table;
use evls_neural::{Architecture, LetterNetwork, Letters};

/// Holds out fifths of the words, and tunes every system by jellyfish search on as many trials.
#[derive(Parser)]
struct Arguments {
    /// Tables of words and CEFR levels
    #[arg(required = true)]
    tables: Vec<PathBuf>,
    /// How many of the five folds are run
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=5))]
    folds: u8,
    /// The trials of each system's settings
    #[arg(long, default_value_t = 4)]
    trials: u64,
    /// Where to write the chart
    #[arg(long, default_value = "systems.svg")]
    svg: PathBuf,
}

/// A pipeline that searches these settings, and is built by `make` from their values.
fn tuned(
    trials: u64,
    settings: Vec<(&str, Dimension)>,
    make: impl Fn(&[f64]) -> PipelineBuilder + Send + Sync + 'static,
) -> Result<PipelineBuilder> {
    let tuning =
        Tuning::new(settings, Arc::new(Jellyfish::default()), move |values| Ok(make(values)))?;
    Ok(PipelineBuilder::tuned(tuning.budget(trials).folds(2)))
}

fn systems(trials: u64) -> Result<Vec<(String, PipelineBuilder)>> {
    let mut paper = pipelines::named("paper")?;
    let registry = pipelines::registry();
    paper.classifier.set("tuning_budget", trials)?;
    let mut all = vec![("paper".to_owned(), paper.builder(&registry)?)];
    // The paper's own features, without its scaling and its classifier.
    paper.preprocess.clear();
    let same_features = paper.builder(&registry)?;
    for (name, architecture) in [("BiLSTM", Architecture::BiLstm), ("CNN", Architecture::Cnn)] {
        for (reads, start) in
            [("letters", Pipeline::builder()), ("and features", same_features.clone())]
        {
            let make = move |values: &[f64]| {
                let network = LetterNetwork {
                    architecture,
                    rate: values[0] as f32,
                    dropout: values[1] as f32,
                    ..LetterNetwork::default()
                };
                start.clone().features(Letters {}).classifier(network)
            };
            let settings = vec![
                ("rate", Dimension::log(1e-3, 2e-2)),
                ("dropout", Dimension::linear(0.0, 0.4)),
            ];
            all.push((format!("{name}, {reads}"), tuned(trials, settings, make)?));
        }
    }
    let semantic = |values: &[f64]| {
        Pipeline::builder()
            .features(Lexical {})
            .preprocess(evls::core::Keep::group("embedding"))
            .classifier(Logistic { penalty: values[0], ..Logistic::default() })
    };
    all.push((
        "Embeddings, linear".into(),
        tuned(trials, vec![("penalty", Dimension::log(0.1, 100.0))], semantic)?,
    ));
    Ok(all)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn main() -> Result<()> {
    let Arguments { tables, folds: count, trials, svg } = Arguments::parse();
    let rows = tables
        .iter()
        .map(|path| Table::open(path)?.levels())
        .collect::<evls::Result<Vec<_>>>()?
        .concat();
    let targets = Cefr::targets(rows.iter().map(|(_, grade)| grade.cefr()))?;
    let data = Training::labelled(rows.into_iter().map(|(row, _)| row).collect(), targets)?
        .grouped_by_word();
    let mut series = Vec::new();
    println!(
        "| System | Accuracy | Macro-F1 | Seconds to tune, train and grade the lexicon |\n|---|---|---|---|"
    );
    for (name, pipeline) in systems(trials)? {
        let mut accuracies = Vec::new();
        let mut macro_f1s = Vec::new();
        let mut seconds = Vec::new();
        for fold in folds(&data, 5, 0)?.into_iter().take(count.into()) {
            let start = Instant::now();
            let grader = Grader::fit(&pipeline, &data.select(&fold.train))?;
            seconds.push(start.elapsed().as_secs_f64());
            let levels = Evaluation::of_grader(&grader, &data.select(&fold.test))?
                .levels
                .context("there are no levels")?;
            accuracies.push(levels.confusion.accuracy());
            macro_f1s.push(levels.confusion.macro_f1());
        }
        let points = vec![(0.0, mean(&accuracies)), (1.0, mean(&macro_f1s))];
        println!(
            "| {name} | {} | {} | {} |",
            spread(accuracies, 3),
            spread(macro_f1s, 3),
            spread(seconds, 0)
        );
        series.push(Series { name, points });
    }
    let chart = Chart { title: "Three levels, on unseen words", x: "", y: "" };
    Ok(std::fs::write(svg, chart.bars(&["Accuracy", "Macro-F1"], &series)?)?)
}
