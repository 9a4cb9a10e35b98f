//! Gives each word a number.

use rustc_hash::FxHashMap;

/// A word, with the text that follows it. That lets a short word be read in one load of 16 bytes,
/// which is faster than a copy of its own length.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    /// The text from the start of the word on.
    onward: &'a str,
    length: usize,
}

impl<'a> From<&'a str> for Term<'a> {
    #[inline]
    fn from(word: &'a str) -> Self {
        Self { onward: word, length: word.len() }
    }
}

impl<'a> Term<'a> {
    /// The word that is the first `length` bytes of `onward`.
    #[inline]
    pub(super) fn at_start_of(onward: &'a str, length: usize) -> Self {
        Self { onward, length }
    }

    #[inline]
    pub fn text(self) -> &'a str {
        &self.onward[..self.length]
    }

    /// A word of under 16 bytes as two numbers: its bytes, and its length in the sixteenth.
    #[inline]
    fn short_key(self) -> Option<(u64, u64)> {
        if self.length >= 16 {
            return None;
        }
        let bytes = self.onward.as_bytes().first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 16];
            padded[..self.onward.len()].copy_from_slice(self.onward.as_bytes());
            padded
        });
        let key = u128::from_le_bytes(bytes) & ((1 << (8 * self.length)) - 1);
        Some((key as u64, (key >> 64) as u64 | (self.length as u64) << 56))
    }
}

/// Words, numbered in the order in which they first came.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// By [`Term::short_key`], which is quicker to hash and compare than a string.
    short: FxHashMap<(u64, u64), u32>,
    long: FxHashMap<String, u32>,
    pub words: Vec<String>,
}

impl Terms {
    #[inline]
    pub fn get<'a>(&self, term: impl Into<Term<'a>>) -> Option<u32> {
        let term = term.into();
        match term.short_key() {
            Some(key) => self.short.get(&key).copied(),
            None => self.long.get(term.text()).copied(),
        }
    }

    /// The number of a word, which is added if it is new.
    #[inline]
    pub fn add<'a>(&mut self, term: impl Into<Term<'a>>) -> u32 {
        let term = term.into();
        self.get(term).unwrap_or_else(|| self.insert(term))
    }

    #[cold]
    fn insert(&mut self, term: Term) -> u32 {
        let id = self.words.len() as u32;
        match term.short_key() {
            Some(key) => self.short.insert(key, id),
            None => self.long.insert(term.text().to_owned(), id),
        };
        self.words.push(term.text().to_owned());
        id
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Terms {
    fn from_iter<I: IntoIterator<Item = S>>(words: I) -> Self {
        let mut terms = Self::default();
        for word in words {
            terms.add(word.as_ref());
        }
        terms
    }
}
