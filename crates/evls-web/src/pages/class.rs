//! The class, for its teacher.

use askama::Template;
use evls::Cefr;
use evls_tutor::class::{Departure, HardWord, Member, OfferState, Test};
use evls_tutor::{LearnerId, Style};

use super::profile::Report;
use crate::app::link_url;
use crate::charts::Bars;
use crate::failure::Outcome;
use crate::visit::{Visit, csv, go};

#[derive(Template)]
#[template(path = "class.html")]
struct Overview {
    members: Vec<Member>,
    levels: Bars,
    styles: Bars,
    hardest: Vec<HardWord>,
    waiting: usize,
    unmarked: Vec<Test>,
    departures: Vec<Departure>,
    invitation: Option<String>,
    url: String,
}

#[derive(Template)]
#[template(path = "reset.html")]
struct Reset {
    name: String,
    link: String,
}

fn url(visit: &Visit) -> String {
    visit.app.settings.url.clone().unwrap_or_else(|| format!("http://{}", visit.sent.host))
}

pub fn overview(visit: &Visit) -> Outcome {
    let teacher = visit.as_teacher()?;
    let members = teacher.ranking()?;
    let count =
        |is_one: &dyn Fn(&Member) -> bool| members.iter().filter(|one| is_one(one)).count() as u32;
    let levels =
        Bars::new(Cefr::ALL.map(|cefr| (cefr.name(), count(&|one| one.cefr() == Some(cefr)))));
    let styles =
        Bars::new(Style::ALL.map(|style| (style.name(), count(&|one| one.learner.style == style))));
    visit.page(
        "Class",
        Overview {
            members,
            levels,
            styles,
            hardest: teacher.hardest_words(10)?,
            waiting: teacher.offers(OfferState::Waiting)?.len(),
            unmarked: teacher.tests()?.into_iter().filter(|test| test.waiting > 0).collect(),
            departures: teacher.departures()?,
            invitation: teacher.invitation()?,
            url: url(visit),
        },
    )
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

pub fn learners_csv(visit: &Visit) -> Outcome {
    let header = [
        "rank", "name", "level", "field", "style", "cards", "answers", "accuracy", "tests",
        "standing", "learned", "waiting",
    ];
    let row = |(one, rank): (Member, u32)| {
        vec![
            rank.to_string(),
            one.learner.name.clone(),
            cell(one.cefr()),
            one.learner.field,
            one.learner.style.name().into(),
            one.cards.to_string(),
            one.answers.to_string(),
            cell(one.accuracy),
            cell(one.tests),
            format!("{:.3}", one.standing),
            one.learned.to_string(),
            one.waiting.to_string(),
        ]
    };
    csv(
        "learners.csv",
        header.map(String::from).into(),
        visit.as_teacher()?.ranking()?.into_iter().zip(1..).map(row),
    )
}

pub fn words_csv(visit: &Visit) -> Outcome {
    let row = |HardWord { entry, learners, answers, wrong, .. }| {
        vec![
            entry.word,
            entry.grade.cefr().to_string(),
            entry.gloss,
            learners.to_string(),
            answers.to_string(),
            wrong.to_string(),
            entry.sense.to_string(),
        ]
    };
    let header = ["word", "level", "gloss", "learners", "answers", "wrong", "sense"];
    csv(
        "words.csv",
        header.map(String::from).into(),
        visit.as_teacher()?.hardest_words(1000)?.into_iter().map(row),
    )
}

pub fn set_registration(visit: &Visit) -> Outcome {
    visit.as_teacher()?.set_registration_open(visit.field("open") == "yes")?;
    go("/class?done=saved")
}

pub fn dismiss_departures(visit: &Visit) -> Outcome {
    visit.as_teacher()?.dismiss_departures(visit.parsed("last")?.unwrap_or(0))?;
    go("/class")
}

pub fn learner(visit: &Visit) -> Outcome {
    let teacher = visit.as_teacher()?;
    let id = LearnerId(visit.number(0));
    let report = Report {
        learner: teacher.learner(id)?,
        standing: teacher.standing_of(id)?,
        charts: teacher.progress_of(id)?.into(),
        is_for_teacher: true,
    };
    visit.page(&report.learner.name.clone(), report)
}

pub fn reset_password(visit: &Visit) -> Outcome {
    let teacher = visit.as_teacher()?;
    let learner = teacher.learner(LearnerId(visit.number(0)))?;
    let link = link_url(&url(visit), &teacher.reset_password(learner.id)?);
    visit.page("New password", Reset { link, name: learner.name })
}

pub fn promote(visit: &Visit) -> Outcome {
    visit.as_teacher()?.make_teacher(LearnerId(visit.number(0)))?;
    go("/class?done=saved")
}

pub fn delete(visit: &Visit) -> Outcome {
    visit.as_teacher()?.delete_learner(LearnerId(visit.number(0)))?;
    go("/class?done=deleted")
}
