//! Keeps users' text as text in JSON, in a spreadsheet and on a terminal.

use std::borrow::Cow;

/// Adds a JSON string, with its quotes.
#[inline]
pub fn push_json(out: &mut Vec<u8>, text: &str) {
    let start = out.len();
    let mut is_plain = true;
    out.push(b'"');
    // Words are short, so one loop that copies and checks beats a check and then a copy.
    #[expect(clippy::manual_inspect, reason = "`inspect` hides the length from `extend`")]
    out.extend(text.bytes().map(|byte| {
        is_plain &= (byte >= b' ') & (byte != b'"') & (byte != b'\\');
        byte
    }));
    out.push(b'"');
    if !is_plain {
        out.truncate(start);
        out.extend_from_slice(serde_json::Value::from(text).to_string().as_bytes());
    }
}

/// Whether a spreadsheet would run a cell as a formula. A lone sign or a signed number is harmless.
#[inline]
fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
        && cell.len() > 1
        && !cell[1..].bytes().all(|byte| byte.is_ascii_digit() || b".,eE-".contains(&byte))
}

/// Adds one CSV cell. An apostrophe goes before what a spreadsheet would run as a formula.
#[inline]
pub fn push_csv(out: &mut Vec<u8>, cell: &str) {
    let guard = if is_formula(cell) { "'" } else { "" };
    let needs_quotes = cell.bytes().any(|byte| b"\",;\t\r\n".contains(&byte));
    if needs_quotes {
        let quoted = format!("\"{guard}{}\"", cell.replace('"', "\"\""));
        out.extend_from_slice(quoted.as_bytes());
    } else {
        out.extend_from_slice(guard.as_bytes());
        out.extend_from_slice(cell.as_bytes());
    }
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
