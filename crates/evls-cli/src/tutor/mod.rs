//! `evls tutor`.

mod commands;
mod print;
mod session;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Subcommand};
use evls::Cefr;
use evls_io::header::{KNOWN, LEARNER, WORD};
use evls_io::{Sheet, for_terminal};
use evls_tutor::{LearnerHandle, LearnerId, Tutor};

use self::print::{print, print_profile, print_recommendations};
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
        /// Words, phrases in quotes, or sense keys such as husband/VERB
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

impl Command {
    /// Whether it works only on what the database already has.
    fn needs_existing_data(&self) -> bool {
        matches!(
            self,
            Self::Predict { .. }
                | Self::Learners
                | Self::Export
                | Self::Delete
                | Self::Backup { .. }
        )
    }

    /// Whether it stores nothing about the learner.
    fn only_shows(&self) -> bool {
        matches!(self, Self::Recommend { .. } | Self::Profile { field: None, level: None })
    }
}

impl Arguments {
    /// The learner who is meant. One who is missing is added if `enrols` is set.
    fn learner(&self, tutor: &Tutor, enrols: bool) -> Result<LearnerId> {
        let name = match &self.learner {
            Some(name) => name,
            None => match &tutor.as_owner().learners()?[..] {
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
            return commands::mark(translation, reference);
        }
        ensure!(
            !command.needs_existing_data() || self.db.exists(),
            "{}: there is no such database; name one with --db",
            self.db.display()
        );
        require_place(&self.db)?;
        self.run_on(&Tutor::open(&self.db)?.with_grader(self.model.grader()?), command)
    }

    fn run_on(&self, tutor: &Tutor, command: &Command) -> Result<()> {
        let learner = || -> Result<LearnerHandle> {
            // A mistyped name must not add a learner to a class, unless there is something to store.
            let enrols =
                !command.needs_existing_data() && (!command.only_shows() || tutor.is_empty()?);
            Ok(tutor.as_learner(self.learner(tutor, enrols)?)?)
        };
        match command {
            Command::Study => {
                tutor.update_styles()?;
                session::study(learner()?)
            }
            Command::Place => session::place(learner()?).map(drop),
            Command::Recommend { top, format } => {
                print_recommendations(&tutor.recommend(learner()?.id(), *top)?, *format)
            }
            Command::Profile { field, level } => {
                let learner = learner()?;
                if let Some(field) = field {
                    commands::set_field(learner, field)?;
                }
                if let Some(level) = level {
                    learner.set_level(*level)?;
                }
                print_profile(learner)
            }
            Command::Text { file } => {
                let body =
                    crate::progress::open(file, true)?.read_all(LearnerHandle::LARGEST_TEXT)?;
                let learner = learner()?;
                commands::add_text(learner, file, &body)?;
                print_recommendations(&tutor.recommend(learner.id(), 10)?, ReportFormat::Text)
            }
            Command::Learn { words } => commands::learn(learner()?, words),
            Command::Known { file } => {
                let words = known_words(file)?;
                learner()?.mark_known(&words).with_context(|| file.display().to_string())?;
                print(format!("Known words read: {}", words.len()))
            }
            Command::Import { table } => {
                let answers = tutor.import_sheet(Sheet::open(table, &[LEARNER, WORD, KNOWN])?)?;
                eprintln!("Answers imported: {answers}");
                Ok(())
            }
            Command::Predict { table } => commands::predict(tutor, table),
            Command::Corpus { file } => commands::set_corpus(tutor, file),
            Command::Backup { file } => {
                require_place(file)?;
                tutor.back_up(file)?;
                print(format!("Wrote {}.", file.display()))
            }
            Command::Learners => commands::list_learners(tutor),
            Command::Export => print(format!("{:#}", learner()?.export()?)),
            Command::Delete => {
                ensure!(
                    self.learner.is_some(),
                    "this cannot be undone; name the learner with --learner"
                );
                tutor.as_owner().delete_learner(learner()?.id())?;
                print("Deleted.")
            }
            Command::Mark { translation, reference } => commands::mark(translation, reference),
        }
    }
}
