//! The text of subtitles in SRT, WebVTT and ASS.
//!
//! A cue is the text that is on screen at one time. A sentence may run on into the next cue.

use super::extract::{Extract, LINE, SPACE};

/// Each line without its ending, with its offset.
fn lines(source: &str) -> impl Iterator<Item = (&str, usize)> {
    let ending = if source.contains('\n') { '\n' } else { '\r' };
    source.split_inclusive(ending).scan(0, |next, line| {
        let offset = *next;
        *next += line.len();
        Some((line.trim_end(), offset))
    })
}

/// Whether a line gives the times of a cue, as `00:01,000 --> 00:04,000` does.
pub fn is_timing(line: &str) -> bool {
    line.split_once("-->")
        .is_some_and(|(start, _)| start.contains(':') && !start.contains(char::is_alphabetic))
}

/// The length of the `<tag>`, `{override}` or escape that starts `rest`, if one does.
fn tag_length(rest: &[u8]) -> Option<usize> {
    const LONGEST_TAG: usize = 1000;
    let end = match rest {
        [b'\\', b'N' | b'n' | b'h', ..] => return Some(2),
        [b'<', next, ..] if next.is_ascii_alphanumeric() || *next == b'/' => b'>',
        [b'{', ..] => b'}',
        _ => return None,
    };
    rest.iter().take(LONGEST_TAG).position(|&byte| byte == end).map(|at| at + 1)
}

/// Whether the text after a tag is not speech, but a drawing or a pronunciation note (`<rt>`).
fn is_hidden_after(tag: &str, was_hidden: bool) -> bool {
    // ASS draws shapes with letters, from `\p1` to `\p0`.
    let drawing_scale =
        tag.split("\\p").skip(1).filter_map(|rest| rest.chars().next()?.to_digit(10)).last();
    match drawing_scale {
        Some(scale) => scale > 0,
        None => tag == "<rt>" || (was_hidden && !tag.starts_with("</r")),
    }
}

/// Adds a line of a cue, without its `<tags>`, `{overrides}` and escapes.
fn push_line(line: &str, offset: usize, out: &mut Extract) {
    let mut done = 0;
    let mut is_hidden = false;
    for (at, _) in line.match_indices(['<', '{', '\\']) {
        if at < done {
            continue;
        }
        let Some(length) = tag_length(&line.as_bytes()[at..]) else { continue };
        if !is_hidden {
            out.push_markup(&line[done..at], offset + done);
        }
        let tag = &line[at..at + length];
        is_hidden = is_hidden_after(tag, is_hidden);
        match tag {
            "\\h" => out.gap(SPACE),
            "\\N" | "\\n" | "<br>" | "<br/>" => out.gap(LINE),
            _ => {}
        }
        done = at + length;
    }
    if !is_hidden {
        out.push_markup(&line[done..], offset + done);
    }
    out.gap(LINE);
}

/// Adds the cues of SRT or WebVTT: the lines from a timing to the next empty line.
pub fn cues(source: &str, out: &mut Extract) {
    let mut lines = lines(source).peekable();
    let mut in_cue = false;
    let mut has_text = false;
    while let Some((line, offset)) = lines.next() {
        let is_cue_number = line.trim().parse::<u64>().is_ok()
            && lines.peek().is_some_and(|(next, _)| is_timing(next));
        if is_timing(line) {
            in_cue = true;
            has_text = false;
        } else if line.is_empty() {
            // Automatic captions start a cue with a line that holds one space.
            in_cue &= !has_text && source[offset..].starts_with(' ');
        } else if in_cue && !is_cue_number {
            push_line(line, offset, out);
            has_text = true;
        }
    }
}

/// Adds the dialogue of ASS or SSA. Its text is the last field of the events' format.
pub fn dialogue(source: &str, out: &mut Extract) {
    const USUAL_FIELDS: usize = 10;
    let mut fields = USUAL_FIELDS;
    for (line, offset) in lines(source) {
        if line.starts_with("Format:") && line.to_ascii_lowercase().ends_with("text") {
            fields = line.split(',').count();
        } else if let Some(text) =
            line.strip_prefix("Dialogue:").and_then(|rest| rest.splitn(fields, ',').nth(fields - 1))
        {
            push_line(text, offset + line.len() - text.len(), out);
        }
    }
}
