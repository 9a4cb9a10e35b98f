//! Decides what a capital letter means: a name, a word, or a case for the tagger.

use evls_core::Pos;
use rustc_hash::FxHashSet;

use super::piece::{Piece, Shape};
use super::sentences::is_title;
use crate::lexicon::NameUse;
use crate::tag::{Tag, Tags};

/// An adverb this common, such as `how` or `then`, is never a name.
const COMMON_ADVERB_ZIPF: f64 = 5.5;

/// Whether the capital of every important word is only a style.
fn is_headline(sentence: &[Piece]) -> bool {
    sentence.iter().all(|piece| piece.shape != Shape::Lower || is_minor_word(piece))
        && !is_short_remark(sentence)
        && sentence.iter().any(has_needless_capital)
}

/// Whether even a headline may have this word in lower case.
fn is_minor_word(piece: &Piece) -> bool {
    use Tag::*;
    piece.clitic || matches!(piece.form.usual(), Some(Det | Preposition | Cconj | Sconj | To))
}

/// `Thanks, Mark.` is all in capitals too. A headline so short has no comma and no full stop.
fn is_short_remark(sentence: &[Piece]) -> bool {
    sentence.iter().filter(|piece| piece.shape.is_word()).count() < 4
        && sentence.iter().any(|piece| matches!(piece.mark, b',' | b'.'))
}

/// Whether it is a common word with a capital that neither its place nor its spelling calls for.
fn has_needless_capital(piece: &Piece) -> bool {
    piece.shape.is_capital()
        && !piece.initial
        && piece.form.is_word()
        && piece.form.name_use() < NameUse::Mostly
        && !piece.form.has_capital_entry()
}

fn is_function_word(piece: &Piece) -> bool {
    piece.form.usual().is_some_and(|tag| match tag {
        // `Will` is a name too.
        Tag::Modal => false,
        Tag::Adv => piece.form.zipf() >= COMMON_ADVERB_ZIPF,
        _ => !Tags::OPEN.has(tag),
    })
}

/// Whether the capital at `at` can only mean a name.
fn is_surely_name(text: &str, sentence: &[Piece], at: usize, headline: bool) -> bool {
    let piece = &sentence[at];
    if !piece.shape.is_capital() || is_function_word(piece) {
        return false;
    }
    let before = match sentence[..at].last() {
        Some(before) if before.shape.is_capital() => &text[before.range()],
        _ => "",
    };
    let is_addressed = before.eq_ignore_ascii_case("dear") && piece.form.name_use() > NameUse::Rare;
    is_title(before)
        || is_addressed
        || (piece.shape == Shape::Title
            && !headline
            && !piece.initial
            && !piece.form.has_capital_entry())
}

/// The words that a stretch of text uses as names in the middle of a sentence.
#[derive(Default)]
pub struct Names(FxHashSet<u64>);

impl Names {
    /// Marks the sure names of a sentence, and remembers them.
    pub fn learn(&mut self, text: &str, sentence: &mut [Piece]) {
        let headline = is_headline(sentence);
        for at in 0..sentence.len() {
            if sentence[at].shape.is_capital() && is_surely_name(text, sentence, at, headline) {
                sentence[at].allowed = Tags::NAME;
                self.0.insert(sentence[at].key);
            }
        }
    }

    /// Settles the other capitals, as far as the lexicon and the names that were learned can.
    pub fn apply(&self, sentence: &mut [Piece]) {
        // A writer who uses no capitals leaves every name to the tagger.
        if !sentence.iter().any(|piece| piece.shape.is_capital()) {
            return;
        }
        let headline = is_headline(sentence);
        for at in 0..sentence.len() {
            let (so_far, rest) = sentence.split_at_mut(at + 1);
            let piece = &mut so_far[at];
            let next = rest.first().unwrap_or(&Piece::EDGE);
            if piece.shape == Shape::Lower && piece.form.is_word() {
                piece.allowed = piece.form.tags();
            } else if piece.shape.is_capital() && piece.allowed != Tags::NAME {
                settle(piece, next, headline, self.0.contains(&piece.key));
            }
        }
    }
}

/// `MARK: Hello.`, or `John` where all words have capitals.
fn is_speaker_or_styled_name(piece: &Piece, next: &Piece, headline: bool) -> bool {
    let is_speaker =
        piece.initial && next.mark == b':' && piece.form.name_use() >= NameUse::Sometimes;
    let is_styled = headline || piece.shape == Shape::Upper;
    is_speaker || (is_styled && piece.form.name_use() >= NameUse::Mostly)
}

/// Narrows the tags of a word with a capital. It is `remembered` if it is a sure name elsewhere.
fn settle(piece: &mut Piece, next: &Piece, headline: bool, remembered: bool) {
    if !piece.form.is_word() {
        // An unknown word is left to the tagger only where all words have capitals.
        if remembered || piece.form.is_known() || !headline {
            piece.allowed = Tags::NAME;
        }
    } else if piece.form.has_capital_entry() {
        piece.initial |= headline;
    } else if remembered && !is_function_word(piece) {
        piece.allowed = if may_still_be_word(piece, next) {
            piece.allowed.without(Tag::Noun)
        } else {
            Tags::NAME
        };
    } else if is_noun_or_adjective(piece) && is_speaker_or_styled_name(piece, next, headline) {
        piece.allowed = Tags::NAME;
    } else if is_surely_word(piece, next, headline) {
        piece.allowed = piece.form.tags();
        if !piece.initial || piece.shape == Shape::Upper {
            piece.shape = Shape::Lower;
        }
    }
}

/// Whether a name may be a word here, as in `Mark my words`, `Will you come?` and `Long ago`.
fn may_still_be_word(piece: &Piece, next: &Piece) -> bool {
    let is_verb = |tag: Tag| matches!(tag.pos(), Pos::Verb | Pos::Aux);
    let before_object =
        next.form.usual().is_some_and(|tag| matches!(tag.pos(), Pos::Det | Pos::Pron));
    if before_object && piece.form.tags().iter().any(is_verb) {
        return true;
    }
    let is_noun = piece.form.usual().is_some_and(|tag| Tags::NOUNS.has(tag));
    let before_verb = next.form.usual().is_some_and(is_verb);
    let before_name = next.allowed == Tags::NAME;
    !is_noun && !before_verb && !before_name && next.shape.is_word() && !next.clitic
}

/// Whether a word is too seldom a name for its capital to make it one.
fn is_surely_word(piece: &Piece, next: &Piece, headline: bool) -> bool {
    let is_styled = headline || piece.shape == Shape::Upper;
    let limit = if is_styled { NameUse::Mostly } else { NameUse::Sometimes };
    let starts_name = next.allowed == Tags::NAME && is_noun_or_adjective(piece);
    let is_acronym =
        piece.shape == Shape::Upper && piece.range().len() <= 3 && next.shape != Shape::Upper;
    piece.form.name_use() < limit && (headline || !(starts_name || is_acronym))
}

fn is_noun_or_adjective(piece: &Piece) -> bool {
    piece.form.usual().is_some_and(|tag| Tags::NOUNS.has(tag) || tag == Tag::Adj)
}
