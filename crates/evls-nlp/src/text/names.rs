//! Decides what a capital letter means: a name, a word, or a case for the tagger.

use evls_core::Pos;
use rustc_hash::FxHashSet;

use super::piece::{Piece, Shape};
use super::sentences::is_title;
use crate::lexicon::NameUse;
use crate::tagger::{Tag, Tags};

/// Whether the capital of every important word is only a style.
fn is_headline(sentence: &[Piece]) -> bool {
    let is_minor = |piece: &Piece| {
        use Tag::*;
        piece.clitic || matches!(piece.form.usual(), Some(Det | Preposition | Cconj | Sconj | To))
    };
    let is_common = |piece: &Piece| {
        piece.form.is_word()
            && piece.form.name_use() < NameUse::Mostly
            && !piece.form.has_capital_entry()
    };
    // `Thanks, Mark.` is all in capitals too. A headline so short has no comma and no full stop.
    let is_remark = || {
        sentence.iter().filter(|piece| piece.shape.is_word()).count() < 4
            && sentence.iter().any(|piece| matches!(piece.mark, b',' | b'.'))
    };
    sentence.iter().all(|piece| piece.shape != Shape::Lower || is_minor(piece))
        && !is_remark()
        && sentence
            .iter()
            .any(|piece| piece.shape.is_capital() && !piece.initial && is_common(piece))
}

fn is_function_word(piece: &Piece) -> bool {
    piece.form.usual().is_some_and(|tag| match tag {
        // `Will` is a name too, and `How` and `Then` are not.
        Tag::Modal => false,
        Tag::Adv => piece.form.zipf() >= 5.5,
        _ => !Tags::OPEN.has(tag),
    })
}

/// Whether the capital at `at` can only mean a name.
fn is_surely_name(text: &str, sentence: &[Piece], at: usize, headline: bool) -> bool {
    let piece = &sentence[at];
    if !piece.shape.is_capital() || is_function_word(piece) {
        return false;
    }
    let before = sentence.get(at.wrapping_sub(1)).filter(|before| before.shape.is_capital());
    let before = before.map_or("", |before| &text[before.range()]);
    let is_addressed = before.eq_ignore_ascii_case("dear") && piece.form.name_use() > NameUse::Rare;
    is_title(before)
        || is_addressed
        || piece.shape == Shape::Title
            && !headline
            && !piece.initial
            && !piece.form.has_capital_entry()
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
            let (piece, rest) = sentence[at..].split_at_mut(1);
            let (piece, next) = (&mut piece[0], rest.first().unwrap_or(&Piece::EDGE));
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
    is_speaker
        || (headline || piece.shape == Shape::Upper) && piece.form.name_use() >= NameUse::Mostly
}

fn settle(piece: &mut Piece, next: &Piece, headline: bool, remembered: bool) {
    let usual = |piece: &Piece, test: fn(Tag) -> bool| piece.form.usual().is_some_and(test);
    let is_verb: fn(Tag) -> bool = |tag| matches!(tag.pos(), Pos::Verb | Pos::Aux);
    let is_nominal = usual(piece, |tag| Tags::NOUNS.has(tag) || tag == Tag::Adj);
    let before_name = next.allowed == Tags::NAME;
    if !piece.form.is_word() {
        // An unknown word is left to the tagger only where all words have capitals.
        if remembered || piece.form.is_known() || !headline {
            piece.allowed = Tags::NAME;
        }
    } else if piece.form.has_capital_entry() {
        piece.initial |= headline;
    } else if remembered && !is_function_word(piece) {
        // It may still be a word, as in `Mark my words`, `Will you come?` and `Long ago`.
        let before_object = usual(next, |tag| matches!(tag.pos(), Pos::Det | Pos::Pron));
        let is_word = before_object && piece.form.tags().iter().any(is_verb)
            || !usual(piece, |tag| Tags::NOUNS.has(tag))
                && !usual(next, is_verb)
                && !before_name
                && next.shape.is_word()
                && !next.clitic;

        piece.allowed = if is_word { piece.allowed.without(Tag::Noun) } else { Tags::NAME };
    } else if is_nominal && is_speaker_or_styled_name(piece, next, headline) {
        piece.allowed = Tags::NAME;
    } else {
        let is_styled = headline || piece.shape == Shape::Upper;
        let is_acronym =
            piece.shape == Shape::Upper && piece.range().len() <= 3 && next.shape != Shape::Upper;
        let is_common =
            piece.form.name_use() < if is_styled { NameUse::Mostly } else { NameUse::Sometimes };
        if is_common && (headline || !(before_name && is_nominal || is_acronym)) {
            piece.allowed = piece.form.tags();
            if !piece.initial || piece.shape == Shape::Upper {
                piece.shape = Shape::Lower;
            }
        }
    }
}
