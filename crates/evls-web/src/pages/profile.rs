//! A learner's own profile, progress and data.

use askama::Template;
use evls::Cefr;
use evls_tutor::{LearnerProfile, Standing};

use crate::charts::Charts;
use crate::failure::Outcome;
use crate::visit::{Visit, download, go};

#[derive(Template)]
#[template(path = "profile.html")]
struct Profile {
    learner: LearnerProfile,
    standing: Standing,
    fields: Vec<String>,
}

#[derive(Template)]
#[template(path = "progress.html")]
pub struct Report {
    pub learner: LearnerProfile,
    pub standing: Standing,
    pub charts: Charts,
    pub is_for_teacher: bool,
}

pub fn progress(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    let report = Report {
        learner: me.profile()?,
        standing: me.standing()?,
        charts: me.progress()?.into(),
        is_for_teacher: false,
    };
    visit.page("Progress", report)
}

pub fn show(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    visit.page(
        "Profile",
        Profile { learner: me.profile()?, standing: me.standing()?, fields: me.fields()? },
    )
}

pub fn save(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    let level = visit.parsed("level")?;
    me.set_field(visit.field("field"))?;
    if let Some(level) = level {
        me.set_level(level)?;
    }
    go("/profile?done=saved")
}

fn count_password_try(visit: &Visit) -> Outcome<()> {
    visit.app.limits.password(&visit.as_learner()?.profile()?.name, visit.sent.address)
}

pub fn change_password(visit: &Visit) -> Outcome {
    count_password_try(visit)?;
    let session = visit.as_learner()?.change_password(visit.field("old"), visit.field("new"))?;
    visit.sign(session, "/profile?done=password")
}

pub fn delete(visit: &Visit) -> Outcome {
    count_password_try(visit)?;
    let me = visit.as_learner()?;
    me.confirm_password(visit.field("password"))?;
    me.leave()?;
    visit.sign(String::new(), "/login?done=gone")
}

pub fn anki(visit: &Visit) -> Outcome {
    download("evls.apkg", "application/octet-stream", visit.as_learner()?.deck()?.anki("evls")?)
}

pub fn cards(visit: &Visit) -> Outcome {
    download(
        "cards.csv",
        "text/csv; charset=utf-8",
        ["\u{feff}".as_bytes(), &visit.as_learner()?.deck()?.csv()].concat(),
    )
}

pub fn data(visit: &Visit) -> Outcome {
    download(
        "my-data.json",
        "application/json",
        format!("{:#}", visit.as_learner()?.export()?).into(),
    )
}
