//! The class, for its teacher.

use askama::Template;
use evls::Cefr;
use evls_tutor::class::{Departure, HardWord, Member, OfferState, Test};
use evls_tutor::{LearnerId, LearnerProfile, Style};

use super::profile::Report;
use crate::charts::Bars;
use crate::failure::{Failure, Outcome};
use crate::link_url;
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
    let (tutor, members) = (visit.tutor, visit.tutor.ranking()?);
    let count =
        |is_one: &dyn Fn(&Member) -> bool| members.iter().filter(|one| is_one(one)).count() as u32;
    let levels =
        Bars::new(Cefr::ALL.map(|cefr| (cefr.name(), count(&|one| one.cefr() == Some(cefr)))));
    let styles =
        Bars::new(Style::ALL.map(|style| (style.name(), count(&|one| one.learner.style == style))));
    let (hardest, waiting) = (tutor.hardest_words(10)?, tutor.offers(OfferState::Waiting)?.len());
    visit.page(
        "Class",
        Overview {
            members,
            levels,
            styles,
            hardest,
            waiting,
            unmarked: tutor.tests()?.into_iter().filter(|test| test.waiting > 0).collect(),
            departures: tutor.departures()?,
            invitation: tutor.invitation()?,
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
        visit.tutor.ranking()?.into_iter().zip(1..).map(row),
    )
}

pub fn words_csv(visit: &Visit) -> Outcome {
    let row = |HardWord { entry, learners, answers, wrong, .. }| {
        [
            [entry.word, entry.grade.cefr().to_string(), entry.gloss],
            [learners, answers, wrong].map(|count| count.to_string()),
        ]
        .concat()
    };
    let header = ["word", "level", "gloss", "learners", "answers", "wrong"];
    csv(
        "words.csv",
        header.map(String::from).into(),
        visit.tutor.hardest_words(1000)?.into_iter().map(row),
    )
}

pub fn set_registration(visit: &Visit) -> Outcome {
    visit.tutor.set_registration_open(visit.field("open") == "yes")?;
    go("/class?done=saved")
}

pub fn dismiss_departures(visit: &Visit) -> Outcome {
    visit.tutor.dismiss_departures(visit.parsed("last")?.unwrap_or(0))?;
    go("/class")
}

/// The learner in the path. One teacher has no say over another.
fn pupil(visit: &Visit) -> Outcome<LearnerProfile> {
    Some(visit.tutor.learner(LearnerId(visit.number(0)))?)
        .filter(|one| !one.is_teacher)
        .ok_or_else(Failure::missing)
}

pub fn learner(visit: &Visit) -> Outcome {
    let learner = pupil(visit)?;
    visit.page(&learner.name.clone(), Report::of(visit, learner)?)
}

pub fn reset_password(visit: &Visit) -> Outcome {
    let learner = pupil(visit)?;
    visit.page(
        "New password",
        Reset {
            link: link_url(&url(visit), &visit.tutor.reset_password(learner.id)?),
            name: learner.name,
        },
    )
}

pub fn promote(visit: &Visit) -> Outcome {
    visit.tutor.make_teacher(LearnerId(visit.number(0)))?;
    go("/class?done=saved")
}

pub fn delete(visit: &Visit) -> Outcome {
    visit.tutor.delete_learner(pupil(visit)?.id)?;
    go("/class?done=deleted")
}
