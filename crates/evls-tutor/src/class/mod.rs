//! A class: accounts, shared texts, comments, tests, and what the teacher sees.
//!
//! A method that takes a learner reaches only what that learner may. One that takes none is a
//! teacher's, and the caller must check that it is a teacher who asks.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! let tutor = evls_tutor::Tutor::open(folder.path().join("class.db"))?;
//! let session = tutor.register("Ada", "a long password")?;
//! let account = tutor.account(&session)?.ok_or("not signed in")?;
//! assert!(account.name == "Ada" && !account.is_teacher);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accounts;
mod admissions;
mod comments;
mod departures;
mod invitation;
mod offers;
mod overview;
mod papers;
mod progress;
mod reading;
mod secrets;
mod tests;

pub use accounts::{Account, Link};
pub use comments::{Comment, CommentId};
pub use departures::Departure;
pub use offers::{Offer, OfferState};
pub use overview::{HardWord, Member};
pub use papers::{MarkedAnswer, Paper};
pub use progress::Progress;
pub use reading::{Familiarity, ReadingPage, Stretch};
pub use tests::{Task, Test, TestId, TestPlan, TestQuestion};
