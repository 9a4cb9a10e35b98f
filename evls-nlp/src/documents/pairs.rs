//! Exact counts of unordered pairs of words, in about two bytes a pair.

use evls_core::Result;
use evls_core::persist::{Blob, Reader, Writer};

/// The bits of a [`key`] that hold the higher of the two words' numbers.
const WORD_BITS: u32 = 31;

/// Pairs in the rising order of their keys. Each is stored as the step from the key before, and
/// then its count. Most counts are 1 and are left out; the lowest bit of the step says if one follows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Pairs(Blob);

/// The numbers of two words, the lower first, and how often the two were seen together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pair {
    pub low: u32,
    pub high: u32,
    pub count: u64,
}

/// One number for two words, whichever comes first.
#[inline]
pub(super) fn key(a: u32, b: u32) -> u64 {
    (u64::from(a.min(b)) << WORD_BITS) | u64::from(a.max(b))
}

/// Writes seven bits a byte, the lowest first. The top bit of a byte says that more follow.
#[inline]
fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number > 127 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Reads what [`push_number`] wrote.
#[inline]
fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 127) << shift;
        if byte < 128 {
            break;
        }
    }
    Some(number)
}

impl Pairs {
    /// Packs `(key, count)` items, whose keys must rise.
    pub(super) fn pack(sorted: impl Iterator<Item = (u64, u64)>) -> Self {
        let mut bytes = Vec::new();
        let mut last = 0;
        for (key, count) in sorted {
            let step = key.wrapping_sub(last);
            let has_count = count != 1;
            push_number(&mut bytes, (step << 1) | u64::from(has_count));
            if has_count {
                push_number(&mut bytes, count);
            }
            last = key;
        }
        bytes.shrink_to_fit();
        Self(bytes.into())
    }

    #[inline]
    fn unpack(&self) -> impl Iterator<Item = (u64, u64)> {
        let mut bytes = &self.0[..];
        let mut key = 0u64;
        std::iter::from_fn(move || {
            let step = take_number(&mut bytes)?;
            key = key.wrapping_add(step >> 1);
            let count = if step & 1 == 0 { 1 } else { take_number(&mut bytes)? };
            Some((key, count))
        })
    }

    pub(super) fn size_in_bytes(&self) -> usize {
        self.0.len()
    }

    /// The pairs of the first `words` words.
    #[inline]
    pub fn among(&self, words: usize) -> impl Iterator<Item = Pair> {
        let pair = |(key, count)| Pair {
            low: (key >> WORD_BITS) as u32,
            high: (key % (1 << WORD_BITS)) as u32,
            count,
        };
        let rows = self.unpack().map(pair).take_while(move |pair| (pair.low as usize) < words);
        rows.filter(move |pair| (pair.high as usize) < words)
    }

    /// How many pairs each word is in.
    pub fn totals(&self, words: usize) -> Vec<f64> {
        let mut totals = vec![0.0; words];
        for Pair { low, high, count } in self.among(words) {
            totals[low as usize] += count as f64;
            totals[high as usize] += count as f64;
        }
        totals
    }

    /// The pairs of both, with the counts of the shared ones added up.
    pub(super) fn plus(&self, other: &Self) -> Self {
        if self.0.is_empty() {
            return other.clone();
        }
        if other.0.is_empty() {
            return self.clone();
        }
        let mut ours = self.unpack().peekable();
        let mut theirs = other.unpack().peekable();
        Self::pack(std::iter::from_fn(|| {
            let lowest = match (ours.peek(), theirs.peek()) {
                (Some(&(a, _)), Some(&(b, _))) => a.min(b),
                (Some(&(key, _)), None) | (None, Some(&(key, _))) => key,
                (None, None) => return None,
            };
            let is_lowest = |&(key, _): &(u64, u64)| key == lowest;
            let our_count = ours.next_if(is_lowest).map_or(0, |(_, count)| count);
            let their_count = theirs.next_if(is_lowest).map_or(0, |(_, count)| count);
            Some((lowest, our_count.saturating_add(their_count)))
        }))
    }

    /// Adds up many, on all threads.
    pub fn sum(parts: &[Self]) -> Self {
        match parts {
            [] => Self::default(),
            [only] => only.clone(),
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                let (left, right) = rayon::join(|| Self::sum(left), || Self::sum(right));
                left.plus(&right)
            }
        }
    }

    pub fn write(&self, out: &mut Writer) -> Result<()> {
        out.blob(&self.0)
    }

    pub fn read(input: &mut Reader) -> Result<Self> {
        input.blob().map(Self)
    }
}

/// The pointwise mutual information of a pair, in nats, from [`Pairs::totals`] and their sum.
/// It is the log of how much more often the two words meet than they would by chance.
pub fn pmi(count: u64, (first_total, second_total): (f64, f64), all: f64) -> f64 {
    (count as f64 * all / (first_total * second_total)).ln()
}
