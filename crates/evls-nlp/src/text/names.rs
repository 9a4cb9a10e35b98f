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
    sentence.iter().all(|piece| piece.shape != Shape::Lower || is_minor(piece))
        && sentence
            .iter()
            .any(|piece| piece.shape.is_capital() && !piece.initial && is_common(piece))
}

fn is_function_word(piece: &Piece) -> bool {
    piece.form.usual().is_some_and(|tag| !Tags::OPEN.has(tag) && tag != Tag::Modal)
}

/// Whether the capital at `at` can only mean a name.
fn is_surely_name(text: &str, sentence: &[Piece], at: usize, headline: bool) -> bool {
    let piece = &sentence[at];
    if !piece.shape.is_capital() || is_function_word(piece) {
        return false;
    }
    let before = sentence.get(at.wrapping_sub(1)).filter(|before| before.shape.is_capital());
    before.is_some_and(|before| is_title(&text[before.range()]))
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
                sentence[at].allowed = Tags::of([Tag::Name]);
                self.0.insert(sentence[at].key);
            }
        }
    }

    /// Settles the other capitals, as far as the lexicon and the names that were learned can.
    pub fn apply(&self, sentence: &mut [Piece]) {
        let name = Tags::of([Tag::Name]);
        let headline = is_headline(sentence);
        for at in 0..sentence.len() {
            if !sentence[at].shape.is_capital() || sentence[at].allowed == name {
                continue;
            }
            let next = *sentence.get(at + 1).unwrap_or(&Piece::EDGE);
            let piece = &mut sentence[at];
            let remembered = self.0.contains(&piece.key);
            if !piece.form.is_word() {
                // An unknown word is left to the tagger only where all words have capitals.
                if remembered || piece.form.is_known() || !headline {
                    piece.allowed = name;
                }
            } else if piece.form.has_capital_entry() {
                piece.initial |= headline;
            } else if remembered && !is_function_word(piece) {
                piece.form.raise_name_use(NameUse::Always);
                // As a noun it is the name. It may still be the verb in `Mark my words`.
                let takes_object =
                    matches!(next.form.usual(), Some(Tag::Det | Tag::Possessive | Tag::Pron));
                let nouns = piece.allowed.without(Tag::Noun).without(Tag::Nouns);
                let before_verb = next
                    .form
                    .usual()
                    .is_some_and(|tag| Tags::VERBS.has(tag) || tag.pos() == Pos::Aux);
                piece.allowed = if before_verb && !takes_object { name } else { nouns };
            } else {
                let starts_name = next.allowed == name
                    && piece
                        .form
                        .usual()
                        .is_some_and(|tag| Tags::NOUNS.has(tag) || tag == Tag::Adj);
                let is_short_capitals = piece.shape == Shape::Upper
                    && piece.range().len() <= 3
                    && next.shape != Shape::Upper;
                let needed = if headline || piece.shape == Shape::Upper {
                    NameUse::Mostly
                } else {
                    NameUse::Sometimes
                };
                if piece.form.name_use() < needed
                    && (headline || !starts_name && !is_short_capitals)
                {
                    piece.allowed = piece.form.tags();
                    if !piece.initial || piece.shape == Shape::Upper {
                        piece.shape = Shape::Lower;
                    }
                }
            }
        }
    }
}
