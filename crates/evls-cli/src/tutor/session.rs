//! Placement and study in the terminal.

use std::io::{self, BufRead, Write};

use anyhow::Result;
use evls_tutor::{Estimate, LearnerId, Question, Reply, Step, Tutor, WordEntry};

use super::print;

const PAUSED: &str = "\nStopped. Your answers are saved, and the same command goes on from here.";

pub struct Session<'t> {
    tutor: &'t Tutor,
    id: LearnerId,
}

/// The next line, or `None` if the learner wants to stop.
fn read(prompt: &str) -> Result<Option<String>> {
    write!(io::stdout(), "{prompt} > ")?;
    io::stdout().flush()?;
    let line = io::stdin().lock().split(b'\n').next().transpose()?;
    let line = line.map(|line| String::from_utf8_lossy(&line).trim().to_lowercase());
    Ok(line.filter(|line| line != "q"))
}

fn reply(question: &Question, heading: &str) -> Result<Option<Reply>> {
    let (exercise, options) = (&question.exercise, &question.exercise.options);
    print(format!(
        "\n{heading}{}\n\n  {}   ({})\n",
        exercise.kind.instruction(),
        exercise.prompt,
        exercise.hint
    ))?;
    options
        .iter()
        .zip(1..)
        .try_for_each(|(option, number)| print(format!("  {number}. {option}")))?;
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

pub fn describe(entry: &WordEntry) -> String {
    let pos = entry.pos.map_or(String::new(), |pos| format!("{}, ", pos.name()));
    format!("{} ({pos}{}): {}", entry.word, entry.grade.cefr(), entry.gloss)
}

pub fn standing(tutor: &Tutor, id: LearnerId) -> Result<String> {
    fn show<T: std::fmt::Display + PartialEq>(
        Estimate { value, low, high }: Estimate<T>,
        unit: &str,
    ) -> String {
        if low == high {
            format!("{value}{unit}")
        } else {
            format!("{value}{unit} (likely {low} to {high})")
        }
    }
    let standing = tutor.standing(id)?;
    Ok(format!(
        "Level:      {}\nVocabulary: about {}",
        show(standing.cefr, ""),
        show(standing.vocabulary, " words")
    ))
}

impl<'t> Session<'t> {
    pub fn new(tutor: &'t Tutor, id: LearnerId) -> Self {
        Self { tutor, id }
    }

    /// Whether the test was finished.
    pub fn place(&self) -> Result<bool> {
        let (Self { tutor, id }, all) = (self, Tutor::PLACEMENT_QUESTIONS);
        print(format!(
            "{all} questions will find your level. If you do not know a word, press Enter; do not guess. q stops."
        ))?;
        tutor.start_placement(*id)?;
        while let Some(question) = tutor.placement_question(*id)? {
            let heading = format!("{} of {all}. ", tutor.placement_progress(*id)?.unwrap_or(0) + 1);
            let Some(reply) = reply(&question, &heading)? else {
                return print(PAUSED).map(|()| false);
            };
            tutor.answer(*id, question.id, &reply)?;
        }
        print(format!("\n{}", standing(tutor, *id)?)).map(|()| true)
    }

    pub fn study(&self) -> Result<()> {
        let Self { tutor, id } = self;
        let needs_placing =
            !tutor.learner(*id)?.has_level || tutor.placement_progress(*id)?.is_some();
        if needs_placing && !self.place()? {
            return Ok(());
        }
        tutor.update_styles()?;
        let today = tutor.today(*id)?;
        print(format!(
            "\nToday: {} to review, and {} new. Press Enter if you do not know. q stops.",
            today.due, today.new_words
        ))?;
        loop {
            let goes_on = match tutor.next_step(*id)? {
                Step::Introduce(new) => self.introduce(&new.entry, &new.reason.to_string())?,
                Step::Practise(question) => self.practise(&question)?,
                Step::Done => {
                    return print(format!(
                        "\nDone for today. You have {} cards.",
                        tutor.today(*id)?.cards
                    ));
                }
            };
            if !goes_on {
                return print(PAUSED);
            }
        }
    }

    fn introduce(&self, entry: &WordEntry, reason: &str) -> Result<bool> {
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
            self.tutor.introduced(self.id, &entry.word, was_known)?;
            return Ok(true);
        }
    }

    fn practise(&self, question: &Question) -> Result<bool> {
        let Some(reply) = reply(question, "")? else { return Ok(false) };
        let feedback = self.tutor.answer(self.id, question.id, &reply)?;
        let verdict = if feedback.is_correct {
            "Right.".to_owned()
        } else {
            format!("The answer is “{}”.", feedback.solution)
        };
        print(format!("{verdict}\n{}", describe(&feedback.entry))).map(|()| true)
    }
}
