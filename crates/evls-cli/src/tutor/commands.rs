//! The tutor's commands that ask no questions.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use evls::nlp::corpus::Corpus;
use evls_io::header::{LEARNER, WORD};
use evls_io::{Sheet, for_terminal};
use evls_tutor::assess::{Mark, Marker, is_exact};
use evls_tutor::{LearnerHandle, Tutor};

use super::print::{describe, print};

pub fn mark(translation: &str, references: &[String]) -> Result<()> {
    let mut points: f64 = 0.0;
    for reference in references {
        points = points.max(Marker::english().mark(translation, reference)?.points());
    }
    if references.iter().any(|reference| is_exact(translation, reference)) {
        return print(format!("10.0 ({})", Mark::new(10.0).band().name()));
    }
    print(format!("{points:.1} (a suggestion from shared words; a teacher must check the meaning)"))
}

/// Sets the field, with a warning if it will give no words.
pub fn set_field(learner: LearnerHandle, field: &str) -> Result<()> {
    learner.set_field(field)?;
    let field = learner.profile()?.field;
    let fields = learner.fields()?;
    if field.is_empty() || fields.contains(&field) {
        return Ok(());
    }
    if !fields.is_empty() {
        eprintln!("The corpus has no such field. It has: {}", for_terminal(&fields.join(", ")));
    }
    if !learner.dictionary()?.has_words_near(&field) {
        eprintln!(
            "No words are near that field's name; write it out in English, as in `computing`."
        );
    }
    Ok(())
}

pub fn add_text(learner: LearnerHandle, file: &Path, body: &str) -> Result<()> {
    let title = match file.file_stem() {
        Some(stem) if stem != "-" => stem.to_string_lossy(),
        _ => "your text".into(),
    };
    learner.add_text(&title, body).with_context(|| file.display().to_string())?;
    Ok(())
}

/// Adds every word, or none if one of them has no meaning.
pub fn learn(learner: LearnerHandle, words: &[String]) -> Result<()> {
    let dictionary = learner.dictionary()?;
    let entries: Vec<_> =
        words.iter().map(|word| dictionary.word_to_study(word, None)).collect::<Result<_, _>>()?;
    for entry in &entries {
        learner.learn(entry)?;
        print(format!("Added {}", describe(entry)))?;
    }
    Ok(())
}

pub fn predict(tutor: &Tutor, table: &Path) -> Result<()> {
    let sheet = Sheet::open(table, &[LEARNER, WORD])?;
    let chances = tutor.predict_sheet(&sheet)?.into_iter().map(|chance| [format!("{chance:.6}")]);
    let mut strangers = BTreeSet::from_iter(sheet.texts(LEARNER)?);
    strangers.retain(|name| matches!(tutor.find_learner(name), Ok(None)));
    if let Some(first) = strangers.first() {
        eprintln!(
            "Names without answers, taken for average learners: {}, such as `{}`",
            strangers.len(),
            for_terminal(first)
        );
    }
    Ok(sheet.write_with(["p_known"], chances, io::stdout())?)
}

pub fn set_corpus(tutor: &Tutor, file: &Path) -> Result<()> {
    let fields = tutor.as_owner().set_corpus(&Corpus::load(file)?)?;
    print(format!("Fields: {}", if fields.is_empty() { "none".into() } else { fields.join(", ") }))
}

pub fn list_learners(tutor: &Tutor) -> Result<()> {
    let owner = tutor.as_owner();
    for learner in owner.learners()? {
        let level = if learner.has_level {
            owner.standing_of(learner.id)?.cefr.value.name()
        } else {
            "not placed"
        };
        print(format!("{}\t{level}", learner.name))?;
    }
    Ok(())
}
