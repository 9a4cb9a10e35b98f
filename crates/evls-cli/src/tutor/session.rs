//! Placement and study in the terminal.

use std::io::{self, BufRead, Write};

use anyhow::Result;
use evls_tutor::{LearnerHandle, Question, Reply, Step, WordEntry};

use super::print::{describe, print, standing};

const PAUSED: &str = "\nStopped. Your answers are saved, and the same command goes on from here.";

/// The next line, or `None` if the learner wants to stop.
fn read(prompt: &str) -> Result<Option<String>> {
    write!(io::stdout(), "{prompt} > ")?;
    io::stdout().flush()?;
    let line = io::stdin().lock().split(b'\n').next().transpose()?;
    let line = line.map(|line| String::from_utf8_lossy(&line).trim().to_lowercase());
    Ok(line.filter(|line| line != "q"))
}

fn reply(question: &Question, heading: &str) -> Result<Option<Reply>> {
    let exercise = &question.exercise;
    let options = &exercise.options;
    print(format!(
        "\n{heading}{}\n\n  {}   ({})\n",
        exercise.kind.instruction(),
        exercise.prompt,
        exercise.hint
    ))?;
    for (option, number) in options.iter().zip(1..) {
        print(format!("  {number}. {option}"))?;
    }
    loop {
        let Some(line) = read(if options.is_empty() { "The word" } else { "1-4" })? else {
            return Ok(None);
        };
        let is_meant = |(at, option): (usize, &String)| {
            line.trim_end_matches(['.', ')']) == (at + 1).to_string()
                || line.eq_ignore_ascii_case(option)
        };
        match options.iter().enumerate().position(is_meant) {
            Some(at) => return Ok(Some(Reply::Option(at))),
            None if ["", "?", "0"].contains(&&*line) => return Ok(Some(Reply::DontKnow)),
            None if options.is_empty() => return Ok(Some(Reply::Text(line))),
            None => print("Type a number, or press Enter if you do not know. q stops.")?,
        }
    }
}

/// Runs the placement test, and tells whether it was finished.
pub fn place(learner: LearnerHandle) -> Result<bool> {
    let all = LearnerHandle::PLACEMENT_QUESTIONS;
    print(format!(
        "{all} questions will find your level. If you do not know a word, press Enter; do not guess. q stops."
    ))?;
    learner.start_placement()?;
    while let Some(question) = learner.placement_question()? {
        let heading = format!("{} of {all}. ", learner.placement_progress()?.unwrap_or(0) + 1);
        let Some(reply) = reply(&question, &heading)? else {
            print(PAUSED)?;
            return Ok(false);
        };
        learner.answer(question.id, &reply)?;
    }
    print(format!("\n{}", standing(learner)?))?;
    Ok(true)
}

/// Runs a day's study, after a placement test if one is needed.
pub fn study(learner: LearnerHandle) -> Result<()> {
    let needs_placing = !learner.profile()?.has_level || learner.placement_progress()?.is_some();
    if needs_placing && !place(learner)? {
        return Ok(());
    }
    let today = learner.today()?;
    print(format!(
        "\nToday: {} to review, and {} new. Press Enter if you do not know. q stops.",
        today.due, today.new_words
    ))?;
    loop {
        let goes_on = match learner.next_step()? {
            Step::Introduce(new) => introduce(learner, &new.entry, &new.reason.to_string())?,
            Step::Practise(question) => practise(learner, &question)?,
            Step::Done => {
                return print(format!(
                    "\nDone for today. You have {} cards.",
                    learner.today()?.cards
                ));
            }
        };
        if !goes_on {
            return print(PAUSED);
        }
    }
}

/// It tells whether the learner wants to go on, as [`practise`] does.
fn introduce(learner: LearnerHandle, entry: &WordEntry, reason: &str) -> Result<bool> {
    let example =
        entry.example.as_ref().map_or(String::new(), |example| format!("\n  “{example}”"));
    print(format!("\nNew word. {reason}\n\n  {}{example}\n", describe(entry)))?;
    loop {
        let was_known = match read("Did you know it already? y/N")?.as_deref() {
            None => return Ok(false),
            Some("y" | "yes") => true,
            Some("" | "n" | "no") => false,
            Some(_) => {
                print("Type y, or press Enter to learn it. q stops.")?;
                continue;
            }
        };
        learner.introduced(entry, was_known)?;
        return Ok(true);
    }
}

fn practise(learner: LearnerHandle, question: &Question) -> Result<bool> {
    let Some(reply) = reply(question, "")? else { return Ok(false) };
    let feedback = learner.answer(question.id, &reply)?;
    let verdict = if feedback.is_correct {
        "Right.".to_owned()
    } else {
        format!("The answer is “{}”.", feedback.solution)
    };
    print(format!("{verdict}\n{}", describe(&feedback.entry)))?;
    Ok(true)
}
