//! The JSON API, which `assets/openapi.json` describes. It reads nothing of the class's.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use evls::{Cefr, Learner, Order};
use evls_io::{ProfileReport, TextReader};
use serde_json::Value;

use crate::failure::{Failure, Outcome};
use crate::visit::Visit;

const WORDS_TO_LEARN: usize = 20;

/// The text, and the learner's level if it is given.
fn asked(visit: &Visit) -> Outcome<(String, Option<Cefr>)> {
    visit.app.limits.api(visit.sent.address)?;
    if visit.sent.content_type.starts_with("text/plain") {
        return Ok((
            TextReader::new("the text", &visit.sent.body[..]).read_all(usize::MAX)?,
            visit.parsed("level")?,
        ));
    }
    let wrong = || {
        Failure::refused(
            r#"send JSON such as {"text": "A few words."}, or plain text as text/plain"#,
        )
    };
    let Ok(Value::Object(mut fields)) = serde_json::from_slice(&visit.sent.body) else {
        return Err(wrong());
    };
    let Some(Value::String(text)) = fields.remove("text") else { return Err(wrong()) };
    let level = fields.get("level").filter(|level| !level.is_null());
    Ok((text, level.map(|level| level.as_str().unwrap_or("").parse()).transpose()?))
}

pub fn grade(visit: &Visit) -> Outcome {
    let (text, _) = asked(visit)?;
    let words = evls_io::json_array(visit.tutor.grader().words(&text));
    Ok(([(CONTENT_TYPE, "application/json")], [&br#"{"words":"#[..], &words, b"}"].concat())
        .into_response())
}

pub fn profile(visit: &Visit) -> Outcome {
    let (text, level) = asked(visit)?;
    let grader = visit.tutor.grader();
    let learner = match level {
        Some(level) => Learner::new(grader).at(level),
        None => Learner::new(grader),
    };
    let report =
        ProfileReport::new(None, grader.profile(&text), &learner, Order::Frequency, WORDS_TO_LEARN);
    Ok(axum::Json(report.record()).into_response())
}
