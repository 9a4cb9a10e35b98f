//! Today, placement and study.

use askama::Template;
use evls_tutor::class::Test;
use evls_tutor::{
    Feedback, LearnerHandle, LearnerProfile, Question, QuestionId, Recommendation, Reply, Standing,
    Step, Today,
};

use crate::failure::Outcome;
use crate::visit::{Visit, go};

#[derive(Template)]
#[template(path = "today.html")]
struct Home {
    learner: LearnerProfile,
    standing: Standing,
    today: Today,
    tests: Vec<Test>,
}

#[derive(Template)]
#[template(path = "placement.html")]
struct Placement {
    standing: Option<Standing>,
}

#[derive(Template)]
#[template(path = "question.html")]
struct Asking {
    question: Question,
    is_placement: bool,
    done: usize,
    all: usize,
}

#[derive(Template)]
#[template(path = "introduction.html")]
struct Introduction {
    new: Recommendation,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Verdict {
    feedback: Feedback,
}

#[derive(Template)]
#[template(path = "done.html")]
struct Done {
    today: Today,
}

pub fn today(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    let to_take =
        me.tests()?.into_iter().filter(|(test, paper)| paper.is_none() && !test.is_closed);
    let tests = to_take.map(|(test, _)| test).collect();
    visit.page(
        "Today",
        Home { learner: me.profile()?, standing: me.standing()?, today: me.today()?, tests },
    )
}

pub fn placement(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    if let Some(question) = me.placement_question()? {
        let done = me.placement_progress()?.unwrap_or(0);
        let all = LearnerHandle::PLACEMENT_QUESTIONS;
        return visit.page("Placement", Asking { question, is_placement: true, done, all });
    }
    let standing = if me.profile()?.has_level { Some(me.standing()?) } else { None };
    visit.page("Placement", Placement { standing })
}

pub fn start_placement(visit: &Visit) -> Outcome {
    visit.as_learner()?.start_placement()?;
    go("/placement")
}

pub fn next(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    match me.next_step()? {
        Step::Introduce(new) => visit.page("New word", Introduction { new }),
        Step::Practise(question) => {
            let today = me.today()?;
            let all = today.answers + today.due + today.new_words;
            visit.page("Study", Asking { question, is_placement: false, done: today.answers, all })
        }
        Step::Done => visit.page("Done for today", Done { today: me.today()? }),
    }
}

pub fn introduced(visit: &Visit) -> Outcome {
    visit.as_learner()?.introduced(&visit.word()?, visit.field("known") == "yes")?;
    go("/study")
}

/// A form's reply: the number of an option in one field, or what was typed in another.
pub fn reply(visit: &Visit, option: &str, typed: &str) -> Outcome<Reply> {
    Ok(visit
        .parsed(option)?
        .map_or_else(|| Reply::Text(visit.field(typed).to_owned()), Reply::Option))
}

pub fn answer(visit: &Visit) -> Outcome {
    let reply = if visit.field("unsure").is_empty() {
        reply(visit, "option", "typed")?
    } else {
        Reply::DontKnow
    };
    let question = QuestionId(visit.number(0));
    visit.as_learner()?.answer(question, &reply)?;
    if visit.field("placement").is_empty() {
        go(format!("/questions/{question}"))
    } else {
        go("/placement")
    }
}

pub fn feedback(visit: &Visit) -> Outcome {
    visit.page(
        "Study",
        Verdict { feedback: visit.as_learner()?.feedback(QuestionId(visit.number(0)))? },
    )
}
