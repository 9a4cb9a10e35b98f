//! Who can reach what.

use std::sync::atomic::Ordering;

use evls_tutor::class::Task;
use evls_web::{Access, Settings, endpoints};
use serde_json::Value;

use crate::class::{Class, PASSWORD, REFERENCE};

/// Each has two words, since one alone may be among the options of a question.
const SECRETS: [&str; 5] =
    ["secret title", "secret diary", "secret draft", "secret reply", "heron waits"];

#[tokio::test]
async fn nobody_reads_or_changes_what_is_not_theirs() {
    let class = Class::new(Settings::default());
    let (ada, own) = class.member("Ada");
    let (_, other) = class.member("Bob");
    let tutor = &class.tutor;
    let learner = class.learner(ada);
    // Each of these has the number 1, which is what every path is given.
    learner
        .offer_text(learner.add_text("Secret title", "My secret diary is clandestine.").unwrap())
        .unwrap();
    learner.comment(&class.word("cat"), "A comment.").unwrap();
    learner.start_placement().unwrap();
    learner
        .answer(learner.placement_question().unwrap().unwrap().id, &evls_tutor::Reply::DontKnow)
        .unwrap();
    let published = class.test("Quiz");
    let draft = class.test("Secret draft");
    tutor.as_owner().publish_test(published).unwrap();
    learner.hand_in(published, &vec![evls_tutor::Reply::Text("secret reply".into()); 4]).unwrap();
    let state = || {
        (
            tutor.as_learner(ada).unwrap().export().unwrap(),
            tutor.as_owner().tests().unwrap()[0].clone(),
            tutor.as_owner().class_words().unwrap(),
            tutor.as_owner().correction(&class.word("cat")).unwrap(),
            tutor.accounts().is_registration_open().unwrap(),
        )
    };
    let before = state();

    let form = "word=cat&words=cat&comment=x&option=0&verdict=approve&open=no&level=C2&gloss=x\
        &title=x&mark0=9&name=Ada&password=guess";
    let mut routes: Vec<_> = endpoints().filter(|route| route.1 != "/logout").collect();
    routes.sort_by_key(|route| route.0);
    for (method, pattern, access) in routes {
        let line =
            format!("{method} {}?word=cat", pattern.replace("{id}", "1").replace("{learner}", "1"));
        assert_eq!(pattern.starts_with("/class"), access == Access::Teacher);
        let (stranger, classmate) =
            (class.send("", &line, form).await, class.send(&other, &line, form).await);
        if access != Access::Anyone {
            assert!(stranger.status == 401 || stranger.headers["location"] == "/login", "{line}");
        }
        let is_adas = ["/texts/{id}", "/questions/{id}", "/comments/{id}"]
            .iter()
            .any(|start| pattern.starts_with(start));
        assert!(!is_adas || classmate.status == 404, "{line}");
        if access == Access::Teacher {
            assert_eq!(
                (classmate.status, class.send(&own, &line, form).await.status),
                (403, 403),
                "{line}"
            );
        } else if method == "GET" && access == Access::Learner {
            assert_eq!(class.send(&own, &line, "").await.status, 200, "{line}");
        }
        for page in [stranger, classmate] {
            assert!(
                page.status < 500
                    && !SECRETS.iter().any(|secret| page.text.to_lowercase().contains(secret)),
                "{line}"
            );
            assert!(
                page.headers["content-security-policy"]
                    .to_str()
                    .unwrap()
                    .starts_with("default-src 'self'")
            );
        }
    }
    assert_eq!(class.send(&other, &format!("POST /tests/{draft}"), "").await.status, 404);
    assert_eq!(class.send(&other, &format!("GET /tests/{draft}"), "").await.status, 404);
    assert_eq!(state(), before);
}

#[tokio::test]
async fn solutions_come_only_after_a_paper_which_counts_once() {
    let class = Class::new(Settings::default());
    let ((ada, session), test) = (class.member("Ada"), class.test("Quiz"));
    class.tutor.as_owner().publish_test(test).unwrap();
    let page = class.send(&session, "GET /tests/1", "").await.text;
    for question in class.tutor.as_owner().test_questions(test).unwrap() {
        let is_an_option =
            matches!(question.task, Task::Exercise(exercise) if !exercise.options.is_empty());
        assert_eq!(
            page.matches(&question.solution.replace('\'', "&#39;")).count(),
            usize::from(is_an_option),
            "{}",
            question.solution
        );
    }
    class.send(&session, "POST /tests/1", "typed2=Harbor").await;
    class.send(&session, "POST /tests/1", &format!("typed2=harbour&typed3={REFERENCE}")).await;
    assert_eq!(class.tutor.as_owner().paper(ada, test).unwrap().unwrap().percent, 25);
    assert!(!class.send(&session, "GET /tests/1", "").await.text.contains(REFERENCE));
    class.tutor.as_owner().close_test(test).unwrap();
    assert!(class.send(&session, "GET /tests/1", "").await.text.contains(REFERENCE));
    assert_eq!(class.send(&class.member("Late").1, "POST /tests/1", "").await.status, 422);
}

