//! Cards, known words and corrections each belong to one sense.

use evls::Cefr;
use evls_tutor::class::Familiarity;
use evls_tutor::{Correction, LearnerHandle, Step};

use crate::school::School;

const BOTH: &str = "We must husband our supplies, said my husband.";

/// The level and the familiarity of each use of a word in a text.
fn uses(learner: LearnerHandle, text: &str, word: &str) -> Vec<(Cefr, Familiarity)> {
    let page = learner.read_text(learner.add_text("Text", text).unwrap(), 1).unwrap();
    page.stretches
        .iter()
        .filter(|one| one.word == word)
        .map(|one| (one.cefr, one.familiarity))
        .collect()
}

#[test]
fn knowing_a_word_does_not_hide_its_harder_sense() {
    let school = School::new();
    let ada = school.enrol("Ada");
    ada.set_level(Cefr::B1).unwrap();
    ada.mark_known(&["husband"]).unwrap();
    assert_eq!(
        uses(ada, BOTH, "husband"),
        [(Cefr::C2, Familiarity::New), (Cefr::A1, Familiarity::Known)]
    );
    let words = school.tutor.recommend(ada.id(), 10).unwrap();
    assert!(words.iter().any(|word| word.entry.sense == school.word("husband/VERB").sense));
}

#[test]
fn a_correction_changes_one_sense_for_every_connection() {
    let school = School::new();
    let ada = school.enrol("Ada");
    let other_program = evls_tutor::Tutor::open(school.folder.path().join("db")).unwrap();
    let before = school.word("husband");
    let correction = Correction { cefr: Some(Cefr::B2), gloss: Some("to save".into()) };
    other_program.as_owner().correct_word(&school.word("husband/VERB"), &correction).unwrap();
    assert_eq!(school.word("husband/VERB").gloss, "to save");
    assert_eq!(school.word("husband"), before);
    let levels: Vec<_> = uses(ada, BOTH, "husband").into_iter().map(|(level, _)| level).collect();
    assert_eq!(levels, [Cefr::B2, Cefr::A1]);

    other_program
        .as_owner()
        .correct_word(&school.word("husband/VERB"), &Correction::default())
        .unwrap();
    assert_eq!(school.word("husband/VERB").grade.cefr(), Cefr::C2);
}

#[test]
fn two_senses_have_two_cards_and_two_spellings_have_one() {
    let school = School::new();
    let ada = school.enrol("Ada");
    for word in ["husband", "husband/VERB", "harbours", "harbor"] {
        ada.learn(&school.word(word)).unwrap();
    }
    let cards = ada.export().unwrap()["cards"].take();
    let spellings: Vec<_> =
        cards.as_array().unwrap().iter().map(|card| card["word"].as_str().unwrap()).collect();
    assert_eq!(spellings, ["harbour", "husband", "husband"]);
}

#[test]
fn a_word_counts_once_however_many_of_its_senses_are_known() {
    let school = School::new();
    let ada = school.enrol("Ada");
    ada.set_level(Cefr::A1).unwrap();
    let words: Vec<String> =
        (b'a'..=b'z').map(|letter| format!("zorb{}x", letter as char)).collect();
    ada.mark_known(&words).unwrap();
    ada.mark_known(&["husband", "blunder/NOUN", "flounder/NOUN"]).unwrap();
    let before = ada.standing().unwrap();
    ada.mark_known(&["husband/VERB", "blunder/VERB", "flounder/VERB"]).unwrap();
    assert_eq!(ada.standing().unwrap(), before);
}

#[test]
fn a_teachers_own_word_can_be_studied() {
    let school = School::new();
    let ada = school.enrol("Ada");
    let teacher = school.tutor.as_owner();
    assert!(ada.learn(&school.word("zorb")).is_err());
    let correction = Correction { cefr: None, gloss: Some("a big ball".into()) };
    teacher.correct_word(&school.word("zorb"), &correction).unwrap();
    teacher.recommend_to_class(&[school.word("Zorb")], true).unwrap();
    let Step::Introduce(new) = ada.next_step().unwrap() else { panic!("nothing was introduced") };
    assert_eq!((&*new.entry.word, &*new.entry.gloss), ("zorb", "a big ball"));
    assert!(teacher.correct_word(&new.entry, &Correction::default()).is_err());
}
