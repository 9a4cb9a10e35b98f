//! Shared bytes that are read without being copied.

use std::ops::Deref;

use bytes::Bytes;

/// Bytes that are cheap to clone, and are read where they lie: a model file, or a table in one.
///
/// ```
/// use evls_core::persist::Blob;
///
/// let blob = Blob::from(vec![1, 2, 3]);
/// assert_eq!(blob.clone()[1..], [2, 3]);
/// ```
#[derive(Debug, Clone, Default)]
pub struct Blob {
    bytes: Bytes,
    /// The same bytes, if they are part of the program.
    lasting: Option<&'static [u8]>,
}

impl Blob {
    /// The bytes for as long as the program runs, if they are part of it.
    pub fn as_static(&self) -> Option<&'static [u8]> {
        self.lasting
    }

    /// Takes off the first `length` bytes, unless there are fewer.
    pub(super) fn split_off_first(&mut self, length: usize) -> Option<Self> {
        if length > self.len() {
            return None;
        }
        let first = Self {
            bytes: self.bytes.split_to(length),
            lasting: self.lasting.map(|all| &all[..length]),
        };
        self.lasting = self.lasting.map(|all| &all[length..]);
        Some(first)
    }
}

impl Deref for Blob {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for Blob {}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes: bytes.into(), lasting: None }
    }
}

impl From<&'static [u8]> for Blob {
    fn from(bytes: &'static [u8]) -> Self {
        Self { bytes: Bytes::from_static(bytes), lasting: Some(bytes) }
    }
}

impl FromIterator<u8> for Blob {
    fn from_iter<I: IntoIterator<Item = u8>>(bytes: I) -> Self {
        Vec::from_iter(bytes).into()
    }
}
