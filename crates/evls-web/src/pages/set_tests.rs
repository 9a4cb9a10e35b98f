//! Setting and marking tests.

use askama::Template;
use evls::Cefr;
use evls_tutor::class::{Paper, Task, Test, TestId, TestPlan, TestQuestion};
use evls_tutor::{LearnerId, LearnerProfile};

use super::take_tests::Marked;
use super::words::word_list;
use crate::failure::{Failure, Outcome};
use crate::visit::{Visit, csv, go};

const TRANSLATIONS: usize = 10;

#[derive(Template)]
#[template(path = "class_tests.html")]
struct List {
    now: i64,
    tests: Vec<Test>,
}

#[derive(Template)]
#[template(path = "class_test.html")]
struct Results<'a> {
    test: &'a Test,
    questions: Vec<TestQuestion>,
    papers: Vec<Paper>,
    latecomers: Vec<LearnerProfile>,
}

fn test(visit: &Visit) -> Outcome<Test> {
    Ok(visit.as_teacher()?.test(TestId(visit.number(0)))?)
}

pub fn list(visit: &Visit) -> Outcome {
    visit.page("Set a test", List { now: visit.tutor.now(), tests: visit.as_teacher()?.tests()? })
}

pub fn draft(visit: &Visit) -> Outcome {
    let mut translations = Vec::new();
    for at in 0..TRANSLATIONS {
        let source = visit.field(&format!("source{at}")).trim();
        let reference = visit.field(&format!("reference{at}")).trim();
        if !source.is_empty() || !reference.is_empty() {
            translations.push((source.to_owned(), reference.to_owned()));
        }
    }
    let plan = TestPlan {
        title: visit.field("title").to_owned(),
        serial: visit.parsed("serial")?.unwrap_or(0),
        words: word_list(visit.field("words")),
        drawn: visit.parsed("level")?.zip(visit.parsed("count")?),
        translations,
    };
    go(format!("/class/tests/{}", visit.as_teacher()?.draft_test(&plan)?))
}

pub fn show(visit: &Visit) -> Outcome {
    let test = test(visit)?;
    visit.page(
        &test.title,
        Results {
            test: &test,
            questions: visit.as_teacher()?.test_questions(test.id)?,
            papers: visit.as_teacher()?.papers(test.id)?,
            latecomers: visit.as_teacher()?.latecomers(test.id)?,
        },
    )
}

pub fn marks_csv(visit: &Visit) -> Outcome {
    let test = test(visit)?;
    let header = ["name".into(), "percent".into()]
        .into_iter()
        .chain((1..=test.questions).map(|number| format!("question {number}")));
    let row = |paper: Paper| {
        let shown =
            |is_waiting, points: String| if is_waiting { "waiting".to_owned() } else { points };
        let marks =
            paper.answers.iter().map(|one| shown(one.is_waiting, one.mark.points().to_string()));
        let percent = shown(paper.waiting > 0, paper.percent.to_string());
        [paper.name.clone(), percent].into_iter().chain(marks).collect()
    };
    csv("marks.csv", header.collect(), visit.as_teacher()?.papers(test.id)?.into_iter().map(row))
}

pub fn publish(visit: &Visit) -> Outcome {
    visit.as_teacher()?.publish_test(TestId(visit.number(0)))?;
    go(format!("/class/tests/{}?done=published", visit.number(0)))
}

pub fn admit(visit: &Visit) -> Outcome {
    visit.as_teacher()?.admit(LearnerId(visit.number(1)), TestId(visit.number(0)))?;
    go(format!("/class/tests/{}?done=saved", visit.number(0)))
}

pub fn close(visit: &Visit) -> Outcome {
    visit.as_teacher()?.close_test(TestId(visit.number(0)))?;
    go(format!("/class/tests/{}?done=saved", visit.number(0)))
}

pub fn delete(visit: &Visit) -> Outcome {
    visit.as_teacher()?.delete_test(TestId(visit.number(0)))?;
    go("/class/tests?done=deleted")
}

pub fn paper(visit: &Visit) -> Outcome {
    let test = test(visit)?;
    let paper = visit
        .as_teacher()?
        .paper(LearnerId(visit.number(1)), test.id)?
        .ok_or_else(Failure::missing)?;
    visit.page(&test.title, Marked { test: &test, paper, is_for_teacher: true })
}

/// Saves every mark of a paper at once. A typed mark comes before an accepted suggestion.
pub fn save_marks(visit: &Visit) -> Outcome {
    let test = TestId(visit.number(0));
    let learner = LearnerId(visit.number(1));
    let paper = visit.as_teacher()?.paper(learner, test)?.ok_or_else(Failure::missing)?;
    let mut marks = Vec::new();
    for (question, answer) in (0..).zip(&paper.answers) {
        let typed: Option<f64> = visit.parsed(&format!("mark{question}"))?;
        let is_accepted = !visit.field(&format!("accept{question}")).is_empty();
        let accepted = answer.suggestion.filter(|_| is_accepted).map(|mark| mark.points());
        // A box that was not touched must not undo a mark that was set since the page was loaded.
        let shown: Option<f64> = visit.parsed(&format!("shown{question}"))?;
        if typed.or(accepted) != shown {
            marks.push((question, typed.or(accepted)));
        }
    }
    visit.as_teacher()?.override_marks(learner, test, &marks)?;
    go(format!("/class/tests/{test}/papers/{learner}?done=saved"))
}
