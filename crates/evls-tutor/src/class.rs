//! What there is in a class: accounts, shared texts, comments, tests and their papers.
//!
//! These are plain values. [`Accounts`](crate::Accounts), [`LearnerHandle`](crate::LearnerHandle) and
//! [`TeacherHandle`](crate::TeacherHandle) give and take them.

pub use crate::accounts::Link;
pub use crate::classroom::{MarkedAnswer, Offer, Paper};
pub use crate::exercises::{Task, TestQuestion};
pub use crate::ids::{CommentId, TestId};
pub use crate::learner::{Familiarity, Progress, ReadingPage, Stretch};
pub use crate::store::{Account, Comment, OfferState, Test};
pub use crate::teacher::{Departure, HardWord, Member, TestPlan};
