//! One line of a JSON Lines file.

use evls::{Error, Result};
use serde_json::Value;

use crate::header::{CATEGORY, Names, TEXT, TITLE};

#[cfg_attr(not(feature = "corpus"), expect(dead_code))]
pub struct Record {
    pub text: String,
    pub category: Option<String>,
    pub title: Option<String>,
}

impl Record {
    pub fn parse(file: &str, number: u64, line: &str) -> Result<Self> {
        let wrong = |problem: &str| {
            Error::data(
                format!("{file}, line {number}"),
                format!("{problem}; write one object with `text` a line"),
            )
        };
        let mut value: Value = serde_json::from_str(line)
            .map_err(|cause| wrong(&format!("it is not JSON at column {}", cause.column())))?;
        let mut field = |names: Names| {
            let fields = value.as_object_mut()?;
            let place = |name: &&str| fields.keys().position(|key| key.eq_ignore_ascii_case(name));
            let at = names.iter().find_map(place)?;
            fields.values_mut().nth(at).map(Value::take)
        };
        let label = |value: Value| match value {
            Value::String(text) => Some(text),
            Value::Null => None,
            other => Some(other.to_string()),
        };
        let (category, title) = (field(CATEGORY).and_then(label), field(TITLE).and_then(label));
        let Value::String(mut text) = field(TEXT).unwrap_or(value) else {
            return Err(wrong("it has no text"));
        };
        if text.bytes().fold(u8::MAX, u8::min) < b'\t' {
            text = text.replace(|c: char| c < '\t', " ");
        }
        Ok(Self { text, category, title })
    }
}
