//! Today, placement and study.

use askama::Template;
use evls_tutor::class::Test;
use evls_tutor::{
    Feedback, LearnerProfile, Question, QuestionId, Recommendation, Reply, Standing, Step, Today,
    Tutor,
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
    let (tutor, me) = (visit.tutor, visit.me());
    let tests = tutor
        .tests_for(me)?
        .into_iter()
        .filter(|(test, paper)| paper.is_none() && !test.is_closed)
        .map(|(test, _)| test)
        .collect();
    visit.page(
        "Today",
        Home {
            learner: tutor.learner(me)?,
            standing: tutor.standing(me)?,
            today: tutor.today(me)?,
            tests,
        },
    )
}

pub fn placement(visit: &Visit) -> Outcome {
    let (tutor, me) = (visit.tutor, visit.me());
    match tutor.placement_question(me)? {
        Some(question) => {
            let done = tutor.placement_progress(me)?.unwrap_or(0);
            visit.page(
                "Placement",
                Asking { question, is_placement: true, done, all: Tutor::PLACEMENT_QUESTIONS },
            )
        }
        None => visit.page(
            "Placement",
            Placement {
                standing: tutor.learner(me)?.has_level.then(|| tutor.standing(me)).transpose()?,
            },
        ),
    }
}

pub fn start_placement(visit: &Visit) -> Outcome {
    visit.tutor.start_placement(visit.me())?;
    go("/placement")
}

pub fn next(visit: &Visit) -> Outcome {
    match visit.tutor.next_step(visit.me())? {
        Step::Introduce(new) => visit.page("New word", Introduction { new }),
        Step::Practise(question) => {
            let today = visit.tutor.today(visit.me())?;
            visit.page(
                "Study",
                Asking {
                    question,
                    is_placement: false,
                    done: today.answers,
                    all: today.answers + today.due + today.new_words,
                },
            )
        }
        Step::Done => visit.page("Done for today", Done { today: visit.tutor.today(visit.me())? }),
    }
}

pub fn introduced(visit: &Visit) -> Outcome {
    visit.tutor.introduced(visit.me(), visit.field("word"), visit.field("known") == "yes")?;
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
    visit.tutor.answer(visit.me(), question, &reply)?;
    if visit.field("placement").is_empty() {
        go(format!("/questions/{question}"))
    } else {
        go("/placement")
    }
}

pub fn feedback(visit: &Visit) -> Outcome {
    visit.page(
        "Study",
        Verdict { feedback: visit.tutor.feedback(visit.me(), QuestionId(visit.number(0)))? },
    )
}
