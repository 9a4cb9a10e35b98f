//! The web app of the evls tutor. It turns requests into calls of [`evls_tutor`], and their results into pages.
//!
//! ```
//! use evls_web::{Server, Settings};
//!
//! # let folder = tempfile::tempdir()?;
//! let tutor = evls_tutor::Tutor::open(folder.path().join("class.db"))?;
//! let server = Server::bind(tutor, "127.0.0.1:0".parse()?, Settings::default())?;
//! assert!(server.first_teacher_link()?.is_some_and(|link| link.starts_with(server.url())));
//! server.run_until(async { /* until it is time to stop */ })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod app;
mod charts;
mod failure;
mod layout;
mod limits;
mod pages;
mod request;
mod route;
mod routes;
mod server;
mod upload;
mod visit;

pub use app::{Settings, link_url};
#[doc(hidden)]
pub use route::Access;
#[doc(hidden)]
pub use routes::{endpoints, router};
pub use server::Server;
