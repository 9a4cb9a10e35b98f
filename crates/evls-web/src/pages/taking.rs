//! Taking tests.

use askama::Template;
use evls_tutor::class::{Paper, Task, Test, TestId};

use super::study::reply;
use crate::failure::Outcome;
use crate::visit::{Visit, go};

#[derive(Template)]
#[template(path = "tests.html")]
struct List {
    tests: Vec<(Test, Option<Paper>)>,
}

#[derive(Template)]
#[template(path = "test.html")]
struct Sitting<'a> {
    test: &'a Test,
    tasks: Vec<Task>,
}

#[derive(Template)]
#[template(path = "paper.html")]
pub struct Marked<'a> {
    pub test: &'a Test,
    pub paper: Paper,
    pub is_for_teacher: bool,
}

pub fn list(visit: &Visit) -> Outcome {
    visit.page("Tests", List { tests: visit.tutor.tests_for(visit.me())? })
}

pub fn show(visit: &Visit) -> Outcome {
    if visit
        .tutor
        .tests_for(visit.me())?
        .iter()
        .any(|(test, paper)| test.id.0 == visit.number(0) && test.is_closed && paper.is_none())
    {
        return go("/tests");
    }
    let (test, tasks) = visit.tutor.test_tasks(visit.me(), TestId(visit.number(0)))?;
    match visit.tutor.own_paper(visit.me(), test.id)? {
        Some(paper) => {
            visit.page(&test.title, Marked { test: &test, paper, is_for_teacher: false })
        }
        None => visit.page(&test.title, Sitting { test: &test, tasks }),
    }
}

pub fn hand_in(visit: &Visit) -> Outcome {
    let (test, _) = visit.tutor.test_tasks(visit.me(), TestId(visit.number(0)))?;
    let replies =
        (0..test.questions).map(|at| reply(visit, &format!("option{at}"), &format!("typed{at}")));
    visit.tutor.hand_in(visit.me(), test.id, &replies.collect::<Outcome<Vec<_>>>()?)?;
    go(format!("/tests/{}", test.id))
}
