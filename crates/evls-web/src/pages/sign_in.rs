//! Signing in and out.

use askama::Template;
use axum::response::IntoResponse;
use evls_tutor::class::Link;

use crate::failure::Outcome;
use crate::visit::{Visit, go};

/// What the form is for.
#[derive(Clone, PartialEq)]
enum Purpose {
    Login,
    Register,
    FirstTeacher,
    Password(String),
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct Form<'a> {
    purpose: Purpose,
    title: &'a str,
    name: &'a str,
    token: &'a str,
    invitation: &'a str,
    problem: &'a str,
    is_open: bool,
}

fn form(visit: &Visit, purpose: Purpose, problem: &str) -> Outcome {
    let title = match purpose {
        Purpose::Login => "Sign in",
        Purpose::Register => "Join the class",
        Purpose::FirstTeacher => "Set up your class",
        Purpose::Password(_) => "Choose a new password",
    };
    visit.page(
        title,
        Form {
            purpose,
            title,
            name: visit.field("name"),
            token: visit.field("token"),
            invitation: visit.field("invitation"),
            problem,
            is_open: visit.tutor.accounts().is_registration_open()?,
        },
    )
}

/// Lets the visitor in, or shows the form again with the reason.
fn enter(
    visit: &Visit,
    purpose: Purpose,
    place: &str,
    start: impl FnOnce(&str, &str) -> evls_tutor::Result<String>,
) -> Outcome {
    let name = if let Purpose::Password(name) = &purpose { name } else { visit.field("name") };
    // A reset is counted apart, so that it frees a learner who has used up their tries.
    let counted = if matches!(purpose, Purpose::Login | Purpose::Register) {
        name
    } else {
        visit.field("token")
    };
    let attempt = || -> Outcome<String> {
        visit.app.limits.password(counted, visit.sent.address)?;
        Ok(start(name, visit.field("password"))?)
    };
    match attempt() {
        Ok(session) => visit.sign(session, place),
        Err(failure) => {
            Ok((failure.status, form(visit, purpose, &failure.message)?).into_response())
        }
    }
}

pub fn login(visit: &Visit) -> Outcome {
    if visit.account.is_some() { go("/") } else { form(visit, Purpose::Login, "") }
}

pub fn sign_in(visit: &Visit) -> Outcome {
    enter(visit, Purpose::Login, "/", |name, password| {
        visit.tutor.accounts().sign_in(name, password)
    })
}

pub fn registration(visit: &Visit) -> Outcome {
    form(visit, Purpose::Register, "")
}

pub fn register(visit: &Visit) -> Outcome {
    enter(visit, Purpose::Register, "/", |name, password| {
        visit.tutor.accounts().join(visit.field("invitation"), name, password)
    })
}

fn linked(visit: &Visit) -> Outcome<Purpose> {
    Ok(match visit.tutor.accounts().link(visit.field("token"))? {
        Link::FirstTeacher => Purpose::FirstTeacher,
        Link::Password(name) => Purpose::Password(name),
    })
}

pub fn link(visit: &Visit) -> Outcome {
    form(visit, linked(visit)?, "")
}

pub fn follow_link(visit: &Visit) -> Outcome {
    let purpose = linked(visit)?;
    let place = if purpose == Purpose::FirstTeacher { "/class" } else { "/" };
    enter(visit, purpose, place, |name, password| {
        visit.tutor.accounts().follow_link(visit.field("token"), name, password)
    })
}

pub fn sign_out(visit: &Visit) -> Outcome {
    visit.tutor.accounts().sign_out(&visit.sent.session)?;
    visit.sign(String::new(), "/login")
}
