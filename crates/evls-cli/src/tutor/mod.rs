//! `evls tutor`.

mod session;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Subcommand};
use evls::Cefr;
use evls::nlp::corpus::Corpus;
use evls_io::header::{KNOWN, LEARNER, WORD};
use evls_io::{Sheet, for_terminal};
use evls_tutor::assess::{Mark, Marker, is_exact};
use evls_tutor::{LearnerId, Tutor};
use serde_json::json;
use session::Session;

use crate::destination::require_place;
use crate::options::{ModelOptions, ReportFormat, known_words};

#[derive(Args)]
pub struct Arguments {
    /// The database. It is made if it is missing
    #[arg(long, global = true, value_name = "FILE", default_value = "tutor.db")]
    db: PathBuf,
    /// The learner's name [default: the only learner, or `me` in a new database]
    #[arg(long, global = true, value_name = "NAME")]
    learner: Option<String>,
    #[command(flatten)]
    model: ModelOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Do today's reviews and new words, after a placement test the first time. This is the default
    Study,
    /// Take the placement test
    #[command(alias = "placement")]
    Place,
    /// List words to learn, and why
    Recommend {
        /// How many
        #[arg(long, default_value_t = 10, value_name = "N")]
        top: usize,
        /// How to write them
        #[arg(long, default_value = "text", ignore_case = true)]
        format: ReportFormat,
    },
    /// Show a learner's level and cards, and set their field or level
    #[command(alias = "status")]
    Profile {
        /// Their field, such as biology
        #[arg(long)]
        field: Option<String>,
        /// Their level, in place of a placement test
        #[arg(long, value_name = "CEFR")]
        level: Option<Cefr>,
    },
    /// Give the text that the learner wants to read next
    Text {
        /// Any document that `evls grade` reads
        file: PathBuf,
    },
    /// Add words to the learner's cards. One that was marked as known gets its old card back
    Learn {
        /// Words, or phrases in quotes
        #[arg(required = true, value_name = "WORD")]
        words: Vec<String>,
    },
    /// Read the words that the learner already knows
    Known {
        /// A list, a table or an Anki text export
        file: PathBuf,
    },
    /// Read answers from a table with `learner`, `word` and `known`
    Import {
        /// CSV, TSV or XLSX
        table: PathBuf,
    },
    /// Add `p_known` to each row of a table with `learner` and `word`. A pair that was imported gets 0.98 or 0.02
    Predict {
        /// CSV, TSV or XLSX
        table: PathBuf,
    },
    /// Recommend from a corpus, whose categories are the fields
    Corpus {
        /// A corpus from `evls corpus build`
        file: PathBuf,
    },
    /// Mark a translation from 0 to 10. Unless it is exact, the mark is only a suggestion
    Mark {
        /// The learner's translation
        translation: String,
        /// A good translation. Of several, the nearest counts
        #[arg(long, required = true)]
        reference: Vec<String>,
    },
    /// Write a private copy of the database. It is safe while a server runs
    Backup {
        /// Where to write it. An existing file is never replaced
        file: PathBuf,
    },
    /// List the learners
    Learners,
    /// Print all of a learner's data as JSON
    Export,
    /// Delete a learner and all their data. They must be named with --learner
    Delete,
}

fn print(text: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", for_terminal(text.as_ref()))?)
}

impl Arguments {
    /// The learner who is meant. One who is missing is added if `enrols` is set.
    fn learner(&self, tutor: &Tutor, enrols: bool) -> Result<LearnerId> {
        let name = match &self.learner {
            Some(name) => name,
            None => match &tutor.learners()?[..] {
                [] => "me",
                [only] => return Ok(only.id),
                several => {
                    bail!("the database has {} learners; name one with --learner", several.len())
                }
            },
        };
        let found = tutor.find_learner(name)?;
        if found.is_none() && enrols {
            eprintln!("Adding a new learner, `{}`.", for_terminal(name));
            return Ok(tutor.enrol(name)?);
        }
        found.with_context(|| {
            format!("no learner is called `{name}`; `evls tutor learners` lists them")
        })
    }

