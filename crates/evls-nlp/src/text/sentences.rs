//! Finds where sentences start, in prose that may be hard-wrapped, and in verse, lists and headings.

use super::piece::{Piece, Shape};
use crate::tagger::Tag;

/// A line of hard-wrapped prose has about this many bytes. Any other line was ended on purpose.
const WRAPPED_LINE: std::ops::Range<usize> = 50..110;

/// Whether any word may have a capital after this mark.
pub fn opens(mark: u8) -> bool {
    matches!(mark, b'"' | b'\'' | b'(' | b':' | b'-' | b'.' | b'!' | b'?' | b'*' | b'|' | b'>')
}

fn is_any(word: &str, listed: &[&str]) -> bool {
    listed.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Whether a name follows this word.
pub fn is_title(word: &str) -> bool {
    word.len() <= 4
        && is_any(
            word,
            &[
                "mr", "mrs", "ms", "dr", "prof", "st", "mt", "rev", "capt", "col", "gen", "sgt",
                "lt",
            ],
        )
}

fn is_abbreviation(word: &str) -> bool {
    is_any(word, &["etc", "vs", "cf", "approx", "fig", "vol", "pp", "inc", "ltd", "co", "jr", "sr"])
}

/// Sets `starts_sentence` and `initial`, and drops the full stops of titles and initials.
pub fn mark(text: &str, pieces: &mut Vec<Piece>) {
    let mut last = Piece::EDGE;
    let (mut ended, mut quoted, mut initial) = (false, false, true);
    let (mut line_start, mut line_is_prose) = (0, false);
    pieces.retain_mut(|piece| {
        let gap = text.as_bytes().get(last.end as usize..piece.start as usize).unwrap_or(&[]);
        let mut forced = last.end == 0;
        if gap != b" " && !gap.is_empty() {
            let count = |end| gap.iter().filter(|&&byte| byte == end).count();
            let line_ends = count(b'\n').max(count(b'\r'));
            let wrapped = line_is_prose && WRAPPED_LINE.contains(&(last.end as usize - line_start));
            let goes_on = piece.shape == Shape::Lower || wrapped || leads_on(text, &last);
            forced |= line_ends > 1 || line_ends == 1 && !goes_on || gap.contains(&b'\t');
            if line_ends > 0 {
                (line_start, line_is_prose) = (piece.start as usize, false);
            }
        }
        if piece.mark == b'.' && gap.is_empty() && last.shape.is_word() {
            let word = &text[last.range()];
            if last.shape.is_capital() && (is_title(word) || word.len() == 1 && word != "I") {
                last.end = piece.end;
                return false;
            }
            quoted = is_abbreviation(word);
        }
        let closes = piece.shape == Shape::Mark && gap.is_empty();
        // In `"Oh!" said Alice` the sentence goes on.
        let goes_on = closes || quoted && piece.shape == Shape::Lower || piece.clitic;
        piece.starts_sentence = forced || ended && !goes_on;
        piece.initial = initial || piece.starts_sentence;
        if piece.shape == Shape::Mark {
            let stops = matches!(piece.mark, b'.' | b'!' | b'?');
            quoted |=
                closes && matches!(piece.mark, b'"' | b'\'' | b')') || piece.range().len() > 1;
            ended = stops || ended && closes && !matches!(piece.mark, b',' | b';');
            let joins = piece.mark == b'-' && closes && piece.range().len() == 1;
            initial = piece.initial || opens(piece.mark) && !joins;
        } else {
            (ended, quoted, initial) =
                (false, false, piece.initial && piece.shape == Shape::Number);
            line_is_prose |= piece.shape == Shape::Lower && piece.range().len() > 4;
        }
        last = *piece;
        true
    });
}

/// Whether no line would be ended on purpose after this piece.
fn leads_on(text: &str, last: &Piece) -> bool {
    let is_link =
        matches!(last.form.usual(), Some(Tag::Det | Tag::Preposition | Tag::To | Tag::Cconj));
    last.shape == Shape::Lower && is_link || is_title(text[last.range()].trim_end_matches('.'))
}
