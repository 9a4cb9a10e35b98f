use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ColorChoice, ValueEnum};
use evls_io::{Format, GradeWriter};

use crate::options::ModelOptions;
use crate::progress;

#[derive(Args)]
pub struct Grade {
    /// Plain text files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to write the words
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Output,
    /// Whether text is coloured. Without colour, harder words are in [brackets] and {braces}
    #[arg(long, alias = "colour", default_value = "auto", value_name = "WHEN")]
    color: ColorChoice,
    #[command(flatten)]
    model: ModelOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Text,
    Jsonl,
    Csv,
}

impl Grade {
    pub fn run(self) -> Result<()> {
        let on_screen = io::stdout().is_terminal();
        let wants_colour =
            on_screen && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let format = match (self.format, self.color) {
            (Output::Jsonl, _) => Format::JsonLines,
            (Output::Csv, _) => Format::Csv,
            (Output::Text, ColorChoice::Always) => Format::Coloured,
            (Output::Text, ColorChoice::Auto) if wants_colour => Format::Coloured,
            (Output::Text, _) => Format::Marked,
        };
        let grader = self.model.grader()?;
        let mut writer =
            GradeWriter::new(&grader, format, io::stdout()).naming_files(self.files.len() > 1);
        Ok(self
            .files
            .iter()
            .try_for_each(|path| writer.write(progress::open(path, !on_screen)?))?)
    }
}
