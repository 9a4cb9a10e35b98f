//! Splits text into words, as scikit-learn does.

use super::terms::Term;

/// Text is scanned this many bytes at a time, one for each bit of a `u64`.
const CHUNK: usize = 64;

/// Packs eight bytes that are each 0 or 1 into eight bits. The product moves them to its top byte.
#[inline]
fn pack_flags(eight: [u8; 8]) -> u64 {
    u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// A bit for each byte that may be part of a word, as any that is not ASCII may. It has no
/// branches, so the compiler makes vector instructions of it.
#[inline]
fn word_bits(bytes: &[u8; CHUNK]) -> u64 {
    let mut flags = [0; CHUNK];
    for (flag, &b) in flags.iter_mut().zip(bytes) {
        *flag = u8::from(b.is_ascii_lowercase() | b.is_ascii_digit() | (b == b'_') | (b > 127));
    }
    let (eights, _) = flags.as_chunks();
    eights.iter().rev().fold(0, |all, &eight| (all << 8) | pack_flags(eight))
}

/// The slow way, for a run that is not all ASCII and so may hold capitals or punctuation.
fn each_unicode_word(run: &str, mut take: impl FnMut(Term)) {
    for word in run.to_lowercase().split(|c: char| !c.is_alphanumeric() && c != '_') {
        let has_two_letters = word.chars().nth(1).is_some();
        if has_two_letters {
            take(word.into());
        }
    }
}

/// Hands over each run of two or more letters, digits or underscores, in lower case.
#[inline]
pub fn each_word(text: &str, mut take: impl FnMut(Term)) {
    let mut lower = String::with_capacity(text.len() + CHUNK);
    lower.push_str(text);
    lower.make_ascii_lowercase();
    // Spaces fill the last chunk, and end the last word.
    lower.extend(std::iter::repeat_n(' ', CHUNK - text.len() % CHUNK));
    let mut start = 0;
    let mut is_inside = false;
    // The end of the latest chunk that was not all ASCII.
    let mut unicode_until = 0;
    let (chunks, _) = lower.as_bytes().as_chunks();
    for (chunk, offset) in chunks.iter().zip((0..).step_by(CHUNK)) {
        let inside = word_bits(chunk);
        if !chunk.is_ascii() {
            unicode_until = offset + CHUNK;
        }
        // A bit for each byte at which a word starts or ends. Finding the ends from bits spares a
        // mispredicted branch for each word.
        let mut edges = inside ^ ((inside << 1) | u64::from(is_inside));
        while edges != 0 {
            let at = offset + edges.trailing_zeros() as usize;
            edges &= edges - 1; // Clears the lowest bit.
            if !is_inside {
                start = at;
            } else if start < unicode_until && !lower[start..at].is_ascii() {
                each_unicode_word(&lower[start..at], &mut take);
            } else if at - start > 1 {
                take(Term::at_start_of(&lower[start..], at - start));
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
    use crate::documents::terms::Terms;

    #[test]
    fn words_are_those_of_a_plain_split() {
        let mut rng = evls_core::seeded(7);
        let parts = ["a", "Zq", "é", "É", "’", " ", "_", "9", ", ", "\0", "Incomprehensible", "語"];
        for _ in 0..2000 {
            let text: String =
                (0..rng.gen_range(0..90)).map(|_| *parts.choose(&mut rng).unwrap()).collect();
            let mut terms = Terms::default();
            let mut ids = Vec::new();
            each_word(&text, |term| ids.push(terms.add(term)));
            let lower = text.to_lowercase();
            let plain = lower.split(|c: char| !c.is_alphanumeric() && c != '_');
            let found = ids.iter().map(|&id| terms.words[id as usize].as_str());
            assert!(plain.filter(|word| word.chars().count() > 1).eq(found), "{text}");
        }
    }
}
