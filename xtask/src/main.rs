//! `cargo xtask model` rebuilds the shipped English model from its sources, with a fixed seed.

mod build;
mod sources;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;

/// Tasks for those who work on evls.
#[derive(Parser)]
enum Task {
    /// Rebuild the shipped English model
    Model {
        /// The folder of public data sets (see docs/model.md)
        #[arg(long, env = "EVLS_DATA")]
        data: PathBuf,
        /// Where the sources from package registries are kept. Missing ones are fetched
        #[arg(long, default_value_os_t = root().join("sources"))]
        sources: PathBuf,
        /// Where to write the model
        #[arg(long, default_value_os_t = root().join("crates/evls-data/english.evls"))]
        out: PathBuf,
    },
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn main() -> Result<()> {
    let Task::Model { data, sources, out } = Task::parse();
    if !sources.join("complete").exists() {
        let fetched = Command::new("bash")
            .arg(root().join("xtask/fetch-sources.sh"))
            .arg(&sources)
            .status()?;
        ensure!(fetched.success(), "the sources could not be fetched; docs/model.md lists them");
    }
    let folders = sources::Folders { data, packages: sources, lexicon: root().join("lexicon") };
    Ok(build::model(&folders)?.save(out)?)
}
