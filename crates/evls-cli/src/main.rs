//! The `evls` command. It reads arguments and prints; the libraries do the work.

mod batch;
mod corpus;
mod destination;
mod grade;
mod options;
mod profile;
mod progress;
mod serve;
mod study;
mod tables;
mod tutor;
mod word;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Tells which English words a learner will find easy, intermediate or difficult.
#[derive(Parser)]
#[command(name = "evls", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The number of threads. The result is the same for any number [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Grade every word of a text in context
    Grade(grade::Grade),
    /// Show a word's level and meaning, easier synonyms, and why it is hard
    Word(word::LookUp),
    /// Show a text's level, and the words to learn first
    Profile(profile::Profile),
    /// Write a book, page or subtitle file back, with hints on the hard words
    Gloss(study::Gloss),
    /// Make flash cards of the new words of texts
    Deck(study::Deck),
    /// Train a grader on a table of words with levels or scores
    Train(tables::Train),
    /// Add a predicted level and score to each row of a table
    Predict(tables::Predict),
    /// Measure a model or a pipeline against a table
    Eval(tables::Eval),
    /// Count the texts of a field, and find its keywords and the words that go together
    #[command(subcommand)]
    Corpus(corpus::Command),
    /// Place a learner, and teach them words day by day
    Tutor(tutor::Arguments),
    /// Start the web app for a class
    Serve(serve::Serve),
    #[command(hide = true)]
    ReadUpload { name: String },
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(arguments: Arguments) -> Result<()> {
    let threads = arguments.threads.map_or(0, usize::from);
    let mut pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    // The server's main thread waits for signals, and so cannot be one of the pool's.
    if !matches!(arguments.command, Command::Serve(_)) {
        pool = pool.use_current_thread();
    }
    pool.build_global()?;
    match arguments.command {
        Command::Grade(command) => command.run(),
        Command::Word(command) => command.run(),
        Command::Profile(command) => command.run(),
        Command::Gloss(command) => command.run(),
        Command::Deck(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "evls", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Command::Train(command) => command.run(),
        Command::Predict(command) => command.run(),
        Command::Eval(command) => command.run(),
        Command::Corpus(command) => command.run(),
        Command::Tutor(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::ReadUpload { name } => serve::read_upload(name),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(evls::Error::Output(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

fn report(error: &anyhow::Error) {
    eprintln!("evls: {}", evls_io::for_terminal(&format!("{error:#}")));
}

fn main() -> ExitCode {
    let usual = std::panic::take_hook();
    // A reader's panic on a damaged file becomes an error, which says more.
    std::panic::set_hook(Box::new(move |panic| {
        if !evls_io::is_guarded() {
            usual(panic)
        }
    }));
    match run(Arguments::parse()) {
        Err(error) if !is_closed_pipe(&error) => {
            report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
