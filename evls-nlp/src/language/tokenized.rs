//! Tags a sentence that is already cut into tokens, with the lemmas of Universal Dependencies.

use std::borrow::Cow;

use evls_core::Pos;

use super::Language;
use crate::tag::Tag;
use crate::text::{Piece, Shape, pieces_of};
use crate::word::normalize;

/// A name is never taken for the plural of anything rarer.
const RAREST_SINGULAR_ZIPF: f64 = 2.0;

impl Language {
    /// The part of speech and the lemma of each token of one sentence, as a treebank has them.
    ///
    /// ```
    /// use evls_core::{Pos, persist::Reader};
    ///
    /// let english: evls_nlp::Language = Reader::embedded(evls_data::ENGLISH)?.part()?;
    /// assert_eq!(english.tag(&["The", "leaves", "fell", "."])[1], (Pos::Noun, "leaf".into()));
    /// # Ok::<(), evls_core::Error>(())
    /// ```
    pub fn tag<'a>(&self, tokens: &[&'a str]) -> Vec<(Pos, Cow<'a, str>)> {
        let mut pieces = pieces_of(&self.vocabulary, tokens.iter().copied());
        self.tag_pieces(&mut pieces);
        let tagged = |(at, piece): (usize, &Piece)| {
            let before_name = pieces.get(at + 1).is_some_and(|next| next.tag == Tag::Name);
            (piece.tag.pos(), self.treebank_lemma(piece, tokens[at], before_name))
        };
        pieces.iter().enumerate().map(tagged).collect()
    }

    fn treebank_lemma<'a>(&self, piece: &Piece, token: &'a str, before_name: bool) -> Cow<'a, str> {
        let identified = match self.entry_of_piece(piece) {
            Some(entry) => entry.into(),
            None => self.read_unlisted(piece, token),
        };
        match (piece.tag, piece.shape) {
            (Tag::Name, Shape::Lower) if piece.form.zipf() > 0.0 && token.len() > 2 => {
                capitalized(token).into()
            }
            (Tag::Name, Shape::Title) if self.is_plural(token) && identified.pos == Pos::Propn => {
                token[..token.len() - 1].into()
            }
            (Tag::Adj, Shape::Title) if before_name && !piece.initial => token.into(),
            (_, Shape::Number) => token.replace(',', "").into(),
            // A learner knows `smiling` by its verb, but a treebank has it as an adjective of its own.
            (Tag::Adj | Tag::Noun, _) if identified.pos == Pos::Verb => normalize(token).into(),
            _ => identified.lemma,
        }
    }

    /// Whether a name is the plural of a commoner word or name, as `Iraqis` is and `Paris` is not.
    fn is_plural(&self, name: &str) -> bool {
        let zipf = |word: &str| self.vocabulary.form(&normalize(word)).zipf();
        let Some(singular) = name.strip_suffix('s') else { return false };
        let is_regular =
            singular.len() > 3 && !singular.ends_with(['s', '\'']) && !singular.ends_with("ie");
        is_regular && zipf(singular) >= zipf(name).max(RAREST_SINGULAR_ZIPF)
    }
}

fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
