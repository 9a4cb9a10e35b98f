//! Splits text into words, and gives each a number.

use rustc_hash::FxHashMap;

/// A word, with the text that follows it so that its key is one load of a fixed size.
#[derive(Clone, Copy)]
pub struct Term<'a> {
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
    #[inline]
    pub fn text(self) -> &'a str {
        &self.onward[..self.length]
    }

    /// The bytes and the length of a word of under 16 bytes.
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

/// A bit for each of 64 bytes that passes `test`. The compiler makes vector instructions of this.
#[inline]
fn bits(bytes: &[u8; 64], test: impl Fn(u8) -> bool) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(bytes).for_each(|(flag, &byte)| *flag = u8::from(test(byte)));
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |all, eight| all << 8 | gather(eight))
}

/// Hands over each run of two or more letters, digits or underscores, in lower case.
#[inline]
pub fn each_word(text: &str, mut take: impl FnMut(Term)) {
    let mut lower = String::with_capacity(text.len() + 64);
    lower.push_str(text);
    lower.make_ascii_lowercase();
    lower.extend(std::iter::repeat_n(' ', 64 - text.len() % 64));
    // Finding the ends of words from bits spares a mispredicted branch for each.
    let (mut start, mut is_inside, mut unusual_until) = (0, false, 0);
    for (chunk, offset) in lower.as_bytes().as_chunks().0.iter().zip((0..).step_by(64)) {
        let inside =
            bits(chunk, |b| b.is_ascii_lowercase() | b.is_ascii_digit() | (b == b'_') | (b > 127));
        if !chunk.is_ascii() {
            unusual_until = offset + 64;
        }
        let mut edges = inside ^ (inside << 1 | u64::from(is_inside));
        while edges != 0 {
            let at = offset + edges.trailing_zeros() as usize;
            edges &= edges - 1;
            if !is_inside {
                start = at;
            } else if start < unusual_until && !lower[start..at].is_ascii() {
                let run = lower[start..at].to_lowercase();
                let words = run.split(|c: char| !c.is_alphanumeric() && c != '_');
                words
                    .filter(|word| word.chars().nth(1).is_some())
                    .for_each(|word| take(word.into()));
            } else if at - start > 1 {
                take(Term { onward: &lower[start..], length: at - start });
            }
            is_inside = !is_inside;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;
    use rand::seq::SliceRandom;

    use super::*;

    #[test]
    fn words_are_those_of_a_plain_split() {
        let mut rng = evls_core::seeded(7);
        let parts = ["a", "Zq", "é", "É", "’", " ", "_", "9", ", ", "\0", "Incomprehensible", "語"];
        for _ in 0..2000 {
            let text: String =
                (0..rng.gen_range(0..90)).map(|_| *parts.choose(&mut rng).unwrap()).collect();
            let (lower, mut terms, mut ids) = (text.to_lowercase(), Terms::default(), Vec::new());
            each_word(&text, |term| ids.push(terms.add(term)));
            let plain = lower.split(|c: char| !c.is_alphanumeric() && c != '_');
            let found = ids.iter().map(|&id| terms.words[id as usize].as_str());
            assert!(plain.filter(|word| word.chars().count() > 1).eq(found), "{text}");
        }
    }
}
