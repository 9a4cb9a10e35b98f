//! The frame that every page has.

use askama::Template;
use axum::response::{Html, IntoResponse, Response};
use evls_tutor::class::Account;

use crate::failure::{Failure, Outcome};

#[derive(Template)]
#[template(path = "layout.html")]
struct Layout<'a> {
    account: Option<&'a Account>,
    title: &'a str,
    notice: Option<&'static str>,
    body: String,
}

#[derive(Template)]
#[template(path = "failure.html")]
struct Problem<'a> {
    message: &'a str,
}

/// What the page after a form says. An address can choose among these, and cannot write its own.
const NOTICES: [(&str, &str); 10] = [
    ("saved", "Saved."),
    ("deleted", "Deleted."),
    ("password", "Your password is changed, and you are signed out everywhere else."),
    ("offered", "Offered. Your teacher can now read it, and will decide."),
    ("published", "Published. The class can take it now."),
    ("learning", "Added to your cards."),
    ("known", "Marked as known."),
    ("undone", "It is no longer marked as known."),
    ("recommended", "Saved, and recommended to the class."),
    ("gone", "Your account and all its data are deleted."),
];

pub fn page(account: Option<&Account>, title: &str, done: &str, body: impl Template) -> Outcome {
    let notice = NOTICES.iter().find(|&&(name, _)| name == done).map(|&(_, text)| text);
    Ok(Html(Layout { account, title, notice, body: body.render()? }.render()?).into_response())
}

pub fn failure_page(account: Option<&Account>, failure: &Failure) -> Response {
    let page = page(account, "That did not work", "", Problem { message: &failure.message });
    (failure.status, page.unwrap_or_else(|_| failure.message.clone().into_response()))
        .into_response()
}
