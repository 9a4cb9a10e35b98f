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
    visit.page("Tests", List { tests: visit.as_learner()?.tests()? })
}

pub fn show(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    let id = TestId(visit.number(0));
    let was_missed =
        me.tests()?.iter().any(|(test, paper)| test.id == id && test.is_closed && paper.is_none());
    if was_missed {
        return go("/tests");
    }
    let (test, tasks) = me.test_tasks(id)?;
    match me.paper(id)? {
        Some(paper) => {
            visit.page(&test.title, Marked { test: &test, paper, is_for_teacher: false })
        }
        None => visit.page(&test.title, Sitting { test: &test, tasks }),
    }
}

pub fn hand_in(visit: &Visit) -> Outcome {
    let me = visit.as_learner()?;
    let (test, _) = me.test_tasks(TestId(visit.number(0)))?;
    let mut replies = Vec::new();
    for at in 0..test.questions {
        replies.push(reply(visit, &format!("option{at}"), &format!("typed{at}"))?);
    }
    me.hand_in(test.id, &replies)?;
    go(format!("/tests/{}", test.id))
}
