//! The error type of all evls crates.

use std::path::PathBuf;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The one error type of all evls crates. Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A stage or a pipeline is set up wrongly.
    #[error("{stage}: {problem}")]
    Settings {
        /// The stage whose settings are wrong.
        stage: String,
        /// What is wrong, and what to do.
        problem: String,
    },
    /// The data do not suit the stage, function or format that was given them.
    #[error("{place}: {problem}")]
    Data {
        /// The stage, function or file and line that refused them.
        place: String,
        /// What is wrong, and what to do.
        problem: String,
    },
    /// A name is not in the [`Registry`](crate::Registry).
    #[error("unknown stage `{name}`; register it, or use one of: {}", known.join(", "))]
    UnknownStage {
        /// The name that was asked for.
        name: String,
        /// The names that would have been found.
        known: Vec<String>,
    },
    /// The bytes are not a whole, unaltered model or corpus.
    #[error("{0}; copy it again, or make a new one")]
    Corrupt(String),
    /// The model was written by a later release.
    #[error("{part} has version {found}, and this release reads up to {supported}; upgrade evls")]
    Newer {
        /// The file format, or the stage, that is too new.
        part: String,
        /// The version in the file.
        found: u32,
        /// The latest version that this release reads.
        supported: u32,
    },
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        cause: std::io::Error,
    },
    /// Results could not be written to their stream.
    #[error("the output failed: {0}; check that its disk has room")]
    Output(std::io::Error),
    /// A stage breaks the contract that [`check`](crate::check) tests.
    #[error("{stage} breaks the stage contract: {problem}")]
    Contract {
        /// The stage under test.
        stage: String,
        /// The rule that it breaks.
        problem: String,
    },
}

impl Error {
    /// An [`Error::Settings`].
    pub fn settings(stage: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Settings { stage: stage.into(), problem: problem.into() }
    }

    /// An [`Error::Data`].
    pub fn data(place: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Data { place: place.into(), problem: problem.into() }
    }

    /// An [`Error::Io`].
    pub fn io(path: impl Into<PathBuf>, cause: std::io::Error) -> Self {
        Self::Io { path: path.into(), cause }
    }
}
