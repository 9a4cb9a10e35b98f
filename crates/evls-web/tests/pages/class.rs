//! An app with a database and a clock of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{HeaderMap, Request};
use evls_tutor::class::{TestId, TestPlan};
use evls_tutor::{LearnerHandle, LearnerId, Tutor, WordEntry};
use evls_web::{Settings, router};
use tempfile::TempDir;
use tower::ServiceExt;

pub const PASSWORD: &str = "correct-horse";
pub const REFERENCE: &str = "The heron waits by the weir.";

pub struct Class {
    app: Router,
    pub tutor: Tutor,
    pub time: Arc<AtomicI64>,
    _folder: TempDir,
}

pub struct Page {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Class {
    pub fn new(settings: Settings) -> Self {
        let (folder, time) = (TempDir::new().unwrap(), Arc::new(AtomicI64::new(1_000_000)));
        let clock = Arc::clone(&time);
        let tutor = Tutor::open(folder.path().join("db"))
            .unwrap()
            .with_clock(Arc::new(move || clock.load(Ordering::Relaxed)));
        Self { app: router(tutor.connect().unwrap(), settings), tutor, time, _folder: folder }
    }

    pub fn learner(&self, id: LearnerId) -> LearnerHandle<'_> {
        self.tutor.as_learner(id).unwrap()
    }

    pub fn word(&self, word: &str) -> WordEntry {
        self.tutor.as_owner().dictionary().unwrap().word(word, None).unwrap()
    }

    pub fn member(&self, name: &str) -> (LearnerId, String) {
        let session = self.tutor.accounts().register(name, PASSWORD).unwrap();
        (self.tutor.enrol(name).unwrap(), session)
    }

    /// The session of the first teacher.
    pub fn teacher(&self) -> String {
        let link = self.tutor.accounts().first_teacher_link().unwrap().unwrap();
        self.tutor.accounts().follow_link(&link, "Tess", PASSWORD).unwrap()
    }

    pub fn test(&self, title: &str) -> TestId {
        let translations = vec![("La garza espera.".into(), REFERENCE.into())];
        let words = ["reluctant", "dwindle", "harbour"].map(String::from).into();
        self.tutor
            .as_owner()
            .draft_test(&TestPlan {
                title: title.into(),
                words,
                translations,
                ..TestPlan::default()
            })
            .unwrap()
    }

    pub async fn with(&self, headers: &[(&str, &str)], line: &str, body: &str) -> Page {
        let (method, path) = line.split_once(' ').unwrap();
        let mut request = Request::builder().method(method).uri(path);
        for (name, value) in headers.iter().chain(&[("host", "localhost")]) {
            request = request.header(*name, *value);
        }
        let (head, body) = self
            .app
            .clone()
            .oneshot(request.body(Body::from(body.to_owned())).unwrap())
            .await
            .unwrap()
            .into_parts();
        let text = String::from_utf8_lossy(&to_bytes(body, usize::MAX).await.unwrap()).into_owned();
        Page { status: head.status.as_u16(), headers: head.headers, text }
    }

    pub async fn send(&self, session: &str, line: &str, body: &str) -> Page {
        self.with(&[("cookie", &format!("evls={session}"))], line, body).await
    }
}
