//! What a route is: a path, who may use it, and its handler.

use axum::http::Method;

use crate::app::Lane;
use crate::failure::Outcome;
use crate::visit::Visit;

/// Who may use a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Anyone.
    Anyone,
    /// Anyone who is signed in.
    Learner,
    /// A teacher.
    Teacher,
}

pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub access: Access,
    pub lane: Lane,
    /// The most that may be sent.
    pub megabytes: usize,
    pub handler: fn(&Visit) -> Outcome,
}
