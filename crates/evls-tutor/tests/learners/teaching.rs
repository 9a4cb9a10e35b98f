//! From placement to review.

use evls::core::seeded;
use evls::nlp::corpus::{Counter, Document};
use evls::{Cefr, Grade};
use evls_tutor::knowledge::{Ability, Item};
use evls_tutor::{ExerciseKind, Motive, Observation, Reply, Style, Tutor};
use rand::Rng;

use crate::school::{DAY, School};

#[test]
fn placement_finds_learners_who_guess() {
    let (school, mut rng, mut inside) = (School::new(), seeded(7), 0);
    let tutor = &school.tutor;
    for number in 0..60 {
        let (id, truth) =
            (tutor.enrol(&number.to_string()).unwrap(), Ability::from(Cefr::ALL[number % 6]).mean);
        tutor.as_learner(id).unwrap().start_placement().unwrap();
        let mut asked = 0;
        while let Some(question) = tutor.as_learner(id).unwrap().placement_question().unwrap() {
            let grade: Grade = school.word(&question.exercise.prompt).grade;
            let knows = rng.gen_bool(Item::from(grade).chance(truth));
            let reply = if knows {
                school.right_reply(&question)
            } else {
                Reply::Option(rng.gen_range(0..4))
            };
            tutor.as_learner(id).unwrap().answer(question.id, &reply).unwrap();
            asked += 1;
        }
        let (standing, level) =
            (tutor.as_learner(id).unwrap().standing().unwrap(), Cefr::ALL[number % 6]);
        assert_eq!(asked, evls_tutor::LearnerHandle::PLACEMENT_QUESTIONS);
        assert!(standing.vocabulary.low < standing.vocabulary.high);
        inside += usize::from((standing.cefr.low..=standing.cefr.high).contains(&level));
    }
    assert!(inside >= 54, "{inside}");
}

