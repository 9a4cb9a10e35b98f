//! The options that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use evls::core::{PipelineBuilder, PipelineSpec, StageSpec};
use evls::nlp::corpus::Corpus;
use evls::{Cefr, Grader, Learner, pipelines};
use evls_io::{Table, TextReader};

use crate::progress;

#[derive(Args)]
pub struct ModelOptions {
    /// A model from `evls train` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// A table of words and levels that come before the model's
    #[arg(long, value_name = "TABLE", alias = "levels")]
    syllabus: Vec<PathBuf>,
}

impl ModelOptions {
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.model.iter().chain(&self.syllabus).map(PathBuf::as_path)
    }

    pub fn grader(&self) -> Result<Grader> {
        let mut grader = match &self.model {
            Some(path) => Grader::load(path)?,
            None => Grader::english(),
        };
        for path in &self.syllabus {
            let levels = Table::open(path)?.levels()?;
            for (row, _) in &levels {
                grader.check_key(&row.word).with_context(|| path.display().to_string())?;
            }
            grader = grader.with_levels(levels);
        }
        Ok(grader)
    }
}

#[derive(Args)]
pub struct LearnerOptions {
    /// The reader's level, A1 to C2: only harder words are new [default: B1 for gloss and deck]
    #[arg(long, alias = "level", value_name = "CEFR")]
    pub above: Option<Cefr>,
    /// Words that the reader knows: a list, a table or an Anki text export
    #[arg(long, value_name = "FILE")]
    known: Vec<PathBuf>,
}

impl LearnerOptions {
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.known.iter().map(PathBuf::as_path)
    }

    pub fn is_given(&self) -> bool {
        self.above.is_some() || !self.known.is_empty()
    }

    pub fn learner(&self, grader: &Grader, usual: Option<Cefr>) -> Result<Learner> {
        let mut learner = Learner::new(grader);
        if let Some(level) = self.above.or(usual) {
            learner = learner.at(level);
        }
        for path in &self.known {
            learner = learner.knowing(known_words(path)?);
        }
        Ok(learner)
    }
}

/// Reads a list of known words, and tells of any that look like a mistake.
pub fn known_words(path: &Path) -> Result<Vec<String>> {
    let words = evls_io::read_known(path)?;
    let grader = Grader::english();
    for word in &words {
        grader.check_key(word).with_context(|| path.display().to_string())?;
    }
    if let Some(notice) = doubt_about(&words) {
        eprintln!("{}", evls_io::for_terminal(&format!("{}: {notice}", path.display())));
    }
    Ok(words)
}

/// A list is in doubt if it is empty, or if over a quarter of it is not in the lexicon.
fn doubt_about(words: &[String]) -> Option<String> {
    if words.is_empty() {
        return Some("it lists no known words".to_owned());
    }
    let english = evls::english();
    let is_listed = |item: &str| english.look_up(english.headword(item), None).is_some();
    let strange: Vec<_> =
        words.iter().filter(|word| !word.split(['/', ',', ';']).any(is_listed)).collect();
    if 4 * strange.len() <= words.len() {
        return None;
    }
    Some(format!(
        "{} of its {} items, such as `{}`, are not in the lexicon; put one English word first on each line",
        strange.len(),
        words.len(),
        strange[0]
    ))
}

#[derive(Args)]
pub struct PipelineOptions {
    /// The name of a built-in pipeline, or a TOML file [default: default]
    #[arg(long, value_name = "NAME|FILE", long_help = pipeline_help())]
    pipeline: Option<String>,
    /// The pipeline's optimizer: jellyfish, pso, ga, cmaes, zebra or random, then any settings, as in "pso, topology = 'ring'"
    #[arg(long, value_name = "NAME")]
    optimizer: Option<StageSpec>,
    /// A folder of WAV files, each named for its word, for a pipeline with a `sound` stage
    #[arg(long, value_name = "DIR")]
    recordings: Option<PathBuf>,
    /// A corpus from `evls corpus build`, whose word counts are added to the features
    #[arg(long, value_name = "FILE")]
    corpus: Option<PathBuf>,
    /// The seed. One seed gives one result [default: the pipeline's, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn pipeline_help() -> String {
    let line = |(name, toml): &(&str, &str)| {
        format!("\n  {name:14}{}", toml.lines().next().unwrap_or("").trim_start_matches("# "))
    };
    format!(
        "A TOML file, or one of these:{}",
        pipelines::NAMED.iter().map(line).collect::<String>()
    )
}

/// A name with a dot or a slash is that of a TOML file. Any other is that of a built-in pipeline.
fn read_pipeline(name: &str) -> Result<PipelineSpec> {
    const LARGEST_FILE: usize = 1 << 20;
    if !name.contains(['.', '/', '\\']) {
        return Ok(pipelines::named(name)?);
    }
    let toml = TextReader::open(Path::new(name))?.read_all(LARGEST_FILE)?;
    toml.parse::<PipelineSpec>().context(name.to_owned())
}

impl PipelineOptions {
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.pipeline.iter().map(Path::new).chain(self.corpus.as_deref())
    }

    pub fn is_chosen(&self) -> bool {
        self.pipeline.is_some() || self.optimizer.is_some() || self.corpus.is_some()
    }

    pub fn builder(&self) -> Result<PipelineBuilder> {
        let name = self.pipeline.as_deref().unwrap_or("default");
        let mut spec = read_pipeline(name)?;
        spec.optimizer = self.optimizer.clone().or(spec.optimizer);
        spec.seed = self.seed.unwrap_or(spec.seed);
        if self.corpus.is_some() && spec.stage_mut("field").is_none() {
            spec.features.push("field".parse()?);
        }
        let mut builder = spec
            .builder(&pipelines::registry())
            .context(name.to_owned())?
            .progress(progress::bars());
        if let Some(path) = &self.corpus {
            builder = builder.resource(Arc::new(Corpus::load(path)?));
        }
        let Some(folder) = &self.recordings else { return Ok(builder) };
        ensure!(
            spec.stage_mut("sound").is_some(),
            "{name} has no `sound` stage to use recordings; try --pipeline paper"
        );
        Ok(builder.resource(Arc::new(evls::read_recordings(folder)?)))
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Jsonl,
}
