//! What the examples on sequence models share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use evls::core::Context;
use evls_io::Input;
use evls_neural::Schedule;

const LARGEST_FILE_BYTES: usize = 256 << 20;
const FEWEST_STEPS: usize = 200;

/// The options of every training.
#[derive(Debug, clap::Args)]
pub struct Run {
    /// A folder in which models are kept. Training resumes from what is there
    #[arg(long)]
    pub checkpoints: Option<PathBuf>,
    /// The seed
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

impl Run {
    /// A schedule whose checkpoint has this name.
    pub fn schedule(&self, name: &str, steps: usize, batch: usize, rate: f32) -> Result<Schedule> {
        if let Some(folder) = &self.checkpoints {
            std::fs::create_dir_all(folder)?;
        }
        Ok(Schedule {
            steps,
            batch,
            rate,
            checkpoint: self.checkpoints.as_ref().map(|folder| folder.join(format!("{name}.evls"))),
        })
    }

    /// A context that prints each tenth of a training.
    pub fn context(&self, name: &str) -> Context {
        let name = name.to_owned();
        let start = std::time::Instant::now();
        Context::default().with_seed(self.seed).with_progress(move |progress| {
            if progress.done % progress.total.div_ceil(10) == 0 || progress.done == progress.total {
                eprintln!(
                    "{name}: step {} of {}, {:.0} s",
                    progress.done,
                    progress.total,
                    start.elapsed().as_secs_f64()
                );
            }
        })
    }
}

/// The text of a file with a sentence on each line.
pub fn read(path: &Path) -> Result<String> {
    Ok(Input::open(path)?.text()?.read_all(LARGEST_FILE_BYTES)?)
}

/// The steps of this many passes over the sentences, and at least 200.
pub fn steps(epochs: f64, sentences: usize, batch: usize) -> usize {
    ((epochs * sentences as f64 / batch as f64) as usize).max(FEWEST_STEPS)
}