#[test]
fn reviews_spread_out_and_a_miss_comes_back_the_same_day() {
    let school = School::new();
    let id = school.tutor.enrol("Ada").unwrap();
    let mut first = true;
    let (words, questions) = school.study(id, 5, || !std::mem::take(&mut first));
    assert_eq!((words.len(), questions.len()), (10, 11));
    assert_eq!(school.study(id, 5, || true), (vec![], vec![]));
    let (mut days, mut kinds) = (Vec::new(), Vec::new());
    for day in 1..25 {
        school.wait(DAY);
        for question in school.study(id, 5, || true).1 {
            days.extend(
                (school.learner(id).feedback(question.id).unwrap().entry.sense.to_string()
                    == words[5])
                    .then_some(day),
            );
            kinds.push(question.exercise.kind);
        }
    }
    assert!(days.len() >= 2 && days[1] - days[0] > days[0], "{days:?}");
    assert!(ExerciseKind::ALL.iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn an_answer_counts_once_and_only_for_its_learner() {
    let School { tutor, folder: _kept, .. } = School::new();
    let [ada, bob] = ["Ada", "Bob"].map(|name| tutor.enrol(name).unwrap());
    tutor.as_learner(ada).unwrap().start_placement().unwrap();
    let question = tutor.as_learner(ada).unwrap().placement_question().unwrap().unwrap();
    assert!(
        tutor.as_learner(bob).unwrap().answer(question.id, &Reply::DontKnow).is_err()
            && tutor.as_learner(ada).unwrap().feedback(question.id).is_err()
    );
    assert_eq!(
        tutor.as_learner(ada).unwrap().answer(question.id, &Reply::Option(0)).unwrap(),
        tutor.as_learner(ada).unwrap().answer(question.id, &Reply::Option(1)).unwrap()
    );
    assert_eq!(tutor.as_learner(ada).unwrap().placement_progress().unwrap(), Some(1));
}

#[test]
fn the_first_learner_gets_words_from_every_source_that_needs_no_peers() {
    let school = School::new();
    let tutor = &school.tutor;
    let id = tutor.enrol("Ada").unwrap();
    tutor.as_learner(id).unwrap().set_level(Cefr::B1).unwrap();
    tutor.as_learner(id).unwrap().set_field("Biology").unwrap();
    tutor
        .as_learner(id)
        .unwrap()
        .add_text(
            "Storm",
            "The bitch was a querulous slut. Our querulous host saw the supplies dwindle.",
        )
        .unwrap();
    tutor.as_learner(id).unwrap().mark_known(&["dwindled"]).unwrap();
    school.learner(id).learn(&school.word("enzymes")).unwrap();
    tutor.as_owner().recommend_to_class(&[school.word("reluctant")], true).unwrap();
    let english = evls::english();
    let mut counter = Counter::new(&english, 5).unwrap();
    let texts = [
        "The enzyme binds a toxin.",
        "The merchant sells his cargo.",
        "A tariff hurts the vendor.",
    ];
    counter.add(&texts.repeat(3).into_iter().map(Document::new).collect::<Vec<_>>()).unwrap();
    tutor.as_owner().set_corpus(&counter.finish()).unwrap();

    let words = tutor.recommend(id, 20).unwrap();
    assert_eq!((&*words[0].entry.word, &words[0].reason), ("reluctant", &Motive::Teacher));
    assert_eq!(
        (&*words[1].entry.word, words[1].reason.to_string()),
        ("querulous", "It is in “Storm” 2 times.".into())
    );
    let enzyme = || "enzyme".to_owned();
    for reason in [
        Motive::Field("biology".into()),
        Motive::Similar(enzyme()),
        Motive::GoesWith(enzyme()),
        Motive::Level,
    ] {
        assert!(words.iter().any(|word| word.reason == reason), "{reason:?}");
    }
    assert!(
        words
            .iter()
            .all(|word| !["bitch", "slut", "dwindle", "enzyme"].contains(&&*word.entry.word))
    );
}

#[test]
fn peers_with_like_answers_sway_predictions_and_recommendations() {
    let School { tutor, folder: _kept, .. } = School::new();
    let groups = [
        ["enzyme", "membrane", "molecule", "embryo", "neuron"],
        ["dividend", "tariff", "merger", "audit", "creditor"],
    ];
    let (names, mut rows): (Vec<String>, _) =
        ((0..40).map(|number| number.to_string()).collect(), Vec::new());
    for (number, learner) in names.iter().enumerate() {
        for (group, words) in groups.iter().enumerate() {
            let asked = &words[usize::from(number == 0)..];
            rows.extend(asked.iter().map(|word| Observation {
                learner,
                word,
                known: group == number % 2,
            }));
        }
    }
    tutor.import(&rows).unwrap();
    let chances = tutor
        .predict(&[("0", "Enzyme"), ("0", "dividend"), ("nobody", "cat"), ("nobody", "querulous")])
        .unwrap();
    assert!(chances[0] > chances[1] + 0.3 && chances[2] > chances[3] + 0.3, "{chances:?}");
    let words = tutor.recommend(tutor.enrol("0").unwrap(), 10).unwrap();
    assert!(words.iter().any(|word| word.entry.word == "enzyme" && word.reason == Motive::Peers));
}

#[test]
fn styles_follow_the_behaviour_log() {
    let (school, mut rng) = (School::new(), seeded(7));
    let ids: Vec<_> =
        (0..12).map(|number| school.tutor.enrol(&number.to_string()).unwrap()).collect();
    for _ in 0..3 {
        for (at, &id) in ids.iter().enumerate() {
            school.study(id, [4, 30][at % 2], || rng.gen_bool([0.98, 0.6][at % 2]));
        }
        school.wait(DAY);
    }
    school.tutor.update_styles().unwrap();
    for (at, &id) in ids.iter().enumerate() {
        assert_eq!(
            school.learner(id).profile().unwrap().style,
            [Style::Brisk, Style::Careful][at % 2]
        );
        assert_eq!(school.learner(id).today().unwrap().new_words, [15, 6][at % 2]);
    }
}

#[test]
fn deleting_leaves_no_trace_of_what_was_exported() {
    let school = School::new();
    let id = school.tutor.enrol("Zebedee Quill").unwrap();
    school.learner(id).add_text("Diary", "My clandestine hoard of marzipan.").unwrap();
    let (words, _) = school.study(id, 5, || true);
    school.learner(id).mark_known(&words).unwrap();
    let data = school.learner(id).export().unwrap();
    assert!(data["profile"]["name"] == "Zebedee Quill" && data["texts"][0]["title"] == "Diary");
    assert!(
        ["cards", "questions", "words"]
            .iter()
            .all(|part| data[part].as_array().unwrap().len() == 10)
    );
    school.tutor.as_owner().delete_learner(id).unwrap();
    for file in std::fs::read_dir(school.folder.path()).unwrap() {
        let text =
            String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).into_owned();
        assert!(!text.contains("Zebedee") && !text.contains("hoard of"));
    }
}

#[test]
fn other_files_and_newer_versions_are_refused_unchanged() {
    let school = School::new();
    let path = |name| school.folder.path().join(name);
    rusqlite::Connection::open(path("db"))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    rusqlite::Connection::open(path("other"))
        .unwrap()
        .execute_batch("CREATE TABLE notes (text)")
        .unwrap();
    std::fs::write(path("notes"), "Some notes, which are not a database.").unwrap();
    for (name, cause) in
        [("db", "upgrade evls"), ("other", "another program"), ("notes", "no tutor database")]
    {
        let before = std::fs::read(path(name)).unwrap();
        assert!(Tutor::open(path(name)).unwrap_err().to_string().contains(cause));
        assert!(std::fs::read(path(name)).unwrap() == before);
    }
}

#[test]
fn a_day_ends_for_a_learner_who_misses_everything() {
    let school = School::new();
    let id = school.tutor.enrol("Ada").unwrap();
    school.learner(id).set_level(Cefr::B2).unwrap();
    let (words, questions) = school.study(id, 0, || false);
    assert_eq!(questions.len(), 5 * words.len());
}

#[test]
fn a_few_imported_answers_neither_place_a_learner_nor_move_their_level() {
    let School { tutor, .. } = &School::new();
    let ada = tutor.enrol("Ada").unwrap();
    tutor.as_learner(ada).unwrap().set_level(Cefr::A1).unwrap();
    tutor
        .import(&["Ada", "Bob"].map(|learner| Observation { learner, word: "cat", known: true }))
        .unwrap();
    assert_eq!(tutor.as_learner(ada).unwrap().profile().unwrap().ability.cefr(), Cefr::A1);
    assert!(!tutor.as_owner().learner(tutor.enrol("Bob").unwrap()).unwrap().has_level);
}
