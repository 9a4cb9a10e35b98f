//! What the tutor's commands print about words and learners.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use evls_io::for_terminal;
use evls_tutor::{Estimate, LearnerHandle, Recommendation, WordEntry};
use serde_json::json;

use crate::options::ReportFormat;

pub fn print(text: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", for_terminal(text.as_ref()))?)
}

pub fn describe(entry: &WordEntry) -> String {
    let pos = entry.pos.map_or(String::new(), |pos| format!("{}, ", pos.name()));
    format!("{} ({pos}{}): {}", entry.word, entry.grade.cefr(), entry.gloss)
}

fn estimate<T: Display + PartialEq>(
    Estimate { value, low, high }: Estimate<T>,
    unit: &str,
) -> String {
    if low == high {
        format!("{value}{unit}")
    } else {
        format!("{value}{unit} (likely {low} to {high})")
    }
}

pub fn standing(learner: LearnerHandle) -> Result<String> {
    let standing = learner.standing()?;
    Ok(format!(
        "Level:      {}\nVocabulary: about {}",
        estimate(standing.cefr, ""),
        estimate(standing.vocabulary, " words")
    ))
}

pub fn print_recommendations(words: &[Recommendation], format: ReportFormat) -> Result<()> {
    for word in words {
        let WordEntry { word: lemma, sense, pos, grade, gloss, .. } = &word.entry;
        let cefr = grade.cefr();
        let reason = word.reason.to_string();
        print(match format {
            ReportFormat::Text => format!("{lemma:18} {cefr}  {gloss}\n{:23}{reason}", ""),
            ReportFormat::Jsonl => {
                json!({"word": lemma, "sense": sense, "pos": pos, "cefr": cefr, "gloss": gloss, "reason": reason}).to_string()
            }
        })?;
    }
    Ok(())
}

pub fn print_profile(learner: LearnerHandle) -> Result<()> {
    let profile = learner.profile()?;
    let today = learner.today()?;
    let field =
        if profile.field.is_empty() { "none; set one with --field" } else { &profile.field };
    print(&profile.name)?;
    print(standing(learner)?)?;
    print(format!("Field:      {field}"))?;
    print(format!("Pace:       {}", profile.style.name()))?;
    print(format!("Cards:      {}, of which {} due", today.cards, today.due))?;
    print(format!("New today:  {} to come", today.new_words))
}
