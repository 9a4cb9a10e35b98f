//! What the lexicon says of a phrase.

use crate::lexicon::EntryId;

/// How a phrase is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PhraseKind {
    /// Its words stay together: `look after`, `by the way`.
    Fixed = 1,
    /// A verb and particle that take no object: `break down`.
    Intransitive,
    /// A verb and particle whose object may come between them: `put off`.
    Separable,
}

/// A word of a dictionary phrase that stands for any words of a kind. Its number is part of the
/// stored keys.
#[derive(Clone, Copy)]
pub enum Placeholder {
    /// `One's`, as in `make up one's mind`.
    Possessive,
    /// `Oneself`, as in `enjoy oneself`.
    Reflexive,
    /// `Someone` or `something`, as in `take something for granted`.
    Object,
}

impl Placeholder {
    pub const ALL: [Self; 3] = [Self::Possessive, Self::Reflexive, Self::Object];

    pub fn of(word: &str) -> Option<Self> {
        match word {
            "one's" | "someone's" => Some(Self::Possessive),
            "oneself" => Some(Self::Reflexive),
            "someone" | "something" => Some(Self::Object),
            _ => None,
        }
    }

    /// Its bit in a set of placeholders.
    #[inline]
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// An entry that is to be found in text.
#[derive(Debug, Clone, Copy)]
pub struct Phrase {
    /// The entry.
    pub id: EntryId,
    /// How it is used.
    pub kind: PhraseKind,
    /// Whether its words are plain motion before a place or a thing, as in `run up the hill`.
    pub motion: bool,
}
