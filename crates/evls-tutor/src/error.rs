//! What can go wrong.

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What can go wrong in the tutor.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What was asked cannot be done. The message is for the person who asked.
    #[error("{0}")]
    Refused(String),
    /// The thing does not exist, or belongs to someone else.
    #[error("there is no {0}")]
    Missing(String),
    /// A file or a text could not be used.
    #[error(transparent)]
    Evls(#[from] evls::Error),
    /// The database could not be read or written.
    #[error("the database failed: {0}; check that it is writable, and that the disk has room")]
    Database(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
    }

    pub(crate) fn missing(thing: impl Into<String>) -> Self {
        Self::Missing(thing.into())
    }
}

/// Text without the spaces round it, if it has from 1 to `most` characters.
pub(crate) fn limited<'t>(what: &str, text: &'t str, most: usize) -> Result<&'t str> {
    match text.trim() {
        "" => Err(Error::refused(format!("the {what} is empty; fill it in"))),
        text if text.chars().nth(most).is_some() => Err(Error::refused(format!(
            "the {what} is over the limit of {most} characters; shorten it"
        ))),
        text => Ok(text),
    }
}
