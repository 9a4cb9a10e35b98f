//! `cargo xtask model` rebuilds every shipped pack from its publishers' files, with a fixed seed.

mod build;
mod fetch;
mod marker;
mod similarity;
mod sources;
mod stamp;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use evls::core::persist::write_atomically;
use evls::nlp::Pack;

use crate::sources::Folders;

/// Rebuilds the data that evls ships.
#[derive(Parser)]
struct Arguments {
    /// What to rebuild
    task: Task,
    /// A folder that has the public data sets already (see docs/model.md) [default: fetch them]
    #[arg(long, env = "EVLS_DATA")]
    data: Option<PathBuf>,
    /// Where what is fetched is kept
    #[arg(long, default_value_os_t = root().join("sources"))]
    sources: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Task {
    /// Every pack: those of the English model, and then the two below
    Model,
    /// WordNet's links and the word vectors
    Meanings,
    /// The marker of translations
    Marker,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn fetch_packages(folder: &Path) -> Result<()> {
    if !folder.join("complete").exists() {
        let script = root().join("xtask/fetch-sources.sh");
        let fetched = Command::new("bash").arg(script).arg(folder).status()?;
        ensure!(fetched.success(), "the sources could not be fetched; docs/model.md lists them");
    }
    Ok(())
}

/// Runs another task in a newly compiled xtask, which has the packs that were just written inside it.
fn run_with_new_packs(task: &str, folders: &Folders) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(root())
        .args(["xtask", task, "--sources"])
        .arg(std::path::absolute(&folders.packages)?);
    ensure!(cargo.status()?.success(), "`cargo xtask {task}` failed");
    Ok(())
}

fn rebuild_all(folders: &Folders) -> Result<()> {
    let (grader, language) = build::model(folders)?;
    grader.save(root().join(stamp::GRADING))?;
    write_atomically(&root().join(stamp::MEANINGS), &language.pack_file(Pack::Meanings)?)?;
    write_atomically(&root().join(stamp::TRAINING), &language.pack_file(Pack::Training)?)?;
    similarity::build(folders, &language, &root().join(stamp::SIMILARITY))?;
    run_with_new_packs("marker", folders)?;
    Ok(std::fs::write(root().join(stamp::STAMP), stamp::of_files(&root())?)?)
}

fn main() -> Result<()> {
    let Arguments { task, data, sources } = Arguments::parse();
    let must_fetch = data.is_none();
    let folders = Folders {
        data: data.unwrap_or_else(|| sources.join("data")),
        packages: sources,
        lexicon: root().join("lexicon"),
    };
    match task {
        Task::Model => {
            if must_fetch {
                fetch::data_folder(&folders.packages.join("clones"), &folders.data)?;
            }
            fetch_packages(&folders.packages)?;
            rebuild_all(&folders)
        }
        Task::Meanings => {
            fetch_packages(&folders.packages)?;
            similarity::build(&folders, &evls::english(), &root().join(stamp::SIMILARITY))
        }
        Task::Marker => marker::build(&folders.lexicon, &root().join(stamp::MARKER)),
    }
}
