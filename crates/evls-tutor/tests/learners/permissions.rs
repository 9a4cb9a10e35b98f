//! A handle reaches only what its holder may.

use evls_tutor::class::{OfferState, TestPlan};
use evls_tutor::{Correction, LearnerId};

use crate::school::School;

const PASSWORD: &str = "a long password";

fn teacher(school: &School, name: &str) -> LearnerId {
    school.tutor.accounts().register(name, PASSWORD).unwrap();
    let id = school.tutor.enrol(name).unwrap();
    school.tutor.as_owner().make_teacher(id).unwrap();
    id
}

#[test]
fn only_a_teacher_gets_a_teachers_handle_and_it_has_no_say_over_another() {
    let school = School::new();
    let [tess, theo] = ["Tess", "Theo"].map(|name| teacher(&school, name));
    assert!(school.tutor.as_teacher(school.enrol("Ada").id()).is_err());
    let handle = school.tutor.as_teacher(tess).unwrap();
    assert!(handle.reset_password(theo).is_err() && handle.delete_learner(theo).is_err());
    assert!(school.tutor.as_owner().reset_password(theo).is_ok());
}

#[test]
fn nothing_of_one_class_shows_in_another() {
    let school = School::new();
    let tutor = &school.tutor;
    let theo = teacher(&school, "Theo");
    let db = rusqlite::Connection::open(school.folder.path().join("db")).unwrap();
    db.execute_batch("INSERT INTO classes (id) VALUES (2); UPDATE memberships SET class = 2")
        .unwrap();
    let second = tutor.as_teacher(theo).unwrap();
    tutor.accounts().join(&second.invitation().unwrap().unwrap(), "Bob", PASSWORD).unwrap();
    let bob = school.enrol("Bob");

    let first = tutor.as_owner();
    let ada = school.enrol("Ada");
    let cat = school.word("cat");
    let text = ada.add_text("Story", "The cat slept.").unwrap();
    ada.offer_text(text).unwrap();
    ada.comment(&cat, "It purrs.").unwrap();
    first.decide_offer(text, true, "").unwrap();
    first
        .correct_word(&cat, &Correction { cefr: None, gloss: Some("a small tiger".into()) })
        .unwrap();
    let test = first
        .draft_test(&TestPlan {
            title: "Quiz".into(),
            words: vec!["cat".into()],
            ..TestPlan::default()
        })
        .unwrap();
    first.publish_test(test).unwrap();

    let names: Vec<_> = second.learners().unwrap().into_iter().map(|one| one.name).collect();
    assert_eq!(names, ["Bob", "Theo"]);
    assert!(second.learner(ada.id()).is_err() && second.test_questions(test).is_err());
    assert!(
        second.offers(OfferState::Approved).unwrap().is_empty()
            && second.decide_offer(text, false, "").is_err()
    );
    assert!(bob.read_text(text, 1).is_err() && bob.test_tasks(test).is_err());
    assert!(bob.comments(None).unwrap().is_empty());
    assert_eq!(bob.dictionary().unwrap().word("cat", None).unwrap(), cat);
}
