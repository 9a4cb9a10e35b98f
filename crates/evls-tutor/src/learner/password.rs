//! A learner's own password.

use super::LearnerHandle;
use crate::accounts::start_session;
use crate::secrets::{hash, matches};
use crate::{Error, Result};

impl LearnerHandle<'_> {
    /// An error unless this is their password.
    pub fn confirm_password(&self, password: &str) -> Result<()> {
        if matches(password, self.store().password(self.id)?.as_deref()) {
            return Ok(());
        }
        Err(Error::refused("that is not your present password; type it again"))
    }

    /// Changes their password, ends all their sessions, and gives a new one.
    pub fn change_password(&self, old: &str, new: &str) -> Result<String> {
        let store = self.store();
        let stored = store.password(self.id)?;
        self.confirm_password(old)?;
        let hashed = hash(new)?;
        store.write(|| {
            // A teacher's reset may have come while the passwords were being hashed.
            if store.password(self.id)? != stored {
                return Err(Error::refused("your password has just been changed; sign in again"));
            }
            store.set_password(self.id, Some(&hashed))?;
            start_session(store, self.id)
        })
    }
}
