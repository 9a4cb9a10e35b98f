//! Who may sign in. A session, like a link, is a random token.

use crate::classroom::Classroom;
use crate::secrets::{digest, hash, matches, new_token};
use crate::store::{Account, DAY, LinkRow, Store};
use crate::{Error, LearnerId, Result};

const LINK_LIFE: i64 = 2 * DAY;
const MOST_ACCOUNTS: usize = 10_000;

/// What a one-time link is for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Link {
    /// To make the first teacher.
    FirstTeacher,
    /// To set the password of the learner with this name.
    Password(String),
}

/// What someone who is not signed in may do. [`Tutor::accounts`](crate::Tutor::accounts) gives it.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let tutor = evls_tutor::Tutor::open(folder.path().join("class.db"))?;
/// let session = tutor.accounts().register("Ada", "a long password")?;
/// let account = tutor.accounts().account(&session)?.ok_or("not signed in")?;
/// assert!(account.name == "Ada" && !account.is_teacher);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Accounts<'t> {
    /// The class that a new account joins.
    pub(crate) class: Classroom<'t>,
}

pub(crate) fn start_session(store: &Store, id: LearnerId) -> Result<String> {
    let token = new_token()?;
    store.add_session(id, &token, Accounts::SESSION_LIFE)?;
    Ok(token)
}

/// A link for a learner's password, or without one for the first teacher.
pub(crate) fn make_link(store: &Store, owner: Option<LearnerId>) -> Result<String> {
    let token = new_token()?;
    store.add_link(owner, &token, LINK_LIFE)?;
    Ok(token)
}

impl Accounts<'_> {
    /// The seconds for which a session lasts.
    pub const SESSION_LIFE: i64 = 14 * DAY;

    fn add_account(&self, name: &str, hashed: &str) -> Result<LearnerId> {
        if self.class.find_learner(name)?.is_some() {
            return Err(Error::refused(
                "that name is taken; choose another, or if it is yours, sign in or ask your teacher for a link",
            ));
        }
        if self.class.store.account_count()? >= MOST_ACCOUNTS {
            return Err(Error::refused(
                "the class is at its limit of 10,000 accounts; tell your teacher",
            ));
        }
        let id = self.class.enrol(name)?;
        self.class.store.set_password(id, Some(hashed))?;
        Ok(id)
    }

    /// Whether the class takes new learners. It does until a teacher says otherwise.
    pub fn is_registration_open(&self) -> Result<bool> {
        self.class.store.is_open(self.class.id)
    }

    /// Adds a learner with a password, and gives a session. The caller vouches for them; a page that
    /// strangers can reach calls [`Accounts::join`].
    pub fn register(&self, name: &str, password: &str) -> Result<String> {
        if !self.is_registration_open()? {
            return Err(Error::refused(
                "this class takes no new learners; ask the teacher to open it",
            ));
        }
        let hashed = hash(password)?;
        let store = self.class.store;
        let added = store.write(|| start_session(store, self.add_account(name, &hashed)?));
        // A form that was sent twice finds its own account.
        added.or_else(|refusal| self.sign_in(name, password).map_err(|_| refusal))
    }

    /// As [`Accounts::register`], for a stranger. They join the class whose
    /// [invitation](crate::TeacherHandle::invitation) they have.
    pub fn join(&self, invitation: &str, name: &str, password: &str) -> Result<String> {
        // Comparing digests takes the same time however much of the code is right.
        let typed = digest(&invitation.to_lowercase().replace([' ', '-'], ""));
        let invitations = self.class.store.invitations()?;
        let Some(found) = invitations.into_iter().find(|one| digest(&one.code) == typed) else {
            return Err(Error::refused(
                "that is not this class's invitation code; ask your teacher for it",
            ));
        };
        Self { class: Classroom { id: found.class, ..self.class } }.register(name, password)
    }

    /// Checks a password, and gives a session.
    pub fn sign_in(&self, name: &str, password: &str) -> Result<String> {
        let store = self.class.store;
        let id = self.class.find_learner(name)?;
        let stored = match id {
            Some(id) => store.password(id)?,
            None => None,
        };
        let is_right = matches(password, stored.as_deref());
        store.write(|| match id {
            // The password may have been changed while it was being checked.
            Some(id) if is_right && store.password(id)? == stored => start_session(store, id),
            _ => Err(Error::refused("the name or the password is wrong; try again, or ask your teacher for a new password")),
        })
    }

    /// Ends a session.
    pub fn sign_out(&self, session: &str) -> Result<()> {
        self.class.store.delete_session(session)
    }

    /// Whose session this is, if it is still good.
    pub fn account(&self, session: &str) -> Result<Option<Account>> {
        self.class.store.account(session)
    }

    /// The token of a link that makes the first teacher, if there is none yet. It replaces any earlier one.
    pub fn first_teacher_link(&self) -> Result<Option<String>> {
        let store = self.class.store;
        store.write(|| match store.teacher_count(self.class.id)? {
            0 => make_link(store, None).map(Some),
            _ => Ok(None),
        })
    }

    fn unspent_link(&self, token: &str) -> Result<LinkRow> {
        let spent = || {
            Error::refused("this link has been used or has expired; sign in, or ask for a new one")
        };
        self.class.store.link(token)?.ok_or_else(spent)
    }

    /// What a link is for. It is good once, for two days.
    pub fn link(&self, token: &str) -> Result<Link> {
        Ok(self.unspent_link(token)?.name.map_or(Link::FirstTeacher, Link::Password))
    }

    /// Uses up a link, and gives a session. `name` is that of a first teacher.
    pub fn follow_link(&self, token: &str, name: &str, password: &str) -> Result<String> {
        // Hashing is slow, so a spent link is turned away first.
        self.unspent_link(token)?;
        let hashed = hash(password)?;
        let store = self.class.store;
        store.write(|| {
            if let Some(id) = self.unspent_link(token)?.learner {
                store.set_password(id, Some(&hashed))?;
                return start_session(store, id);
            }
            let id = self.add_account(name, &hashed)?;
            store.make_teacher(self.class.id, id)?;
            store.delete_links(None)?;
            start_session(store, id)
        })
    }
}
