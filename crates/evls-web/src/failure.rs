//! What a visitor is told when a request fails.

use axum::http::StatusCode;
use evls_tutor::Error;

pub type Outcome<T = axum::response::Response> = Result<T, Failure>;

/// A request that could not be met, in words for whoever made it.
#[derive(Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub message: String,
}

impl Failure {
    /// The message is made a sentence.
    pub fn new(status: StatusCode, message: impl AsRef<str>) -> Self {
        let mut letters = message.as_ref().trim_end_matches('.').chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        Self { status, message: first.chain(letters).chain(['.']).collect() }
    }

    pub fn refused(message: impl AsRef<str>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn missing() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is no such page")
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again in a moment")
    }

    /// The cause goes to the server's log, and not to the visitor.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        eprintln!("evls: {}", evls_io::for_terminal(&cause.to_string()));
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "something went wrong on the server, and nothing was changed; try again, or tell your teacher",
        )
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Missing(_) => Self::new(StatusCode::NOT_FOUND, error.to_string()),
            Error::Refused(message) => Self::refused(message),
            Error::Evls(error) => error.into(),
            other => Self::internal(other),
        }
    }
}

impl From<evls::Error> for Failure {
    fn from(error: evls::Error) -> Self {
        match error {
            evls::Error::Data { .. } => Self::refused(error.to_string()),
            other => Self::internal(other),
        }
    }
}

impl From<askama::Error> for Failure {
    fn from(error: askama::Error) -> Self {
        Self::internal(error)
    }
}
