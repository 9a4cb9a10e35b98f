//! An entry of the lexicon, and its id.

use evls_core::Pos;

/// The place of an entry in its [`Language`](crate::Language). Another language has other ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(pub(crate) u32);

impl EntryId {
    /// The place as a number from 0, for a table with a row for each entry.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A lemma or phrase in one part of speech.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Its id.
    pub id: EntryId,
    /// The dictionary form. It has a capital only if it is always written with one.
    pub lemma: &'static str,
    /// The part of speech.
    pub pos: Pos,
}
