//! A tutor with a clock of its own, and learners who follow its steps.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use evls_tutor::{LearnerHandle, LearnerId, Question, Reply, Step, Tutor, WordEntry};
use tempfile::TempDir;

pub const DAY: i64 = 86_400;

pub struct School {
    pub tutor: Tutor,
    time: Arc<AtomicI64>,
    pub folder: TempDir,
}

impl School {
    pub fn new() -> Self {
        let (folder, time) = (TempDir::new().unwrap(), Arc::new(AtomicI64::new(1000 * DAY)));
        let clock = Arc::clone(&time);
        let tutor = Tutor::open(folder.path().join("db"))
            .unwrap()
            .with_clock(Arc::new(move || clock.load(Ordering::Relaxed)));
        Self { tutor, time, folder }
    }

    pub fn learner(&self, id: LearnerId) -> LearnerHandle<'_> {
        self.tutor.as_learner(id).unwrap()
    }

    pub fn enrol(&self, name: &str) -> LearnerHandle<'_> {
        self.learner(self.tutor.enrol(name).unwrap())
    }

    pub fn word(&self, word: &str) -> WordEntry {
        self.tutor.as_owner().dictionary().unwrap().word(word, None).unwrap()
    }

    pub fn wait(&self, seconds: i64) {
        self.time.fetch_add(seconds, Ordering::Relaxed);
    }

    pub fn right_reply(&self, question: &Question) -> Reply {
        let db = rusqlite::Connection::open(self.folder.path().join("db")).unwrap();
        Reply::Text(
            db.query_row("SELECT solution FROM questions WHERE id = ?", [question.id.0], |row| {
                row.get(0)
            })
            .unwrap(),
        )
    }

    /// Studies to the end of the day, and gives the keys of the new words and the questions.
    pub fn study(
        &self,
        id: LearnerId,
        seconds: i64,
        mut is_right: impl FnMut() -> bool,
    ) -> (Vec<String>, Vec<Question>) {
        let (mut words, mut questions) = (Vec::new(), Vec::new());
        loop {
            match self.learner(id).next_step().unwrap() {
                Step::Introduce(new) => {
                    self.learner(id).introduced(&new.entry, false).unwrap();
                    words.push(new.entry.sense.to_string());
                }
                Step::Practise(question) => {
                    self.wait(seconds);
                    let reply =
                        if is_right() { self.right_reply(&question) } else { Reply::DontKnow };
                    self.learner(id).answer(question.id, &reply).unwrap();
                    questions.push(question);
                }
                Step::Done => return (words, questions),
            }
        }
    }
}
