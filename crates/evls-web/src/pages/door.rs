//! Signing in and out.

use askama::Template;
use axum::response::IntoResponse;
use evls_tutor::class::Link;

use crate::failure::Outcome;
use crate::visit::{Visit, go};

#[derive(Clone, PartialEq)]
enum Door {
    Login,
    Register,
    FirstTeacher,
    Password(String),
}

#[derive(Template)]
#[template(path = "door.html")]
struct Form<'a> {
    door: Door,
    title: &'a str,
    name: &'a str,
    token: &'a str,
    invitation: &'a str,
    problem: &'a str,
    is_open: bool,
}

fn form(visit: &Visit, door: Door, problem: &str) -> Outcome {
    let title = match door {
        Door::Login => "Sign in",
        Door::Register => "Join the class",
        Door::FirstTeacher => "Set up your class",
        Door::Password(_) => "Choose a new password",
    };
    visit.page(
        title,
        Form {
            door,
            title,
            name: visit.field("name"),
            token: visit.field("token"),
            invitation: visit.field("invitation"),
            problem,
            is_open: visit.tutor.is_registration_open()?,
        },
    )
}

/// Lets the visitor in, or shows the form again with the reason.
fn enter(
    visit: &Visit,
    door: Door,
    place: &str,
    start: impl FnOnce(&str, &str) -> evls_tutor::Result<String>,
) -> Outcome {
    let name = if let Door::Password(name) = &door { name } else { visit.field("name") };
    // A reset is counted apart, so that it frees a learner who has used up their tries.
    let counted =
        if matches!(door, Door::Login | Door::Register) { name } else { visit.field("token") };
    match visit
        .app
        .limits
        .password(counted, visit.sent.address)
        .and_then(|()| Ok(start(name, visit.field("password"))?))
    {
        Ok(session) => visit.sign(session, place),
        Err(failure) => Ok((failure.status, form(visit, door, &failure.message)?).into_response()),
    }
}

pub fn login(visit: &Visit) -> Outcome {
    if visit.account.is_some() { go("/") } else { form(visit, Door::Login, "") }
}

pub fn sign_in(visit: &Visit) -> Outcome {
    enter(visit, Door::Login, "/", |name, password| visit.tutor.sign_in(name, password))
}

pub fn registration(visit: &Visit) -> Outcome {
    form(visit, Door::Register, "")
}

pub fn register(visit: &Visit) -> Outcome {
    enter(visit, Door::Register, "/", |name, password| {
        visit.tutor.join(visit.field("invitation"), name, password)
    })
}

fn linked(visit: &Visit) -> Outcome<Door> {
    Ok(match visit.tutor.link(visit.field("token"))? {
        Link::FirstTeacher => Door::FirstTeacher,
        Link::Password(name) => Door::Password(name),
    })
}

pub fn link(visit: &Visit) -> Outcome {
    form(visit, linked(visit)?, "")
}

pub fn follow_link(visit: &Visit) -> Outcome {
    let door = linked(visit)?;
    let place = if door == Door::FirstTeacher { "/class" } else { "/" };
    enter(visit, door, place, |name, password| {
        visit.tutor.follow_link(visit.field("token"), name, password)
    })
}

pub fn sign_out(visit: &Visit) -> Outcome {
    visit.tutor.sign_out(&visit.sent.session)?;
    visit.sign(String::new(), "/login")
}
