//! Who may sign in. A session, like a link, is a random token.

use super::secrets::{digest, hash, matches, new_token};
use crate::store::DAY;
use crate::{Error, LearnerId, Result, Tutor};

const LINK_LIFE: i64 = 2 * DAY;
const MOST_ACCOUNTS: usize = 10_000;

/// Someone who is signed in.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Their number. A teacher can study too.
    pub id: LearnerId,
    /// Their name.
    pub name: String,
    /// Whether they are a teacher.
    pub is_teacher: bool,
}

/// What a one-time link is for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Link {
    /// To make the first teacher.
    FirstTeacher,
    /// To set the password of the learner with this name.
    Password(String),
}

impl Tutor {
    /// The seconds for which a session lasts.
    pub const SESSION_LIFE: i64 = 14 * DAY;

    fn start_session(&self, id: LearnerId) -> Result<String> {
        let token = new_token()?;
        self.run("DELETE FROM sessions WHERE learner = ? AND expires <= ?", (id, self.now()))?;
        self.run(
            "INSERT INTO sessions VALUES (?, ?, ?)",
            (digest(&token), id, self.now() + Self::SESSION_LIFE),
        )?;
        Ok(token)
    }

    /// Sets the password's hash, and ends every session and link.
    fn set_password(&self, id: LearnerId, hashed: &str) -> Result<()> {
        self.run("UPDATE learners SET password = ? WHERE id = ?", (hashed, id))?;
        self.run("DELETE FROM sessions WHERE learner = ?", [id])?;
        self.run("DELETE FROM links WHERE learner = ?", [id]).map(drop)
    }

    fn password(&self, id: LearnerId) -> Result<Option<String>> {
        Ok(self.value("SELECT password FROM learners WHERE id = ?", [id])?.flatten())
    }

    fn add_account(&self, name: &str, hashed: &str) -> Result<LearnerId> {
        if self.find_learner(name)?.is_some() {
            return Err(Error::refused(
                "that name is taken; choose another, or if it is yours, sign in or ask your teacher for a link",
            ));
        }
        if self.value("SELECT count(password) FROM learners", [])? >= Some(MOST_ACCOUNTS) {
            return Err(Error::refused(
                "the class is at its limit of 10,000 accounts; tell your teacher",
            ));
        }
        let id = self.enrol(name)?;
        self.set_password(id, hashed).map(|()| id)
    }

    /// Adds a learner with a password, and gives a session. The caller vouches for them; a page that
    /// strangers can reach calls [`Tutor::join`].
    pub fn register(&self, name: &str, password: &str) -> Result<String> {
        if !self.is_registration_open()? {
            return Err(Error::refused(
                "this class takes no new learners; ask the teacher to open it",
            ));
        }
        let hashed = hash(password)?;
        // A form that was sent twice finds its own account.
        self.write(|| self.start_session(self.add_account(name, &hashed)?))
            .or_else(|error| self.sign_in(name, password).or(Err(error)))
    }

    /// Checks a password, and gives a session.
    pub fn sign_in(&self, name: &str, password: &str) -> Result<String> {
        let id = self.find_learner(name)?;
        let stored = id.map(|id| self.password(id)).transpose()?.flatten();
        let id = if matches(password, stored.as_deref()) { id } else { None };
        self.write(|| match id {
            // The password may have been changed while it was being checked.
            Some(id) if self.password(id)? == stored => self.start_session(id),
            _ => Err(Error::refused("the name or the password is wrong; try again, or ask your teacher for a new password")),
        })
    }

    /// Ends a session.
    pub fn sign_out(&self, session: &str) -> Result<()> {
        self.run("DELETE FROM sessions WHERE token = ?", [digest(session)]).map(drop)
    }

