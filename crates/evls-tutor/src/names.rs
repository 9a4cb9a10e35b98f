//! The forms in which learners' names, fields and typed words are stored.

use evls::nlp::normalize;

use crate::error::limited;
use crate::{Error, Result};

const LONGEST_NAME: usize = 100;
const LONGEST_FIELD: usize = 60;
const LONGEST_WORD: usize = 100;

fn with_single_spaces(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A learner's name as it is shown. It is compared in lower case.
pub fn learner_name(typed: &str) -> Result<String> {
    let name = with_single_spaces(limited("name", typed, LONGEST_NAME)?);
    if name.contains(char::is_control) {
        return Err(Error::refused("the name has a control character; type it again"));
    }
    Ok(name)
}

/// A field in lower case. It may be empty.
pub fn field_name(typed: &str) -> Result<String> {
    if typed.trim().is_empty() {
        return Ok(String::new());
    }
    Ok(limited("field", typed, LONGEST_FIELD)?.to_lowercase())
}

/// A word in lower case, with single spaces, and without a full stop unless it is like `e.g.`.
pub fn plain_word(typed: &str) -> Result<String> {
    let word = typed.trim();
    let word = word.strip_suffix('.').filter(|bare| !bare.contains('.')).unwrap_or(word);
    Ok(with_single_spaces(&normalize(limited("word", word, LONGEST_WORD)?)))
}
