//! Places in a text, counted in the units of other languages.

/// What an offset counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Unit {
    /// Bytes of UTF-8, as Rust does.
    #[default]
    Bytes,
    /// Unicode characters, as Python does.
    Chars,
    /// Units of UTF-16, as JavaScript, Java and Swift's `NSString` do.
    Utf16,
}

/// Turns byte offsets in one text into offsets in another [`Unit`]. Each goes on from the one before,
/// so those of a whole text, taken in order, cost one pass over it.
///
/// ```
/// use evls::{Offsets, Unit};
///
/// let text = "😀 café time";
/// let word = evls::Grader::english().grade(text).remove(1);
/// assert_eq!(word.range, 11..15);
/// assert_eq!(Offsets::new(text, Unit::Chars).range(&word.range), 7..11);
/// assert_eq!(Offsets::new(text, Unit::Utf16).range(&word.range), 8..12);
/// ```
#[derive(Debug, Clone)]
pub struct Offsets<'t> {
    text: &'t str,
    unit: Unit,
    last_byte: usize,
    last_offset: usize,
}

impl<'t> Offsets<'t> {
    /// Starts at the beginning of `text`.
    pub fn new(text: &'t str, unit: Unit) -> Self {
        Self { text, unit, last_byte: 0, last_offset: 0 }
    }

    /// The offset of a byte. One inside a character counts as its start, and one past the end as the end.
    pub fn of(&mut self, byte: usize) -> usize {
        let byte = self.text.floor_char_boundary(byte);
        if byte >= self.last_byte {
            self.last_offset += self.length(&self.text[self.last_byte..byte]);
        } else {
            self.last_offset -= self.length(&self.text[byte..self.last_byte]);
        }
        self.last_byte = byte;
        self.last_offset
    }

    /// The offsets of a range of bytes.
    pub fn range(&mut self, bytes: &std::ops::Range<usize>) -> std::ops::Range<usize> {
        self.of(bytes.start)..self.of(bytes.end)
    }

    fn length(&self, part: &str) -> usize {
        match self.unit {
            Unit::Bytes => part.len(),
            Unit::Chars => part.chars().count(),
            Unit::Utf16 => part.chars().map(char::len_utf16).sum(),
        }
    }
}
