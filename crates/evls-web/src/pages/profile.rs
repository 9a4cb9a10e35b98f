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
    learner: LearnerProfile,
    standing: Standing,
    charts: Charts,
    is_for_teacher: bool,
}

impl Report {
    pub fn of(visit: &Visit, learner: LearnerProfile) -> Outcome<Self> {
        let (standing, charts) =
            (visit.tutor.standing(learner.id)?, visit.tutor.progress(learner.id)?.into());
        Ok(Self { is_for_teacher: learner.id != visit.me(), learner, standing, charts })
    }
}

pub fn progress(visit: &Visit) -> Outcome {
    visit.page("Progress", Report::of(visit, visit.tutor.learner(visit.me())?)?)
}

pub fn show(visit: &Visit) -> Outcome {
    visit.page(
        "Profile",
        Profile {
            learner: visit.tutor.learner(visit.me())?,
            standing: visit.tutor.standing(visit.me())?,
            fields: visit.tutor.fields()?,
        },
    )
}

pub fn save(visit: &Visit) -> Outcome {
    let level = visit.parsed("level")?;
    visit.tutor.set_field(visit.me(), visit.field("field"))?;
    level.into_iter().try_for_each(|level| visit.tutor.set_level(visit.me(), level))?;
    go("/profile?done=saved")
}

fn count_try(visit: &Visit) -> Outcome<()> {
    visit.app.limits.password(&visit.tutor.learner(visit.me())?.name, visit.sent.address)
}

pub fn change_password(visit: &Visit) -> Outcome {
    count_try(visit)?;
    visit.sign(
        visit.tutor.change_password(visit.me(), visit.field("old"), visit.field("new"))?,
        "/profile?done=password",
    )
}

pub fn delete(visit: &Visit) -> Outcome {
    count_try(visit)?;
    visit.tutor.confirm_password(visit.me(), visit.field("password"))?;
    visit.tutor.leave(visit.me())?;
    visit.sign(String::new(), "/login?done=gone")
}

pub fn anki(visit: &Visit) -> Outcome {
    download("evls.apkg", "application/octet-stream", visit.tutor.deck(visit.me())?.anki("evls")?)
}

pub fn cards(visit: &Visit) -> Outcome {
    download(
        "cards.csv",
        "text/csv; charset=utf-8",
        ["\u{feff}".as_bytes(), &visit.tutor.deck(visit.me())?.csv()].concat(),
    )
}

pub fn data(visit: &Visit) -> Outcome {
    download(
        "my-data.json",
        "application/json",
        format!("{:#}", visit.tutor.export(visit.me())?).into(),
    )
}
