//! What a person would expect after weeks of study.

use evls::Cefr;
use evls::core::seeded;
use evls_tutor::class::{Member, TestPlan};
use evls_tutor::{LearnerId, Reply, Step, Tutor};
use rand::Rng;

use crate::school::{DAY, School};

#[derive(Clone, Copy)]
struct Habit {
    share_right: f64,
    /// The share of new words to which they say "I knew it".
    share_known: f64,
    days_between: usize,
}

const DILIGENT: Habit = Habit { share_right: 1.0, share_known: 0.0, days_between: 1 };
const AHEAD: Habit = Habit { share_right: 0.9, share_known: 0.7, days_between: 2 };
const STRUGGLING: Habit = Habit { share_right: 0.5, share_known: 0.1, days_between: 3 };

fn level_and_count(tutor: &Tutor, id: LearnerId) -> (Cefr, u32) {
    let standing = tutor.as_learner(id).unwrap().standing().unwrap();
    (standing.cefr.value, standing.vocabulary.value)
}

fn placed(tutor: &Tutor, name: &str, level: Cefr) -> LearnerId {
    let id = tutor.enrol(name).unwrap();
    tutor.as_learner(id).unwrap().set_level(level).unwrap();
    id
}

/// A day's study, in which nothing but a wrong answer may lower the level or the count.
fn study(school: &School, id: LearnerId, habit: Habit, rng: &mut impl Rng) {
    let tutor = &school.tutor;
    let mut before = level_and_count(tutor, id);
    loop {
        let mut is_right = true;
        match tutor.as_learner(id).unwrap().next_step().unwrap() {
            Step::Introduce(new) => {
                tutor
                    .as_learner(id)
                    .unwrap()
                    .introduced(&new.entry, rng.gen_bool(habit.share_known))
                    .unwrap();
            }
            Step::Practise(question) => {
                is_right = rng.gen_bool(habit.share_right);
                let reply = if is_right { school.right_reply(&question) } else { Reply::DontKnow };
                tutor.as_learner(id).unwrap().answer(question.id, &reply).unwrap();
            }
            Step::Done => return,
        }
        let after = level_and_count(tutor, id);
        assert!(!is_right || after.0 >= before.0 && after.1 >= before.1, "{before:?} to {after:?}");
        before = after;
    }
}

fn is_better_on_every_measure(a: &Member, b: &Member) -> bool {
    a.level > b.level && a.learned > b.learned && a.accuracy > b.accuracy && a.tests >= b.tests
}

#[test]
fn a_month_of_study_shows_as_progress() {
    let (school, mut rng) = (School::new(), seeded(7));
    let tutor = &school.tutor;
    let class = [
        (Cefr::A1, DILIGENT),
        (Cefr::B1, DILIGENT),
        (Cefr::A2, AHEAD),
        (Cefr::A2, STRUGGLING),
        (Cefr::C1, STRUGGLING),
    ];
    let ids: Vec<_> =
        (0..class.len()).map(|at| placed(tutor, &at.to_string(), class[at].0)).collect();
    let member = |id| {
        tutor.as_owner().ranking().unwrap().into_iter().find(|one| one.learner.id == id).unwrap()
    };
    let at_first: Vec<_> =
        ids.iter().map(|&id| (member(id).level, level_and_count(tutor, id).1)).collect();
    for day in 0..30 {
        for (&id, (_, habit)) in ids.iter().zip(class) {
            if day % habit.days_between == 0 {
                study(&school, id, habit, &mut rng);
            }
        }
        school.wait(DAY);
    }

    for (&id, (first_level, first_count)) in ids.iter().zip(at_first) {
        let (member, (cefr, count)) = (member(id), level_and_count(tutor, id));
        assert!(member.level > first_level && count > first_count, "{member:?}");
        assert!(count >= member.learned && member.cefr() == Some(cefr), "{member:?}");
        assert_eq!(
            tutor.as_learner(id).unwrap().progress().unwrap().vocabulary.last().unwrap().1,
            count
        );
    }
    for diligent in [ids[0], ids[1]] {
        assert_eq!(member(diligent).learned, 300);
        let curve = tutor.as_learner(diligent).unwrap().progress().unwrap().vocabulary;
        assert!(curve.len() == 30 && curve.is_sorted_by_key(|point| point.1), "{curve:?}");
    }
    let ranking = tutor.as_owner().ranking().unwrap();
    let pairs = || (0..ranking.len()).flat_map(|low| (0..low).map(move |high| (high, low)));
    assert!(pairs().any(|(high, low)| is_better_on_every_measure(&ranking[high], &ranking[low])));
    assert!(!pairs().any(|(high, low)| is_better_on_every_measure(&ranking[low], &ranking[high])));
}