#[tokio::test]
async fn a_form_sent_twice_counts_once_and_text_stays_text() {
    let class = Class::new(Settings::default());
    let teacher = class.teacher();
    let form = format!(
        "name=Cy&password=12345678&invitation={}",
        class.tutor.as_owner().invitation().unwrap().unwrap()
    );
    let (id, session) = class.member("=cmd|<b>");
    for _ in 0..2 {
        assert_eq!(class.send("", "POST /register", &form).await.status, 303);
        class.send(&session, "POST /word/comment", "word=cat&comment=<script>go()</script>").await;
        class.send(&session, "POST /texts", "title=<i>&text=A+cat+<img+src=x>+sat.").await;
        class.send(&session, "POST /study", "word=wan&known=no").await;
        class.send(&teacher, "POST /class/tests", "title=Quiz&level=B1&count=3").await;
    }
    let data = class.learner(id).export().unwrap();
    assert!(
        ["comments", "texts", "cards"].iter().all(|part| data[part].as_array().unwrap().len() == 1)
    );
    assert_eq!(class.tutor.as_owner().tests().unwrap().len(), 1);
    for (who, path) in [
        (&session, "/word?word=cat"),
        (&session, "/texts/1"),
        (&teacher, "/class"),
        (&teacher, "/class/words"),
    ] {
        let page = class.send(who, &format!("GET {path}"), "").await;
        assert!(
            page.status == 200
                && ["<script>", "<i>", "<img src=x", "|<b>"]
                    .iter()
                    .all(|raw| !page.text.contains(raw)),
            "{path}"
        );
    }
    assert!(class.send(&teacher, "GET /class/learners.csv", "").await.text.contains(",'=cmd"));
}

#[tokio::test]
async fn sessions_and_links_end_when_they_should() {
    let class =
        Class::new(Settings { url: Some("https://words.example".into()), ..Settings::default() });
    let (tutor, (ada, old)) = (&class.tutor, class.member("Ada"));
    let changed = class
        .send(&old, "POST /profile/password", &format!("old={PASSWORD}&new=another+password"))
        .await;
    let cookie = changed.headers["set-cookie"].to_str().unwrap();
    assert!(
        ["HttpOnly", "SameSite=Lax", "Secure", "Max-Age=1209600"]
            .iter()
            .all(|flag| cookie.contains(flag))
    );
    let new = &cookie["evls=".len()..cookie.find(';').unwrap()];
    assert!(
        tutor.accounts().account(&old).unwrap().is_none()
            && tutor.accounts().account(new).unwrap().is_some()
    );
    class.time.fetch_add(evls_tutor::Accounts::SESSION_LIFE, Ordering::Relaxed);
    assert!(tutor.accounts().account(new).unwrap().is_none());

    for token in [
        tutor.as_owner().reset_password(ada).unwrap(),
        tutor.accounts().first_teacher_link().unwrap().unwrap(),
    ] {
        let form = format!("token={token}&name=Tess&password={PASSWORD}");
        assert_eq!(
            (
                class.send("", "POST /link", &form).await.status,
                class.send("", "POST /link", &form).await.status
            ),
            (303, 422)
        );
    }
    assert!(
        tutor.accounts().first_teacher_link().unwrap().is_none()
            && !tutor.as_learner(ada).unwrap().profile().unwrap().is_teacher
    );
    tutor.enrol("Imported").unwrap();
    assert!(tutor.accounts().register("imported", PASSWORD).is_err());
}

#[tokio::test]
async fn guesses_other_sites_and_large_requests_are_refused() {
    let class = Class::new(Settings::default());
    let (_, session) = class.member("Ada");
    let mut statuses = Vec::new();
    for name in ["Ada", "ADA+"].repeat(6) {
        statuses.push(
            class.send("", "POST /login", &format!("name={name}&password=guess")).await.status,
        );
    }
    assert_eq!(statuses[9..], [422, 429, 429]);
    let cookie = format!("evls={session}");
    for header in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "https://other.example"),
    ] {
        assert_eq!(
            class.with(&[("cookie", &cookie), header], "POST /logout", "").await.status,
            403
        );
    }
    assert_eq!(class.with(&[("host", "other.example")], "GET /login", "").await.status, 421);
    let large = class.send("", "POST /api/grade", &" ".repeat(1 << 21)).await;
    assert!(large.status == 413 && large.text.contains("1 MB"));
    assert!(
        class
            .send(&session, "POST /texts", &format!("text={}", "cat+".repeat(1_100_000)))
            .await
            .text
            .contains("4 MB")
    );
}

#[tokio::test]
async fn the_api_gives_what_its_description_says() {
    let class = Class::new(Settings::default());
    let json = async |line: &str, body: &str| {
        serde_json::from_str::<Value>(&class.send("", line, body).await.text).unwrap()
    };
    let (schemas, asked) = (
        json("GET /api/openapi.json", "").await["components"]["schemas"].take(),
        r#"{"text": "Tom put up with it.", "level": "a2"}"#,
    );
    let (words, profile) = (
        json("POST /api/grade", asked).await["words"].take(),
        json("POST /api/profile", asked).await,
    );
    assert!(
        words[0]["level"].is_null()
            && words[1]["lemma"] == "put up with"
            && profile["to_learn"][0]["lemma"] == "put up with"
    );
    for (value, name) in
        [(&words[1], "Word"), (&profile, "Profile"), (&json("POST /api/grade", "{").await, "Error")]
    {
        assert_eq!(
            Value::from_iter(value.as_object().unwrap().keys().cloned()),
            schemas[name]["required"]
        );
    }
    assert_eq!(json("POST /api/grade", r#"{"text": ""}"#).await["words"], Value::Array(Vec::new()));
}
