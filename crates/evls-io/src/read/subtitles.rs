//! SRT, WebVTT and ASS. A sentence may run on from one cue into the next.

use super::extract::{Extract, LINE, SPACE};

/// Each line without its ending, with its offset.
fn lines(source: &str) -> impl Iterator<Item = (&str, usize)> {
    let ending = if source.contains('\n') { '\n' } else { '\r' };
    source.split_inclusive(ending).scan(0, |next, line| {
        let offset = std::mem::replace(next, *next + line.len());
        Some((line.trim_end(), offset))
    })
}

pub fn is_timing(line: &str) -> bool {
    line.split_once("-->")
        .is_some_and(|(start, _)| start.contains(':') && !start.contains(char::is_alphabetic))
}

/// Adds a line of a cue, without its `<tags>`, `{overrides}` and escapes.
fn push_line(line: &str, offset: usize, out: &mut Extract) {
    const LONGEST_TAG: usize = 1000;
    let (mut done, mut is_hidden) = (0, false);
    let text = |out: &mut Extract, from: usize, to: usize, is_hidden: bool| {
        out.push_markup(if is_hidden { "" } else { &line[from..to] }, offset + from);
    };
    for (at, _) in line.match_indices(['<', '{', '\\']) {
        let rest = &line.as_bytes()[at..line.len().min(at + LONGEST_TAG)];
        let through = |end: u8| rest.iter().position(|&byte| byte == end).map(|place| place + 1);
        let length = match rest {
            _ if at < done => None,
            [b'\\', b'N' | b'n' | b'h', ..] => Some(2),
            [b'<', next, ..] if next.is_ascii_alphanumeric() || *next == b'/' => through(b'>'),
            [b'{', ..] => through(b'}'),
            _ => None,
        };
        let Some(length) = length else { continue };
        text(out, done, at, is_hidden);
        let tag = &line[at..at + length];
        // ASS draws shapes with letters, from `\p1` to `\p0`.
        let drawing =
            tag.split("\\p").skip(1).filter_map(|rest| rest.chars().next()?.to_digit(10)).last();
        is_hidden = drawing
            .map_or(tag == "<rt>" || is_hidden && !tag.starts_with("</r"), |scale| scale > 0);
        match tag {
            "\\h" => out.gap(SPACE),
            "\\N" | "\\n" | "<br>" | "<br/>" => out.gap(LINE),
            _ => {}
        }
        done = at + length;
    }
    text(out, done, line.len(), is_hidden);
    out.gap(LINE);
}

/// Adds the cues of SRT or WebVTT: the lines from a timing to the next empty line.
pub fn cues(source: &str, out: &mut Extract) {
    let (mut lines, mut in_cue, mut has_text) = (lines(source).peekable(), false, false);
    while let Some((line, offset)) = lines.next() {
        let is_number = line.trim().parse::<u64>().is_ok()
            && lines.peek().is_some_and(|next| is_timing(next.0));
        if is_timing(line) {
            (in_cue, has_text) = (true, false);
        } else if line.is_empty() {
            // Automatic captions start a cue with a line that holds one space.
            in_cue &= !has_text && source[offset..].starts_with(' ');
        } else if in_cue && !is_number {
            push_line(line, offset, out);
            has_text = true;
        }
    }
}

/// Adds the dialogue of ASS or SSA. Its text is the last field of the events' format.
pub fn dialogue(source: &str, out: &mut Extract) {
    let mut fields = 10;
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
