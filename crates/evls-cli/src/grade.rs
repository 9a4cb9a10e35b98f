//! `evls grade`, which grades every word of a text.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, bail};
use clap::{Args, ColorChoice, ValueEnum};
use evls::Learner;
use evls_io::corpus::read_documents;
use evls_io::{Format, GradeWriter, Page, TextReader};

use crate::batch::{Documents, LARGEST_TEXT};
use crate::options::{LearnerOptions, ModelOptions};
use crate::progress;

#[derive(Args)]
pub struct Grade {
    #[command(flatten)]
    documents: Documents,
    /// How to write the words
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Output,
    /// With --format jsonl, add each word's `sense` and `gloss`
    #[arg(long)]
    meanings: bool,
    /// Whether text is coloured. Without colour, harder words are in [brackets] and {braces}
    #[arg(long, alias = "colour", default_value = "auto", value_name = "WHEN")]
    color: ColorChoice,
    /// Grade each line, or each JSON line, as a text of its own, named by its `id` or its number
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    learner: LearnerOptions,
    #[command(flatten)]
    model: ModelOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Text,
    Jsonl,
    Csv,
    Html,
}

impl Grade {
    pub fn run(self) -> Result<()> {
        let grader = self.model.grader()?;
        let learner = self.learner.learner(&grader, None)?;
        let on_screen = io::stdout().is_terminal();
        let wants_colour =
            on_screen && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let format = match (self.format, self.color) {
            (Output::Jsonl, _) if self.meanings => Format::JsonLinesWithMeanings,
            _ if self.meanings => {
                bail!("--meanings needs --format jsonl; `evls gloss` puts hints in a text")
            }
            (Output::Html, _) if self.lines => bail!("a page holds whole files; leave out --lines"),
            (Output::Html, _) => return self.page(&learner),
            (Output::Jsonl, _) => Format::JsonLines,
            (Output::Csv, _) => Format::Csv,
            (Output::Text, ColorChoice::Always) => Format::Coloured,
            (Output::Text, ColorChoice::Auto) if wants_colour => Format::Coloured,
            (Output::Text, _) => Format::Marked,
        };
        let mut writer = GradeWriter::new(&grader, format, io::stdout())
            .naming_files(self.lines || self.documents.are_several());
        if self.learner.is_given() {
            writer = writer.only_new_to(learner);
        }
        let grade = |path: &Path| {
            if !self.lines {
                return writer.write(progress::open(path, !on_screen)?);
            }
            read_documents(progress::input(path, !on_screen)?, true, |texts| {
                for document in texts {
                    writer.write(TextReader::of(document.name, document.text))?;
                }
                Ok(())
            })
        };
        self.documents.each(grade)?.into_result()
    }

    fn page(&self, learner: &Learner) -> Result<()> {
        let mut page = Page::new(learner);
        let failures = self.documents.each(|path| {
            // A page is passed on to others, so it shows no folders.
            let title = match path.file_name() {
                Some(name) if name != "-" => name.to_string_lossy(),
                _ => "Text".into(),
            };
            page.add(&title, &progress::open(path, true)?.read_all(LARGEST_TEXT)?);
            Ok(())
        })?;
        if !failures.is_total() {
            io::stdout().write_all(page.html().as_bytes())?;
        }
        failures.into_result()
    }
}
