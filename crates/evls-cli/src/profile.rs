//! `evls profile`, which tells a text's level and the words to learn first.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use evls::Order;
use evls_io::{ProfileReport, for_terminal};

use crate::batch::Documents;
use crate::options::{LearnerOptions, ModelOptions, ReportFormat};
use crate::progress;

#[derive(Args)]
pub struct Profile {
    #[command(flatten)]
    documents: Documents,
    /// How to write the profile
    #[arg(long, default_value = "text", ignore_case = true)]
    format: ReportFormat,
    #[command(flatten)]
    learner: LearnerOptions,
    /// The order of the words to learn
    #[arg(long, default_value = "frequency", ignore_case = true)]
    order: WordOrder,
    /// How many words to list
    #[arg(long, default_value_t = 20, value_name = "N")]
    top: usize,
    #[command(flatten)]
    model: ModelOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum WordOrder {
    Frequency,
    Appearance,
}

impl Profile {
    pub fn run(self) -> Result<()> {
        let grader = self.model.grader()?;
        let order = match self.order {
            WordOrder::Frequency => Order::Frequency,
            WordOrder::Appearance => Order::Appearance,
        };
        let learner = self.learner.learner(&grader, None)?;
        let mut between = "";
        let failures = self.documents.each(|path| {
            let profile = evls::parallel::profile(&grader, progress::open(path, true)?)?;
            let report = ProfileReport::new(
                Some(path.display().to_string()),
                profile,
                &learner,
                order,
                self.top,
            );
            let written = match self.format {
                ReportFormat::Jsonl => {
                    writeln!(io::stdout(), "{}", serde_json::json!(report.record()))
                }
                ReportFormat::Text => {
                    writeln!(io::stdout(), "{between}{}", for_terminal(&report.text()))
                }
            };
            between = "\n";
            written.map_err(evls::Error::Output)
        })?;
        failures.into_result()
    }
}
