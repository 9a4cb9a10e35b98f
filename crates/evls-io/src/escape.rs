//! Keeps users' text as text in JSON, in a spreadsheet and on a terminal.

use std::borrow::Cow;

#[inline]
pub fn push_json(out: &mut Vec<u8>, text: &str) {
    if text.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
        return out.extend_from_slice(serde_json::Value::from(text).to_string().as_bytes());
    }
    out.push(b'"');
    out.extend_from_slice(text.as_bytes());
    out.push(b'"');
}

/// Adds one CSV cell. An apostrophe goes before what a spreadsheet would run as a formula.
#[inline]
pub fn push_csv(out: &mut Vec<u8>, cell: &str) {
    let is_formula = cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
        && cell.len() > 1
        && !cell[1..].bytes().all(|byte| byte.is_ascii_digit() || b".,eE-".contains(&byte));
    let guard = if is_formula { "'" } else { "" };
    if cell.bytes().any(|byte| b"\",;\t\r\n".contains(&byte)) {
        return out
            .extend_from_slice(format!("\"{guard}{}\"", cell.replace('"', "\"\"")).as_bytes());
    }
    out.extend_from_slice(guard.as_bytes());
    out.extend_from_slice(cell.as_bytes());
}

/// The text with a stand-in for each control code that a terminal would obey.
pub fn for_terminal(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t' | '\u{c}');
    if text.contains(is_command) {
        text.replace(is_command, "\u{fffd}").into()
    } else {
        text.into()
    }
}
