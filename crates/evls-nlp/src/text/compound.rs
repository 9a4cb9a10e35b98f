//! Words with something inside them: a hyphen, a line break, an apostrophe or full stops.

use std::ops::Range;

use super::piece::{Piece, Shape};
use super::scan::letters_end;
use crate::lexicon::{NameUse, Vocabulary};
use crate::word::{is_apostrophe, is_clitic, is_hyphen, is_prefix, normalize, unfuse};

pub const ZERO_WIDTH_SPACE: char = '\u{200b}';
const MOST_SEGMENTS: usize = 5;
const RARE_ZIPF: f64 = 2.8;

/// What joins a run of letters to the one before it.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    Start,
    Hyphen,
    /// A hyphen at the end of a line, or a place where a line may end.
    Break,
    Apostrophe,
}

type Segment = (Link, Range<usize>);

/// The link at `at`, and where the letters after it start.
fn link(text: &str, at: usize) -> Option<(Link, usize)> {
    let c = text[at..].chars().next()?;
    let rest = &text[at + c.len_utf8()..];
    let next_line = || {
        let rest = rest
            .trim_start_matches([' ', '\t', '\r'])
            .strip_prefix('\n')
            .or(rest.strip_prefix('\r'));
        rest.map(|rest| rest.trim_start_matches([' ', '\t']))
    };
    let (link, rest) = match c {
        ZERO_WIDTH_SPACE => (Link::Break, rest),
        '\u{ad}' | '¬' => (Link::Break, next_line()?),
        _ if is_hyphen(c) => next_line().map_or((Link::Hyphen, rest), |rest| (Link::Break, rest)),
        _ if is_apostrophe(c) => (Link::Apostrophe, rest),
        _ => return None,
    };
    let is_letter = |c: char| c.is_alphabetic() && !is_apostrophe(c);
    rest.starts_with(is_letter).then_some((link, text.len() - rest.len()))
}

fn spell(text: &str, segments: &[Segment], hyphen: &str, line_break: &str) -> String {
    if let [(Link::Start, letters)] = segments {
        return normalize(&text[letters.clone()]);
    }
    let mut spelling = String::with_capacity(32);
    for (link, letters) in segments {
        spelling += match link {
            Link::Start => "",
            Link::Hyphen => hyphen,
            Link::Break => line_break,
            Link::Apostrophe => "'",
        };
        spelling += &text[letters.clone()];
    }
    normalize(&spelling)
}

/// Adds the pieces of the word at `start`, and gives its end.
pub fn scan(vocabulary: &Vocabulary, text: &str, start: usize, pieces: &mut Vec<Piece>) -> usize {
    let piece = |end: usize, spelling: &str| {
        Piece::of_token(vocabulary, start..end, &text[start..end], spelling)
    };
    if let Some(end) = initials_end(text, start) {
        pieces.push(piece(end, &normalize(&text[start..end])));
        return end;
    }
    let mut segments = vec![(Link::Start, start..letters_end(text, start))];
    while segments.len() < MOST_SEGMENTS
        && let Some((link, next)) = link(text, segments[segments.len() - 1].1.end)
    {
        segments.push((link, next..letters_end(text, next)));
    }
    let (count, spelling) = longest_word(vocabulary, text, &segments);
    let mut end = segments[count - 1].1.end;
    let clitic = |range, spelling: &str| Piece {
        clitic: true,
        ..Piece::new(vocabulary, range, spelling, Shape::Lower)
    };
    if let Some((host, second)) = unfuse(&spelling) {
        pieces.extend([piece(end, host), clitic(end..end, second)]);
    } else {
        let mut word = piece(end, &spelling);
        let apostrophe =
            text[end..].chars().next().filter(|&c| is_apostrophe(c) && count == segments.len());
        if let Some(apostrophe) = apostrophe.filter(|_| spelling.ends_with("in")) {
            let with_g = piece(end + apostrophe.len_utf8(), &format!("{spelling}g"));
            if with_g.form.is_word() && !vocabulary.form(&spelling).is_word() {
                word = with_g;
            }
        }
        end = word.end as usize;
        pieces.push(word);
    }
    for segment in segments[count..].iter().take_while(|segment| is_clitic_segment(text, segment)) {
        pieces
            .push(clitic(end..segment.1.end, &spell(text, std::slice::from_ref(segment), "", "")));
        end = segment.1.end;
    }
    end
}

fn is_clitic_segment(text: &str, (link, letters): &Segment) -> bool {
    *link == Link::Apostrophe && is_clitic(&normalize(&text[letters.clone()]))
}

/// How many segments make the word, and its spelling.
fn longest_word(vocabulary: &Vocabulary, text: &str, segments: &[Segment]) -> (usize, String) {
    let alone = |at: usize| normalize(&text[segments[at].1.clone()]);
    let is_word = |at| vocabulary.form(&alone(at)).is_word();
    for count in (2..=segments.len()).rev() {
        let word = &segments[..count];
        let ways = if word.iter().all(|(link, _)| !matches!(link, Link::Hyphen | Link::Break)) {
            1
        } else {
            3
        };
        for (hyphen, line_break) in [("-", ""), ("-", "-"), ("", "")].into_iter().take(ways) {
            let spelling = spell(text, word, hyphen, line_break);
            let form = vocabulary.form(&spelling);
            // `To-day` is `today`, but `tool-shed` is easier by its parts than as a rare word.
            let is_rare_compound =
                hyphen.is_empty() && form.zipf() < RARE_ZIPF && (0..count).all(is_word);
            let is_listed = form.is_word() || form.name_use() == NameUse::Always;
            if is_listed && !is_rare_compound || unfuse(&spelling).is_some() {
                return (count, spelling);
            }
        }
    }

    let belongs = |&at: &usize| match segments[at].0 {
        Link::Start => true,
        Link::Hyphen => is_prefix(&alone(at - 1)),
        Link::Break => !(is_word(at - 1) && is_word(at)),
        Link::Apostrophe => !is_clitic_segment(text, &segments[at]),
    };
    let count = (0..segments.len()).take_while(belongs).count();
    (count, spell(text, &segments[..count], "-", ""))
}

/// The end of `e.g.` or `U.S.A`, if that is what starts here.
fn initials_end(text: &str, start: usize) -> Option<usize> {
    let bytes = &text.as_bytes()[start..];
    let dotted = bytes
        .chunks_exact(2)
        .take_while(|pair| pair[0].is_ascii_alphabetic() && pair[1] == b'.')
        .count();
    let undotted = matches!(bytes[2 * dotted..], [letter] | [letter, ..=b'/', ..] if letter.is_ascii_alphabetic());
    (dotted + usize::from(undotted) >= 2).then_some(start + 2 * dotted + usize::from(undotted))
}
