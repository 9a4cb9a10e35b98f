//! Words with something inside them: a hyphen, a line break, an apostrophe or full stops.

use std::ops::Range;

use super::characters::{ZERO_WIDTH_SPACE, is_letter, letters_end};
use super::piece::{Piece, Shape};
use crate::lexicon::{NameUse, Vocabulary, is_prefix};
use crate::word::{is_apostrophe, is_clitic, is_hyphen, normalize, unfuse};

const MOST_SEGMENTS: usize = 5;
/// A compound rarer than this is read as its parts.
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

/// A run of letters within a word.
struct Segment {
    link: Link,
    letters: Range<usize>,
}

impl Segment {
    /// Its letters alone, normalized.
    fn spelling(&self, text: &str) -> String {
        normalize(&text[self.letters.clone()])
    }

    /// Whether it is the second half of a contraction, such as `'ll`.
    fn is_clitic(&self, text: &str) -> bool {
        self.link == Link::Apostrophe && is_clitic(&self.spelling(text))
    }
}

/// Which links are written as a hyphen when segments are spelled as one word.
#[derive(Clone, Copy, PartialEq)]
enum Hyphens {
    /// Those that are hyphens within a line.
    WithinLines,
    /// Line breaks too.
    Everywhere,
    Nowhere,
}

/// The link at `at`, and where the letters after it start.
fn link(text: &str, at: usize) -> Option<(Link, usize)> {
    let c = text[at..].chars().next()?;
    let rest = &text[at + c.len_utf8()..];
    let (link, rest) = match c {
        ZERO_WIDTH_SPACE => (Link::Break, rest),
        '\u{ad}' | '¬' => (Link::Break, next_line(rest)?),
        _ if is_hyphen(c) => match next_line(rest) {
            Some(line) => (Link::Break, line),
            None => (Link::Hyphen, rest),
        },
        _ if is_apostrophe(c) => (Link::Apostrophe, rest),
        _ => return None,
    };
    rest.starts_with(is_letter).then_some((link, text.len() - rest.len()))
}

/// What follows the line break that `text` starts with, if any, without its indent.
fn next_line(text: &str) -> Option<&str> {
    let after_newline = text.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n');
    let line = after_newline.or(text.strip_prefix('\r'))?;
    Some(line.trim_start_matches([' ', '\t']))
}

/// The linked runs of letters that start at `start`. There is at least one.
fn segments(text: &str, start: usize) -> Vec<Segment> {
    let mut end = letters_end(text, start);
    let mut segments = vec![Segment { link: Link::Start, letters: start..end }];
    while segments.len() < MOST_SEGMENTS
        && let Some((link, next)) = link(text, end)
    {
        end = letters_end(text, next);
        segments.push(Segment { link, letters: next..end });
    }
    segments
}

/// The segments as one normalized word.
fn spell(text: &str, segments: &[Segment], hyphens: Hyphens) -> String {
    if let [only] = segments
        && only.link == Link::Start
    {
        return only.spelling(text);
    }
    let mut spelling = String::with_capacity(32);
    for segment in segments {
        spelling += match segment.link {
            Link::Hyphen if hyphens != Hyphens::Nowhere => "-",
            Link::Break if hyphens == Hyphens::Everywhere => "-",
            Link::Apostrophe => "'",
            _ => "",
        };
        spelling += &text[segment.letters.clone()];
    }
    normalize(&spelling)
}

/// Adds the pieces of the word at `start`, and gives its end.
pub fn scan(vocabulary: &Vocabulary, text: &str, start: usize, pieces: &mut Vec<Piece>) -> usize {
    if let Some(end) = initials_end(text, start) {
        pieces.push(word_piece(vocabulary, text, start..end, &normalize(&text[start..end])));
        return end;
    }
    let segments = segments(text, start);
    let (count, spelling) = longest_word(vocabulary, text, &segments);
    let mut end = segments[count - 1].letters.end;
    if let Some((first, second)) = unfuse(&spelling) {
        pieces.push(word_piece(vocabulary, text, start..end, first));
        pieces.push(clitic_piece(vocabulary, end..end, second));
    } else if count == segments.len()
        && let Some(word) = with_dropped_g(vocabulary, text, start..end, &spelling)
    {
        end = word.end as usize;
        pieces.push(word);
    } else {
        pieces.push(word_piece(vocabulary, text, start..end, &spelling));
    }
    for segment in segments[count..].iter().take_while(|segment| segment.is_clitic(text)) {
        let spelling = spell(text, std::slice::from_ref(segment), Hyphens::Nowhere);
        pieces.push(clitic_piece(vocabulary, end..segment.letters.end, &spelling));
        end = segment.letters.end;
    }
    end
}

