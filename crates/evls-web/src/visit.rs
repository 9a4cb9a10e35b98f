//! What a handler is given, and the answers that it can make.

use std::net::IpAddr;
use std::str::FromStr;

use askama::Template;
use axum::body::Bytes;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use evls::SenseKey;
use evls_tutor::class::Account;
use evls_tutor::{Accounts, LearnerHandle, LearnerId, TeacherHandle, Tutor, WordEntry};

use crate::app::App;
use crate::failure::{Failure, Outcome};

pub const COOKIE: &str = "evls";

/// What the browser sent.
pub struct Sent {
    /// The numbers in the path.
    pub numbers: Vec<i64>,
    /// The form's fields, or else the query's.
    pub fields: Vec<(String, String)>,
    /// An uploaded file, or what was sent to the API.
    pub body: Bytes,
    pub file_name: String,
    pub content_type: String,
    pub session: String,
    pub host: String,
    pub address: IpAddr,
}

pub struct Visit<'a> {
    pub app: &'a App,
    pub tutor: &'a Tutor,
    pub account: Option<Account>,
    pub sent: Sent,
}

impl<'a> Visit<'a> {
    /// Who is signed in. For a stranger it is nobody's number.
    pub fn me(&self) -> LearnerId {
        self.account.as_ref().map_or(LearnerId(0), |account| account.id)
    }

    pub fn as_learner(&self) -> Outcome<LearnerHandle<'a>> {
        Ok(self.tutor.as_learner(self.me())?)
    }

    pub fn as_teacher(&self) -> Outcome<TeacherHandle<'a>> {
        Ok(self.tutor.as_teacher(self.me())?)
    }

    /// The sense that a form or a link names: by `sense` and `word`, or by `word` and perhaps `pos`.
    pub fn word(&self) -> Outcome<WordEntry> {
        let dictionary = self.as_learner()?.dictionary()?;
        Ok(match self.field("sense") {
            "" => dictionary.word(self.field("word"), self.parsed("pos")?)?,
            key => dictionary.sense(&key.parse::<SenseKey>()?, self.field("word"))?,
        })
    }

    pub fn is_teacher(&self) -> bool {
        self.account.as_ref().is_some_and(|account| account.is_teacher)
    }

    /// The number at this place among those in the path.
    pub fn number(&self, at: usize) -> i64 {
        self.sent.numbers.get(at).copied().unwrap_or(0)
    }

    /// A field, which is empty if it was not sent.
    pub fn field(&self, name: &str) -> &str {
        self.sent.fields.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
    }

    /// A field that may be empty.
    pub fn parsed<T: FromStr>(&self, name: &str) -> Outcome<Option<T>> {
        let value = self.field(name).trim();
        if value.is_empty() {
            return Ok(None);
        }
        // A mark may be typed with a decimal comma.
        match value.replace(',', ".").parse() {
            Ok(value) => Ok(Some(value)),
            Err(_) => Err(Failure::refused(format!(
                "the {name} could not be read; go back and correct it"
            ))),
        }
    }

    pub fn page(&self, title: &str, body: impl Template) -> Outcome {
        crate::layout::page(self.account.as_ref(), title, self.field("done"), body)
    }

    /// Goes on to `place` with a session, or without one if it is empty.
    pub fn sign(&self, session: String, place: &str) -> Outcome {
        let is_secure = self.app.settings.url.as_ref().is_some_and(|url| url.starts_with("https:"));
        let life =
            time::Duration::seconds(if session.is_empty() { 0 } else { Accounts::SESSION_LIFE });
        let cookie = Cookie::build((COOKIE, session))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(is_secure)
            .max_age(life);
        Ok((CookieJar::new().add(cookie), Redirect::to(place)).into_response())
    }
}

pub fn go(place: impl AsRef<str>) -> Outcome {
    Ok(Redirect::to(place.as_ref()).into_response())
}

/// The name is ours, never a user's.
pub fn download(name: &'static str, content_type: &'static str, bytes: Vec<u8>) -> Outcome {
    Ok((
        [
            (CONTENT_TYPE, content_type),
            (CONTENT_DISPOSITION, &format!("attachment; filename=\"{name}\"")),
        ],
        bytes,
    )
        .into_response())
}

/// With a byte-order mark, without which Excel misreads accents.
pub fn csv(
    name: &'static str,
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Outcome {
    let mut bytes = "\u{feff}".as_bytes().to_vec();
    evls_io::write_csv([header].into_iter().chain(rows), &mut bytes)?;
    download(name, "text/csv; charset=utf-8", bytes)
}
