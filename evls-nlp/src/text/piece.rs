//! The unit that the tagger sees: a word, half a contraction, a number or a mark.

use std::ops::Range;

use super::characters::{opens, plain_mark};
use crate::lexicon::{Form, NameUse, Vocabulary};
use crate::table::key;
use crate::tag::{Tag, Tags};
use crate::word::normalize;

/// What a piece looks like. The three shapes of words come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// No capitals: `word`.
    Lower,
    /// Some capitals: `Word`.
    Title,
    /// Only capitals: `WORD`.
    Upper,
    Number,
    Address,
    /// Another script, a run of another language, or too long to be a word.
    Foreign,
    /// Punctuation, or a symbol.
    Mark,
}

/// No word is longer, even when stretched.
const LONGEST_WORD: usize = 96;

impl Shape {
    #[inline]
    pub fn is_word(self) -> bool {
        self <= Shape::Upper
    }

    #[inline]
    pub fn is_capital(self) -> bool {
        matches!(self, Shape::Title | Shape::Upper)
    }

    fn of(token: &str, spelling: &str) -> Self {
        let is_latin = |c: char| c < '\u{250}' || ('\u{1e00}'..'\u{1f00}').contains(&c);
        let mut letters = token.chars().filter(|c| c.is_alphabetic());
        let capitals = token.chars().filter(|c| c.is_uppercase()).count();
        if token.contains(char::is_numeric) {
            Shape::Number
        } else if !token.contains(char::is_alphabetic) {
            Shape::Mark
        } else if spelling.len() > LONGEST_WORD
            || !spelling.chars().filter(|c| c.is_alphabetic()).all(is_latin)
        {
            Shape::Foreign
        } else if capitals == 0 {
            Shape::Lower
        } else if capitals > 1 && letters.all(char::is_uppercase) {
            Shape::Upper
        } else {
            Shape::Title
        }
    }
}

/// A word, half a contraction, a number or a mark, with all that is known of it so far.
#[derive(Debug, Clone, Copy)]
pub struct Piece {
    /// The hash of its spelling.
    pub key: u64,
    pub start: u32,
    pub end: u32,
    /// The last three bytes of the spelling, with the very last in the lowest bits.
    pub ending: u32,
    /// The tags that the tagger may choose from.
    pub allowed: Tags,
    pub form: Form,
    pub shape: Shape,
    pub tag: Tag,
    /// The character of a mark, made plain. Zero for anything else.
    pub mark: u8,
    pub starts_sentence: bool,
    /// Whether any word would have a capital here.
    pub initial: bool,
    /// Whether it is the second half of a contraction.
    pub clitic: bool,
}

impl Piece {
    /// What lies beyond each end of a sentence.
    pub const EDGE: Self = Self {
        key: 1,
        start: 0,
        end: 0,
        ending: 0,
        allowed: Tags(0),
        form: Form::UNKNOWN,
        shape: Shape::Mark,
        tag: Tag::Other,
        mark: 0,
        starts_sentence: false,
        initial: false,
        clitic: false,
    };

    #[inline(always)]
    pub fn new(vocabulary: &Vocabulary, range: Range<usize>, spelling: &str, shape: Shape) -> Self {
        let ending = match *spelling.as_bytes() {
            [.., a, b, c] => u32::from_be_bytes([0, a, b, c]),
            ref short => short.iter().fold(0, |ending, &byte| ending << 8 | u32::from(byte)),
        };
        let key = key(spelling);
        let start = range.start as u32;
        let end = range.end as u32;
        Self { start, end, ending, shape, ..Self::EDGE }.with_form(key, vocabulary.form_by_key(key))
    }

    /// A piece for any `token`, whose [`normalize`]d form is `spelling`.
    pub fn of_token(
        vocabulary: &Vocabulary,
        range: Range<usize>,
        token: &str,
        spelling: &str,
    ) -> Self {
        let piece = Self::new(vocabulary, range.clone(), spelling, Shape::of(token, spelling));
        if !piece.shape.is_word() || piece.form.is_known() {
            return piece;
        }
        // A Roman numeral.
        if piece.shape == Shape::Upper && spelling.bytes().all(|byte| b"ivxlc".contains(&byte)) {
            return Self::new(vocabulary, range, spelling, Shape::Number);
        }
        match vocabulary.respell(spelling) {
            Some(listed) => Self::new(vocabulary, range, &listed, piece.shape),
            None => piece,
        }
    }

    /// The piece as a use of `form`, with the tags that this and its shape allow.
    #[inline]
    pub fn with_form(self, key: u64, form: Form) -> Self {
        let listed = form.tags();
        let allowed = match self.shape {
            Shape::Lower if form.is_word() && form.name_use() < NameUse::Mostly => listed,
            Shape::Lower | Shape::Title | Shape::Upper if form.is_word() => listed.with(Tag::Name),
            Shape::Lower | Shape::Title | Shape::Upper => {
                Tags::OPEN.with(Tag::Intj).with(Tag::Other)
            }
            Shape::Number => {
                Tags::of([Tag::Num, Tag::Noun, Tag::Nouns, Tag::Name, Tag::Adj, Tag::Other])
            }
            Shape::Address => Tags::NAME,
            Shape::Foreign => Tags::of([Tag::Other]),
            Shape::Mark if form.is_word() => listed,
            Shape::Mark => Tags::of([Tag::Punct, Tag::Sym]),
        };
        Self { key, form, allowed, ..self }
    }

    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// A guess at the tag from the spelling alone, as a number below 64.
    #[inline]
    pub fn class(&self) -> u64 {
        match self.form.usual() {
            Some(tag) => tag as u64,
            // The numbers of the tags are all below 32.
            None => 32 + self.shape as u64,
        }
    }
}

/// The pieces of a sentence that is already cut into tokens. Each starts at its token's number.
pub fn pieces_of<'t>(
    vocabulary: &Vocabulary,
    tokens: impl ExactSizeIterator<Item = &'t str>,
) -> Vec<Piece> {
    let mut initial = true;
    let mut pieces = Vec::with_capacity(tokens.len());
    for (at, token) in tokens.enumerate() {
        let mut piece = Piece::of_token(vocabulary, at..at + 1, token, &normalize(token));
        if super::address::length(token) == Ok(token.len()) {
            piece = Piece::new(vocabulary, at..at + 1, "", Shape::Address);
        }
        piece.initial = initial;
        initial = match piece.shape {
            Shape::Mark => initial || token.chars().map(plain_mark).any(opens),
            shape => initial && shape == Shape::Number,
        };
        pieces.push(piece);
    }
    pieces
}
