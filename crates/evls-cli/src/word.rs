//! `evls word`, which explains single words and phrases.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Args;
use evls::Explanation;
use evls_io::for_terminal;
use serde_json::json;

use crate::options::{ModelOptions, ReportFormat};

#[derive(Args)]
pub struct LookUp {
    /// Words, or phrases in quotes
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    /// How to write the answer
    #[arg(long, default_value = "text", ignore_case = true)]
    format: ReportFormat,
    #[command(flatten)]
    model: ModelOptions,
}

impl LookUp {
    pub fn run(self) -> Result<()> {
        let grader = self.model.grader()?;
        let mut parts = Vec::new();
        for word in &self.words {
            ensure!(
                word.contains(char::is_alphabetic),
                "`{word}` has no letters; give a word or a phrase"
            );
            for explanation in grader.explain(word)? {
                parts.push(match self.format {
                    ReportFormat::Text => for_terminal(&text(&explanation)).into_owned(),
                    ReportFormat::Jsonl => json!(explanation.record(word)).to_string(),
                });
            }
        }
        let between = if self.format == ReportFormat::Text { "\n\n" } else { "\n" };
        Ok(writeln!(io::stdout(), "{}", parts.join(between))?)
    }
}

fn text(word: &Explanation) -> String {
    let pos = word.pos.map_or(String::new(), |pos| format!(" ({})", pos.name()));
    let grade = word.grade;
    let mut text = format!(
        "{}{pos}: {}, {}, score {:.3}",
        word.lemma,
        grade.level(),
        grade.cefr(),
        grade.score()
    );
    let mut section = |title: &str, lines: Vec<String>| {
        for (at, line) in lines.iter().enumerate() {
            text += &format!("\n  {:10}{line}", if at == 0 { title } else { "" });
        }
    };
    let easier: Vec<_> =
        word.easier.iter().map(|(lemma, grade)| format!("{lemma} ({})", grade.cefr())).collect();
    section("means", word.glosses.iter().map(ToString::to_string).collect());
    section("example", word.example.iter().map(ToString::to_string).collect());
    section("easier", easier.chunks(5).map(|few| few.join(", ")).collect());
    section("why hard", word.reasons.iter().map(ToString::to_string).collect());
    text
}
