//! What a teacher and a class do from day to day, and what they are then told.

use evls::Cefr;
use evls_tutor::class::TestPlan;
use evls_web::Settings;

use crate::class::{Class, PASSWORD};

#[tokio::test]
async fn nobody_joins_without_the_teachers_invitation() {
    let class = Class::new(Settings::default());
    let join = async |name: &str, code: &str| {
        let form = format!("name={name}&password={PASSWORD}&invitation={code}");
        class.send("", "POST /register", &form).await.status
    };
    assert_eq!(join("Early", "").await, 422);
    let teacher = class.teacher();
    let page = class.send(&teacher, "GET /class", "").await.text;
    let code = page.split_once("?invitation=").unwrap().1.split_once('<').unwrap().0;
    assert_eq!((join("Ada", "").await, join("Ada", "0123456789ab").await), (422, 422));
    assert!(!class.send("", "GET /register", "").await.text.contains(code));
    assert_eq!(join("Ada", &code.to_uppercase()).await, 303);
    for open in ["open=no", "open=yes"] {
        class.send(&teacher, "POST /class/registration", open).await;
        assert_eq!(join("Bob", code).await, 422);
    }
    assert_eq!(class.tutor.as_owner().learners().unwrap().len(), 2);
}

#[tokio::test]
async fn a_reset_ends_the_old_password_and_its_sessions() {
    let class = Class::new(Settings::default());
    let (teacher, (ada, session)) = (class.teacher(), class.member("Ada"));
    let page = class.send(&teacher, &format!("POST /class/learners/{ada}/reset"), "").await.text;
    let token = page.split_once("?token=").unwrap().1.split_once('<').unwrap().0;
    let old = format!(
        "name=Ada&password={PASSWORD}&invitation={}",
        class.tutor.as_owner().invitation().unwrap().unwrap()
    );
    for line in ["POST /login", "POST /register"] {
        assert_eq!(class.send("", line, &old).await.status, 422);
    }
    assert_eq!(class.send(&session, "GET /", "").await.headers["location"], "/login");
    let link =
        class.send("", "POST /link", &format!("token={token}&password=a+new+password")).await;
    assert_eq!(link.status, 303);
}

#[tokio::test]
async fn only_an_exact_translation_counts_before_the_teacher_marks_it() {
    let class = Class::new(Settings::default());
    let (teacher, (ada, own), (bob, other)) =
        (class.teacher(), class.member("Ada"), class.member("Bob"));
    let pair = ("El coche de mi padre es rojo.".to_owned(), "My father's car is red.".to_owned());
    let plan =
        TestPlan { title: "Cars".into(), translations: vec![pair; 3], ..TestPlan::default() };
    let test = class.tutor.as_owner().draft_test(&plan).unwrap();
    class.tutor.as_owner().publish_test(test).unwrap();
    class
        .send(
            &own,
            "POST /tests/1",
            "typed0=My+father+is+red.&typed1=Dad's+car+is+red.&typed2=My+father's+car+is+pink.",
        )
        .await;
    class.send(&other, "POST /tests/1", "typed0=my+father's+car+is+red").await;
    class.tutor.as_owner().close_test(test).unwrap();

    for path in ["GET /tests", "GET /tests/1"] {
        let page = class.send(&own, path, "").await.text;
        assert!(
            page.contains("teacher")
                && !page.contains('%')
                && !page.contains("of 10")
                && !page.contains("Accept"),
            "{page}"
        );
    }
    assert!(class.learner(ada).export().unwrap()["tests"][0]["mark"].is_null());
    let ranked: Vec<_> = class
        .tutor
        .as_owner()
        .ranking()
        .unwrap()
        .iter()
        .map(|one| (one.learner.id, one.tests))
        .collect();
    assert_eq!(ranked, [(bob, Some(33)), (ada, Some(0))]);
    assert!(class.send(&teacher, "GET /class", "").await.text.contains("wait for your marks: 1"));

    let suggestion =
        class.tutor.as_owner().paper(ada, test).unwrap().unwrap().answers[2].suggestion.unwrap();
    let line = format!("POST /class/tests/1/papers/{ada}");
    assert_eq!(class.send(&teacher, &line, "mark0=2&mark1=11").await.status, 422);
    assert_eq!(class.tutor.as_owner().paper(ada, test).unwrap().unwrap().waiting, 3);
    class.send(&teacher, &line, "mark0=2&mark1=9,5&accept2=yes").await;
    let paper = class.learner(ada).paper(test).unwrap().unwrap();
    let marks: Vec<_> = paper.answers.iter().map(|answer| answer.mark.points()).collect();
    assert_eq!((marks, paper.waiting), (vec![2.0, 9.5, suggestion.points()], 0));
}

