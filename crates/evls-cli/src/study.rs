//! The commands that make something to study.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use evls::Cefr;
use evls_io::{Input, recognize};

use crate::batch::{Documents, LARGEST_TEXT};
use crate::destination::{deliver, require_free};
use crate::options::{LearnerOptions, ModelOptions};
use crate::progress;

/// The reader's level, unless one is given.
const USUAL_LEVEL: Option<Cefr> = Some(Cefr::B1);

#[derive(Args)]
pub struct Gloss {
    /// An EPUB, HTML, subtitle, Markdown or text file
    file: PathBuf,
    /// Where to write it [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    learner: LearnerOptions,
    #[command(flatten)]
    model: ModelOptions,
}

impl Gloss {
    pub fn run(self) -> Result<()> {
        let grader = self.model.grader()?;
        if let Some(out) = &self.out {
            let inputs = self.learner.inputs().chain(self.model.inputs()).chain([&*self.file]);
            require_free(out, inputs, "a glossed file of this format", |old| {
                recognize::is_glossed(old, &self.file, &grader)
            })?;
        }
        let glossed =
            evls_io::gloss(Input::open(&self.file)?, &self.learner.learner(&grader, USUAL_LEVEL)?)?;
        deliver(&glossed, self.out.as_deref())
    }
}

#[derive(Args)]
pub struct Deck {
    #[command(flatten)]
    documents: Documents,
    /// Where to write it [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The kind of deck [default: apkg if --out ends in .apkg, or else csv]
    #[arg(long, ignore_case = true)]
    format: Option<DeckFormat>,
    /// The deck's name in Anki [default: that of the first file]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    learner: LearnerOptions,
    #[command(flatten)]
    model: ModelOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum DeckFormat {
    #[value(alias = "anki")]
    Apkg,
    Csv,
}

impl Deck {
    fn name(&self) -> String {
        if let Some(name) = &self.name {
            return name.clone();
        }
        match self.documents.paths[0].file_stem() {
            Some(stem) if stem != "-" => stem.to_string_lossy().into_owned(),
            _ => "evls".to_owned(),
        }
    }

    fn is_package(&self) -> bool {
        match self.format {
            Some(format) => format == DeckFormat::Apkg,
            None => {
                let ending = self.out.as_deref().and_then(Path::extension);
                ending.is_some_and(|ending| ending.eq_ignore_ascii_case("apkg"))
            }
        }
    }

    pub fn run(self) -> Result<()> {
        let grader = self.model.grader()?;
        let out = self.out.as_deref();
        let is_package = self.is_package();
        if let Some(out) = out {
            let texts = self.documents.paths.iter().map(PathBuf::as_path);
            let inputs = texts.chain(self.learner.inputs()).chain(self.model.inputs());
            if is_package {
                require_free(out, inputs, "an Anki package from evls", recognize::is_anki_deck)?;
            } else {
                require_free(out, inputs, "a CSV deck from evls", recognize::is_csv_deck)?;
            }
        }
        let learner = self.learner.learner(&grader, USUAL_LEVEL)?;
        let mut deck = evls_io::Deck::default();
        let failures = self.documents.each(|path| {
            deck.add(&progress::open(path, true)?.read_all(LARGEST_TEXT)?, &learner);
            Ok(())
        })?;
        if !failures.is_total() {
            let bytes = if is_package { deck.anki(&self.name())? } else { deck.csv() };
            deliver(&bytes, out)?;
            eprintln!(
                "Made {} cards; {} words have no fitting gloss, and no card",
                deck.cards().len(),
                deck.without_gloss()
            );
        }
        failures.into_result()
    }
}
