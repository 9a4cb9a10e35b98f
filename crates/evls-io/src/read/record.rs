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
        let category = take_field(&mut value, CATEGORY).and_then(as_label);
        let title = take_field(&mut value, TITLE).and_then(as_label);
        // A line may also be a bare JSON string.
        let Value::String(mut text) = take_field(&mut value, TEXT).unwrap_or(value) else {
            return Err(wrong("it has no text"));
        };
        // Control codes become spaces. Finding the lowest byte is the fast way to look for them.
        if text.bytes().fold(u8::MAX, u8::min) < b'\t' {
            text = text.replace(|c: char| c < '\t', " ");
        }
        Ok(Self { text, category, title })
    }
}

/// Takes out of an object the field with the earliest of the `names`, in any letter case.
fn take_field(object: &mut Value, names: Names) -> Option<Value> {
    let fields = object.as_object_mut()?;
    let at = names
        .iter()
        .find_map(|name| fields.keys().position(|key| key.eq_ignore_ascii_case(name)))?;
    fields.values_mut().nth(at).map(Value::take)
}

/// A category or title as text, even if it was written as a number.
fn as_label(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Null => None,
        other => Some(other.to_string()),
    }
}