    /// Whose session this is, if it is still good.
    pub fn account(&self, session: &str) -> Result<Option<Account>> {
        let sql = "SELECT id, name, is_teacher FROM sessions JOIN learners ON id = learner WHERE token = ? AND expires > ?";
        Ok(self.one(sql, (digest(session), self.now()))?.map(|(id, name, is_teacher)| Account {
            id,
            name,
            is_teacher,
        }))
    }

    /// An error unless this is the learner's password.
    pub fn confirm_password(&self, id: LearnerId, password: &str) -> Result<()> {
        let is_right = matches(password, self.password(id)?.as_deref());
        if is_right {
            Ok(())
        } else {
            Err(Error::refused("that is not your present password; type it again"))
        }
    }

    /// Changes a password, ends all the learner's sessions, and gives a new one.
    pub fn change_password(&self, id: LearnerId, old: &str, new: &str) -> Result<String> {
        let stored = self.password(id)?;
        self.confirm_password(id, old)?;
        let hashed = hash(new)?;
        self.write(|| {
            // A teacher's reset may have come while the passwords were being hashed.
            if self.password(id)? != stored {
                return Err(Error::refused("your password has just been changed; sign in again"));
            }
            self.set_password(id, &hashed)?;
            self.start_session(id)
        })
    }

    fn add_link(&self, id: Option<LearnerId>) -> Result<String> {
        let token = new_token()?;
        self.run("DELETE FROM links WHERE learner IS ?", [id])?;
        self.run(
            "INSERT INTO links VALUES (?, ?, ?)",
            (digest(&token), id, self.now() + LINK_LIFE),
        )?;
        Ok(token)
    }

    /// The token of a link that makes the first teacher, if there is none yet. It replaces any earlier one.
    pub fn first_teacher_link(&self) -> Result<Option<String>> {
        self.write(|| {
            let has_teacher =
                self.value::<i64>("SELECT id FROM learners WHERE is_teacher", [])?.is_some();
            (!has_teacher).then(|| self.add_link(None)).transpose()
        })
    }

    /// Cancels a learner's password and sessions, and gives the token of a link that sets a new one.
    pub fn reset_password(&self, id: LearnerId) -> Result<String> {
        self.write(|| {
            self.run("DELETE FROM sessions WHERE learner = ?", [self.learner(id)?.id])?;
            self.run("UPDATE learners SET password = NULL WHERE id = ?", [id])?;
            self.add_link(Some(id))
        })
    }

    /// What a link is for. It is good once, for two days.
    pub fn link(&self, token: &str) -> Result<Link> {
        let sql = "SELECT name FROM links LEFT JOIN learners ON id = learner WHERE token = ? AND expires > ?";
        let spent = || {
            Error::refused("this link has been used or has expired; sign in, or ask for a new one")
        };
        let name: Option<String> =
            self.value(sql, (digest(token), self.now()))?.ok_or_else(spent)?;
        Ok(name.map_or(Link::FirstTeacher, Link::Password))
    }

    /// Uses up a link, and gives a session. `name` is that of a first teacher.
    pub fn follow_link(&self, token: &str, name: &str, password: &str) -> Result<String> {
        let hashed = self.link(token).and_then(|_| hash(password))?;
        self.write(|| {
            let id = match self.link(token)? {
                Link::Password(name) => {
                    self.enrol(&name).and_then(|id| self.set_password(id, &hashed).map(|()| id))?
                }
                Link::FirstTeacher => self
                    .add_account(name, &hashed)
                    .and_then(|id| self.make_teacher(id).map(|()| id))?,
            };
            self.start_session(id)
        })
    }

    /// Makes a learner a teacher.
    pub fn make_teacher(&self, id: LearnerId) -> Result<()> {
        self.write(|| {
            if self.password(self.learner(id)?.id)?.is_none() {
                return Err(Error::refused(
                    "they have no password yet; give them a reset link first",
                ));
            }
            self.run("UPDATE learners SET is_teacher = 1 WHERE id = ?", [id])?;
            self.run("DELETE FROM links WHERE learner IS NULL", []).map(drop)
        })
    }
}
