//! One graded word of a text.

use std::borrow::Cow;
use std::ops::Range;

use evls_core::Pos;
use evls_nlp::{Kind, SenseId, Token};

use crate::{Cefr, Grade, Level};

/// A word or an unbroken phrase of a text, with its grade. It borrows from the text, and a
/// [`WordRecord`](crate::WordRecord) is its owned form.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word<'a> {
    /// The word as it is written.
    pub text: &'a str,
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// The bytes of its sentence.
    pub sentence: Range<usize>,
    /// The dictionary form. Both parts of a separated phrasal verb have that of the whole.
    pub lemma: Cow<'a, str>,
    /// The part of speech.
    pub pos: Pos,
    /// Whether it is a word, a name, a number, an address or foreign.
    pub kind: Kind,
    /// The sense that it has here. Only words and phrases of the lexicon have one.
    pub sense: Option<SenseId>,
    /// Whether it is the later part of a separated phrasal verb.
    pub continues: bool,
    /// The grade. Names, numbers, addresses and foreign words have none.
    pub grade: Option<Grade>,
}

impl<'a> Word<'a> {
    #[inline]
    pub(crate) fn new(token: Token<'a>, sense: Option<SenseId>, grade: Option<Grade>) -> Self {
        let range = token.range();
        let Token { text, sentence, lemma, pos, kind, continues, .. } = token;
        Self { text, range, sentence, lemma, pos, kind, sense, continues, grade }
    }

    /// The level of its grade.
    pub fn level(&self) -> Option<Level> {
        self.grade.map(Grade::level)
    }

    /// The CEFR level of its grade.
    pub fn cefr(&self) -> Option<Cefr> {
        self.grade.map(Grade::cefr)
    }

    /// The score of its grade, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        self.grade.map(Grade::score)
    }
}