fn word_piece(vocabulary: &Vocabulary, text: &str, range: Range<usize>, spelling: &str) -> Piece {
    Piece::of_token(vocabulary, range.clone(), &text[range], spelling)
}

fn clitic_piece(vocabulary: &Vocabulary, range: Range<usize>, spelling: &str) -> Piece {
    Piece { clitic: true, ..Piece::new(vocabulary, range, spelling, Shape::Lower) }
}

/// The word with the apostrophe after it, if that stands for a g, as in `goin'`.
fn with_dropped_g(
    vocabulary: &Vocabulary,
    text: &str,
    letters: Range<usize>,
    spelling: &str,
) -> Option<Piece> {
    let next = text[letters.end..].chars().next()?;
    if !is_apostrophe(next) || !spelling.ends_with("in") {
        return None;
    }
    let range = letters.start..letters.end + next.len_utf8();
    let with_g = word_piece(vocabulary, text, range, &format!("{spelling}g"));
    (with_g.form.is_word() && !vocabulary.form(spelling).is_word()).then_some(with_g)
}

/// How many segments make the word, and its spelling.
fn longest_word(vocabulary: &Vocabulary, text: &str, segments: &[Segment]) -> (usize, String) {
    for count in (2..=segments.len()).rev() {
        if let Some(spelling) = listed_spelling(vocabulary, text, &segments[..count]) {
            return (count, spelling);
        }
    }
    // Nothing longer is listed, so a segment is joined only to what cannot stand without it.
    let is_word = |at: usize| vocabulary.form(&segments[at].spelling(text)).is_word();
    let belongs = |&at: &usize| match segments[at].link {
        Link::Start => true,
        Link::Hyphen => is_prefix(&segments[at - 1].spelling(text)),
        Link::Break => !(is_word(at - 1) && is_word(at)),
        Link::Apostrophe => !segments[at].is_clitic(text),
    };
    let count = (0..segments.len()).take_while(belongs).count();
    (count, spell(text, &segments[..count], Hyphens::WithinLines))
}

/// The first way to spell all the segments that gives a listed word, a name or a contraction.
fn listed_spelling(vocabulary: &Vocabulary, text: &str, segments: &[Segment]) -> Option<String> {
    let is_word = |segment: &Segment| vocabulary.form(&segment.spelling(text)).is_word();
    let may_have_hyphen =
        segments.iter().any(|segment| matches!(segment.link, Link::Hyphen | Link::Break));
    let ways: &[Hyphens] = if may_have_hyphen {
        &[Hyphens::WithinLines, Hyphens::Everywhere, Hyphens::Nowhere]
    } else {
        &[Hyphens::WithinLines]
    };
    for &hyphens in ways {
        let spelling = spell(text, segments, hyphens);
        let form = vocabulary.form(&spelling);
        // `To-day` is `today`, but `tool-shed` is easier by its parts than as a rare word.
        let is_rare_compound =
            hyphens == Hyphens::Nowhere && form.zipf() < RARE_ZIPF && segments.iter().all(is_word);
        let is_listed = form.is_word() || form.name_use() == NameUse::Always;
        if (is_listed && !is_rare_compound) || unfuse(&spelling).is_some() {
            return Some(spelling);
        }
    }
    None
}

/// The end of `e.g.` or `U.S.A`, if that is what starts here.
fn initials_end(text: &str, start: usize) -> Option<usize> {
    let bytes = &text.as_bytes()[start..];
    let dotted = bytes
        .chunks_exact(2)
        .take_while(|pair| pair[0].is_ascii_alphabetic() && pair[1] == b'.')
        .count();
    // The last letter may lack its full stop. The bytes up to `/` are spaces and most marks.
    let undotted = match bytes[2 * dotted..] {
        [letter] | [letter, ..=b'/', ..] if letter.is_ascii_alphabetic() => 1,
        _ => 0,
    };
    (dotted + undotted >= 2).then_some(start + 2 * dotted + undotted)
}
