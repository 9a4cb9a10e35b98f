//! What all requests share.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use evls_tutor::Tutor;
use tokio::sync::Semaphore;

use crate::failure::{Failure, Outcome};
use crate::limits::Limits;

/// How the app is reached, and how it reads uploads.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// The address that people type, such as `https://words.school.example`, if a proxy stands in
    /// front. With `https`, cookies are sent over TLS only.
    pub url: Option<String>,
    /// Whether any host name is answered. Otherwise only `localhost`, a numeric address and that of
    /// `url` are, so that no web page can point a name of its own at this machine.
    pub any_host: bool,
    /// The `evls` program. It reads each upload in a process of its own, with limits on time and
    /// memory. Without it, only text can be pasted.
    pub program: Option<PathBuf>,
}

/// The address of a one-time link.
pub fn link_url(base: &str, token: &str) -> String {
    format!("{base}/link?token={token}")
}

/// A kind of work. Each has its own threads, so slow work never keeps an answer waiting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Quick,
    Passwords,
    Heavy,
}

struct Queue {
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
}

pub struct App {
    pub settings: Settings,
    pub limits: Limits,
    first: Mutex<Tutor>,
    idle: Mutex<Vec<Tutor>>,
    quick: Queue,
    passwords: Queue,
    heavy: Queue,
}

impl App {
    pub fn new(tutor: Tutor, settings: Settings) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let queue = |running, admitted| Queue {
            running: Arc::new(Semaphore::new(running)),
            admitted: Arc::new(Semaphore::new(admitted)),
        };
        Self {
            settings,
            limits: Limits::default(),
            first: Mutex::new(tutor),
            idle: Mutex::default(),
            quick: queue(cores + 2, 10_000),
            passwords: queue(cores.div_ceil(2), 1000),
            heavy: queue(cores.div_ceil(2).max(2), 250),
        }
    }

    /// Runs `work` on a thread where it may block, with a connection of its own.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        lane: Lane,
        work: impl FnOnce(&Self, &Tutor) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let queue = match lane {
            Lane::Quick => &self.quick,
            Lane::Passwords => &self.passwords,
            Lane::Heavy => &self.heavy,
        };
        let app = Arc::clone(self);
        let admitted =
            Arc::clone(&queue.admitted).try_acquire_owned().map_err(|_| Failure::busy())?;
        let running =
            Arc::clone(&queue.running).acquire_owned().await.map_err(|_| Failure::busy())?;
        let done = tokio::task::spawn_blocking(move || {
            let _held = (admitted, running);
            let idle = app.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let tutor = match idle {
                Some(tutor) => tutor,
                None => app.first.lock().unwrap_or_else(PoisonError::into_inner).connect()?,
            };
            let result = work(&app, &tutor);
            app.idle.lock().unwrap_or_else(PoisonError::into_inner).push(tutor);
            result
        });
        done.await.unwrap_or_else(|cause| Err(Failure::internal(cause)))
    }

    pub fn check_host(&self, host: &str) -> Outcome<()> {
        let name = |host: &str| {
            host.parse::<axum::http::Uri>()
                .ok()
                .and_then(|uri| Some(uri.host()?.to_lowercase()))
                .unwrap_or_default()
        };
        let given = name(host);
        let is_local = given == "localhost"
            || given.trim_matches(['[', ']']).parse::<std::net::IpAddr>().is_ok();
        if self.settings.any_host
            || is_local
            || self.settings.url.as_deref().is_some_and(|url| name(url) == given)
        {
            return Ok(());
        }
        Err(Failure::new(
            StatusCode::MISDIRECTED_REQUEST,
            "this server does not go by that name; start it with --url and its address",
        ))
    }
}