#[tokio::test]
async fn leaving_is_noticed_and_gives_no_second_try() {
    let class = Class::new(Settings::default());
    let (teacher, (_, session), test) = (class.teacher(), class.member("Ada"), class.test("Quiz"));
    class.tutor.as_owner().publish_test(test).unwrap();
    class.send(&session, "POST /tests/1", "").await;
    class.send(&session, "POST /profile/delete", &format!("password={PASSWORD}")).await;
    let page = class.send(&teacher, "GET /class", "").await.text;
    assert!(
        page.contains("deleted their account")
            && page.contains("for: Quiz")
            && !page.contains("Ada")
    );

    let (again, session) = class.member("Ada");
    for line in ["GET /tests/1", "POST /tests/1"] {
        let page = class.send(&session, line, "").await;
        assert!(page.status == 422 && page.text.contains("newer than this test"));
    }
    assert!(class.send(&teacher, "GET /class/tests/1", "").await.text.contains("Let them take it"));
    class.send(&teacher, &format!("POST /class/tests/1/admit/{again}"), "").await;
    assert_eq!(class.send(&session, "POST /tests/1", "").await.status, 303);
    class.send(&teacher, "POST /class/departures", "last=1").await;
    assert!(class.tutor.as_owner().departures().unwrap().is_empty());
}

#[tokio::test]
async fn recommending_a_word_saves_its_correction() {
    let class = Class::new(Settings::default());
    let form = "word=zorb&level=A2&gloss=a+big+ball&recommend=yes";
    class.send(&class.teacher(), "POST /class/words/correct", form).await;
    let correction = class.tutor.as_owner().correction(&class.word("zorb")).unwrap();
    assert_eq!(
        (correction.cefr, correction.gloss.as_deref()),
        (Some(Cefr::A2), Some("a big ball"))
    );
    assert_eq!(class.tutor.as_owner().class_words().unwrap(), [class.word("zorb")]);
}

#[tokio::test]
async fn the_page_after_i_know_it_offers_to_undo_it() {
    let class = Class::new(Settings::default());
    let (ada, session) = class.member("Ada");
    class.send(&session, "POST /word/learn", "word=dwindle").await;
    let before = class.learner(ada).export().unwrap();
    class.send(&session, "POST /word/known", "word=dwindle").await;
    assert!(
        class.send(&session, "GET /word?word=dwindle", "").await.text.contains("/word/unknown")
    );
    class.send(&session, "POST /word/unknown", "word=dwindle").await;
    assert_eq!(class.learner(ada).export().unwrap(), before);
}

#[tokio::test]
async fn the_reader_shows_no_delicate_meaning_unasked() {
    let class = Class::new(Settings::default());
    let (ada, session) = class.member("Ada");
    class.learner(ada).set_level(Cefr::A1).unwrap();
    let text = "Come, what a queer intercourse! The cart gave a jerk, and the mistress ejaculated.";
    class.learner(ada).add_text("Story", text).unwrap();
    let page = class.send(&session, "GET /texts/1", "").await.text;
    assert!(
        page.contains("jerk")
            && ["sex", "(offensive", "(insulting", "(rude"].iter().all(|sign| !page.contains(sign))
    );
    let looked_up = class.send(&session, "GET /word?word=jerk&pos=NOUN", "").await.text;
    assert!(looked_up.contains("(insulting)") && looked_up.contains("sudden"));
}

#[tokio::test]
async fn a_word_page_leads_to_the_other_senses_and_acts_on_its_own() {
    let class = Class::new(Settings::default());
    let (ada, session) = class.member("Ada");
    let verb = class.word("husband/VERB");
    let page = class.send(&session, "GET /word?word=husbands", "").await.text;
    assert!(page.contains(&format!("/word?word=husband&amp;sense={}", verb.sense)), "{page}");
    class.send(&session, "POST /word/known", &format!("word=husband&sense={}", verb.sense)).await;
    assert!(class.learner(ada).is_marked_known(&verb).unwrap());
    assert!(!class.learner(ada).is_marked_known(&class.word("husband")).unwrap());
}