#[test]
fn a_beginner_knows_at_least_the_cards_that_they_have_learned() {
    let school = School::new();
    let id = school.tutor.enrol("Ada").unwrap();
    school.learner(id).start_placement().unwrap();
    while let Some(question) = school.learner(id).placement_question().unwrap() {
        school.learner(id).answer(question.id, &Reply::DontKnow).unwrap();
    }
    let (_, before) = level_and_count(&school.tutor, id);
    for _ in 0..10 {
        school.study(id, 5, || true);
        school.wait(DAY);
    }
    assert!(level_and_count(&school.tutor, id).1 >= before + 80);
}

#[test]
fn of_learners_with_the_same_words_the_more_accurate_ranks_higher() {
    let school = School::new();
    // Each misses a word so many times before getting it right. The names sort against the ranks.
    for misses in 0..5 {
        let id = placed(&school.tutor, &(9 - misses).to_string(), Cefr::B1);
        let mut answers = 0;
        school.study(id, 5, || {
            answers += 1;
            answers > 10 * misses
        });
    }
    let accuracies: Vec<_> = school
        .tutor
        .as_owner()
        .ranking()
        .unwrap()
        .iter()
        .map(|one| one.accuracy.unwrap())
        .collect();
    assert_eq!(accuracies, [100, 50, 33, 25, 20]);
}

#[test]
fn a_right_answer_in_a_test_does_not_unsettle_a_known_word() {
    let School { tutor, .. } = &School::new();
    let id = placed(tutor, "Ada", Cefr::A2);
    let words =
        ["querulous", "dwindle", "meagre", "reluctant", "commence", "wan", "forsake", "enzyme"];
    tutor.as_learner(id).unwrap().mark_known(&words).unwrap();
    let before = level_and_count(tutor, id);
    let plan = TestPlan {
        title: "Quiz".into(),
        words: words.map(String::from).into(),
        ..TestPlan::default()
    };
    let test = tutor.as_owner().draft_test(&plan).unwrap();
    tutor.as_owner().publish_test(test).unwrap();
    let right: Vec<_> = tutor
        .as_owner()
        .test_questions(test)
        .unwrap()
        .into_iter()
        .map(|one| Reply::Text(one.solution))
        .collect();
    tutor.as_learner(id).unwrap().hand_in(test, &right).unwrap();
    assert_eq!(level_and_count(tutor, id), before);
}

#[test]
fn marking_a_word_as_known_can_be_undone() {
    let school = School::new();
    let tutor = &school.tutor;
    let id = placed(tutor, "Ada", Cefr::B1);
    let (words, _) = school.study(id, 5, || true);
    let before = tutor.as_learner(id).unwrap().export().unwrap();
    tutor.as_learner(id).unwrap().mark_known(&words[..2]).unwrap();
    assert_eq!(tutor.as_learner(id).unwrap().today().unwrap().cards, 8);
    school.learner(id).unmark_known(&school.word(&words[0])).unwrap();
    school.learner(id).learn(&school.word(&words[1])).unwrap();
    assert_eq!(tutor.as_learner(id).unwrap().export().unwrap(), before);
}
