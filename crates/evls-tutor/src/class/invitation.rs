//! Who may join a class.

use super::secrets::{digest, new_token};
use crate::{Error, Result, Tutor};

/// Short enough to copy from a board, and too long to guess.
const CODE_LENGTH: usize = 12;

impl Tutor {
    /// Whether the class takes new learners. It does until a teacher says otherwise.
    pub fn is_registration_open(&self) -> Result<bool> {
        Ok(self.value("SELECT value FROM settings WHERE name = 'open'", [])?.unwrap_or(true))
    }

    /// Opens or closes registration. Closing it cancels the invitation for good.
    pub fn set_registration_open(&self, is_open: bool) -> Result<()> {
        self.write(|| {
            self.run("REPLACE INTO settings VALUES ('open', ?)", [is_open])?;
            if !is_open {
                self.run("DELETE FROM settings WHERE name = 'invitation'", [])?;
            }
            Ok(())
        })
    }

    fn stored_invitation(&self) -> Result<Option<String>> {
        self.value("SELECT value FROM settings WHERE name = 'invitation'", [])
    }

    /// The code that a teacher gives to learners, so that they can [join](Tutor::join). It is made
    /// when it is first asked for. There is none while registration is closed.
    pub fn invitation(&self) -> Result<Option<String>> {
        self.write(|| {
            if self.is_registration_open()? {
                let sql = "INSERT OR IGNORE INTO settings VALUES ('invitation', ?)";
                self.run(sql, [&new_token()?[..CODE_LENGTH]])?;
            }
            self.stored_invitation()
        })
    }

    /// As [`Tutor::register`], for a stranger: they need the class's [invitation](Tutor::invitation).
    pub fn join(&self, invitation: &str, name: &str, password: &str) -> Result<String> {
        let typed = invitation.to_lowercase().replace([' ', '-'], "");
        // Comparing digests takes the same time however much of the code is right.
        if self.stored_invitation()?.is_none_or(|code| digest(&code) != digest(&typed)) {
            return Err(Error::refused(
                "that is not this class's invitation code; ask your teacher for it",
            ));
        }
        self.register(name, password)
    }
}
