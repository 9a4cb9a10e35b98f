//! Passwords and tokens.

use argon2::password_hash::SaltString;
use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use sha2::{Digest, Sha256};

use crate::{Error, Result};

const LENGTHS: std::ops::RangeInclusive<usize> = 8..=200;

fn failed(cause: impl std::fmt::Display) -> Error {
    evls::Error::data("secret", format!("it could not be made ({cause}); try again")).into()
}

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

pub fn new_token() -> Result<String> {
    Ok(random::<20>()?.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// What is stored in place of a token, so that a copy of the database signs nobody in.
pub fn digest(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

pub fn hash(password: &str) -> Result<String> {
    if !LENGTHS.contains(&password.chars().count()) {
        return Err(Error::refused(
            "a password has from 8 to 200 characters; a few words make a good one",
        ));
    }
    let salt = SaltString::encode_b64(&random::<16>()?).map_err(failed)?;
    Ok(Argon2::default().hash_password(password.as_bytes(), &salt).map_err(failed)?.to_string())
}

pub fn matches(password: &str, stored: Option<&str>) -> bool {
    match stored.and_then(|stored| PasswordHash::new(stored).ok()) {
        Some(stored) => Argon2::default().verify_password(password.as_bytes(), &stored).is_ok(),
        // It takes as long for a name without a password.
        None => {
            hash("no password").ok();
            false
        }
    }
}