    pub fn run(self) -> Result<()> {
        let command = self.command.as_ref().unwrap_or(&Command::Study);
        if let Command::Mark { translation, reference } = command {
            return mark(translation, reference);
        }
        let only_reads = matches!(
            command,
            Command::Predict { .. }
                | Command::Learners
                | Command::Export
                | Command::Delete
                | Command::Backup { .. }
        );
        ensure!(
            !only_reads || self.db.exists(),
            "{}: there is no such database; name one with --db",
            self.db.display()
        );
        require_place(&self.db)?;
        let tutor = Tutor::open(&self.db)?.with_grader(self.model.grader()?);
        // A mistyped name must not add a learner to a class, unless there is something to store.
        let only_shows = matches!(
            command,
            Command::Recommend { .. } | Command::Profile { field: None, level: None }
        );
        let learner = || self.learner(&tutor, !only_reads && (!only_shows || tutor.is_empty()?));
        match command {
            Command::Study => Session::new(&tutor, learner()?).study(),
            Command::Place => Session::new(&tutor, learner()?).place().map(drop),
            Command::Recommend { top, format } => recommend(&tutor, learner()?, *top, *format),
            Command::Profile { field, level } => {
                let id = learner()?;
                field.iter().try_for_each(|field| set_field(&tutor, id, field))?;
                level.iter().try_for_each(|&level| tutor.set_level(id, level))?;
                profile(&tutor, id)
            }
            Command::Text { file } => {
                let body = crate::progress::open(file, true)?.read_all(Tutor::LARGEST_TEXT)?;
                let (id, title) = (
                    learner()?,
                    file.file_stem()
                        .filter(|&stem| stem != "-")
                        .map_or("your text".into(), |stem| stem.to_string_lossy()),
                );
                tutor.add_text(id, &title, &body).with_context(|| file.display().to_string())?;
                recommend(&tutor, id, 10, ReportFormat::Text)
            }
            Command::Learn { words } => {
                let id = learner()?;
                let entries: Vec<_> = words
                    .iter()
                    .map(|word| tutor.word_to_study(word, None))
                    .collect::<Result<_, _>>()?;
                entries.iter().try_for_each(|entry| {
                    tutor.learn(id, &entry.word, entry.pos)?;
                    print(format!("Added {}", session::describe(entry)))
                })
            }
            Command::Known { file } => {
                let words = known_words(file)?;
                tutor.mark_known(learner()?, &words).with_context(|| file.display().to_string())?;
                print(format!("Known words read: {}", words.len()))
            }
            Command::Import { table } => {
                eprintln!(
                    "Answers imported: {}",
                    tutor.import_sheet(Sheet::open(table, &[LEARNER, WORD, KNOWN])?)?
                );
                Ok(())
            }
            Command::Predict { table } => {
                let sheet = Sheet::open(table, &[LEARNER, WORD])?;
                let chances =
                    tutor.predict_sheet(&sheet)?.into_iter().map(|chance| [format!("{chance:.6}")]);
                let names = BTreeSet::from_iter(sheet.texts(LEARNER)?);
                let strangers: Vec<_> = names
                    .into_iter()
                    .filter(|name| matches!(tutor.find_learner(name), Ok(None)))
                    .collect();
                if let Some(first) = strangers.first() {
                    eprintln!(
                        "Names without answers, taken for average learners: {}, such as `{}`",
                        strangers.len(),
                        for_terminal(first)
                    );
                }
                Ok(sheet.write_with(["p_known"], chances, io::stdout())?)
            }
            Command::Corpus { file } => {
                tutor.set_corpus(&Corpus::load(file)?)?;
                print(format!(
                    "Fields: {}",
                    Some(tutor.fields()?.join(", "))
                        .filter(|all| !all.is_empty())
                        .unwrap_or("none".into())
                ))
            }
            Command::Backup { file } => {
                require_place(file)?;
                tutor.back_up(file)?;
                print(format!("Wrote {}.", file.display()))
            }
            Command::Learners => tutor.learners()?.iter().try_for_each(|one| {
                let level = if one.has_level {
                    tutor.standing(one.id)?.cefr.value.name()
                } else {
                    "not placed"
                };
                print(format!("{}\t{level}", one.name))
            }),
            Command::Export => print(format!("{:#}", tutor.export(learner()?)?)),
            Command::Delete => {
                ensure!(
                    self.learner.is_some(),
                    "this cannot be undone; name the learner with --learner"
                );
                tutor.delete_learner(learner()?)?;
                print("Deleted.")
            }
            Command::Mark { .. } => Ok(()),
        }
    }
}

fn mark(translation: &str, references: &[String]) -> Result<()> {
    let mut points: f64 = 0.0;
    for reference in references {
        points = points.max(Marker::english().mark(translation, reference)?.points());
    }
    if references.iter().any(|reference| is_exact(translation, reference)) {
        return print(format!("10.0 ({})", Mark::new(10.0).band().name()));
    }
    print(format!("{points:.1} (a suggestion from shared words; a teacher must check the meaning)"))
}

fn set_field(tutor: &Tutor, id: LearnerId, field: &str) -> Result<()> {
    tutor.set_field(id, field)?;
    let (field, fields) = (tutor.learner(id)?.field, tutor.fields()?);
    if field.is_empty() || fields.contains(&field) {
        return Ok(());
    }
    if !fields.is_empty() {
        eprintln!("The corpus has no such field. It has: {}", for_terminal(&fields.join(", ")));
    }
    if !tutor.has_words_near(&field) {
        eprintln!(
            "No words are near that field's name; write it out in English, as in `computing`."
        );
    }
    Ok(())
}

fn recommend(tutor: &Tutor, id: LearnerId, top: usize, format: ReportFormat) -> Result<()> {
    tutor.recommend(id, top)?.iter().try_for_each(|one| {
        let (entry, cefr, reason) = (&one.entry, one.entry.grade.cefr(), one.reason.to_string());
        print(match format {
            ReportFormat::Text => format!("{:18} {cefr}  {}\n{:23}{reason}", entry.word, entry.gloss, ""),
            ReportFormat::Jsonl => json!({"word": entry.word, "pos": entry.pos, "cefr": cefr, "gloss": entry.gloss, "reason": reason}).to_string(),
        })
    })
}

fn profile(tutor: &Tutor, id: LearnerId) -> Result<()> {
    let (learner, today) = (tutor.learner(id)?, tutor.today(id)?);
    let field =
        if learner.field.is_empty() { "none; set one with --field" } else { &learner.field };
    print(format!(
        "{}\n{}\nField:      {field}\nPace:       {}",
        learner.name,
        session::standing(tutor, id)?,
        learner.style.name()
    ))?;
    print(format!(
        "Cards:      {}, of which {} due\nNew today:  {} to come",
        today.cards, today.due, today.new_words
    ))
}
