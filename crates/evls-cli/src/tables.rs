//! The commands that read a table of words.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use evls::{Evaluation, Grader};
use evls_charts::report;
use evls_io::{Table, recognize};

use crate::destination::require_free;
use crate::options::{ModelOptions, PipelineOptions};

#[derive(Args)]
pub struct Train {
    /// CSV, TSV or XLSX with `word`, then `level` or `score`, and optionally `pos` and `sentence`
    table: PathBuf,
    /// Where to write the model
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    pipeline: PipelineOptions,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let pipeline = self.pipeline.builder()?;
        let data = Table::open(&self.table)?.training()?;
        let inputs = self.pipeline.inputs().chain([&*self.table]);
        require_free(&self.out, inputs, "an evls model", |old| Grader::load(old).is_ok())?;
        let grader = Grader::fit(&pipeline, &data)?;
        grader.save(&self.out)?;
        // This clears the progress bars.
        drop(pipeline);
        for (name, value) in grader.pipeline().tuned() {
            eprintln!("Tuned {name} to {}", *value as f32);
        }
        eprintln!("Trained on {} rows, and wrote {}", data.len(), self.out.display());
        Ok(())
    }
}

#[derive(Args)]
pub struct Predict {
    /// CSV, TSV or XLSX with `word`, and optionally `pos` and `sentence`; or a list of words
    table: PathBuf,
    #[command(flatten)]
    model: ModelOptions,
}

impl Predict {
    pub fn run(self) -> Result<()> {
        let table = Table::open(&self.table)?;
        Ok(table.write_predictions(&self.model.grader()?.predict(&table.words())?, io::stdout())?)
    }
}

#[derive(Args)]
#[command(mut_arg("model", |model| model.conflicts_with_all(["pipeline", "optimizer", "corpus", "folds"])))]
#[command(mut_arg("syllabus", |syllabus| syllabus.conflicts_with_all(["pipeline", "optimizer", "corpus", "folds"])))]
pub struct Eval {
    /// CSV, TSV or XLSX with `word`, then `level` or `score`
    table: PathBuf,
    #[command(flatten)]
    model: ModelOptions,
    #[command(flatten)]
    pipeline: PipelineOptions,
    /// Cross-validate the pipeline in this many folds, grouped by lemma [default with --pipeline: 5]
    #[arg(long, value_name = "N")]
    folds: Option<usize>,
    /// Also write the figures and plots into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

impl Eval {
    fn require_free_report(&self, folder: &Path) -> Result<()> {
        ensure!(!folder.is_file(), "{}: this is a file; name a folder", folder.display());
        if !folder.exists() {
            return Ok(());
        }
        for name in report::FILES {
            let inputs = self.model.inputs().chain(self.pipeline.inputs()).chain([&*self.table]);
            require_free(&folder.join(name), inputs, "part of a report", |old| {
                report::is_part(&recognize::start(old))
            })?;
        }
        Ok(())
    }

    pub fn run(self) -> Result<()> {
        if let Some(folder) = &self.report {
            self.require_free_report(folder)?;
        }
        let data = Table::open(&self.table)?.training()?;
        let evaluation = if self.pipeline.is_chosen() || self.folds.is_some() {
            Evaluation::of_pipeline(&self.pipeline.builder()?, &data, self.folds.unwrap_or(5))?
        } else {
            Evaluation::of_grader(&self.model.grader()?, &data)?
        };
        if let Some(folder) = &self.report {
            report::write(&evaluation, folder)?;
        }
        Ok(io::stdout().write_all(report::text(&evaluation).as_bytes())?)
    }
}
