//! Entries that are two spellings of one word.

use std::sync::Arc;

use evls_core::Result;
use evls_core::persist::{Reader, Writer};

use super::EntryId;

/// Which entries are other spellings, as `colour` is of `color`. They share their sense keys.
#[derive(Clone, Default)]
pub struct Variants {
    /// Each other spelling with its main one, in the order of the first.
    to_main: Arc<[(u32, u32)]>,
    /// The same pairs turned round, in the order of the main spelling.
    from_main: Arc<[(u32, u32)]>,
}

impl Variants {
    /// Takes each other spelling with the main one, whose lemma the keys have.
    pub fn new(pairs: impl IntoIterator<Item = (EntryId, EntryId)>) -> Self {
        Self::from_numbers(pairs.into_iter().map(|(other, main)| (other.0, main.0)).collect())
    }

    fn from_numbers(mut to_main: Vec<(u32, u32)>) -> Self {
        let mut from_main: Vec<_> = to_main.iter().map(|&(other, main)| (main, other)).collect();
        to_main.sort_unstable();
        from_main.sort_unstable();
        Self { to_main: to_main.into(), from_main: from_main.into() }
    }

    /// The main spelling of an entry, which is mostly itself.
    pub(crate) fn main(&self, id: EntryId) -> EntryId {
        match self.to_main.binary_search_by_key(&id.0, |&(other, _)| other) {
            Ok(at) => {
                let (_, main) = self.to_main[at];
                EntryId(main)
            }
            Err(_) => id,
        }
    }

    /// Every spelling of an entry, the main one first.
    pub(crate) fn all(&self, id: EntryId) -> Vec<EntryId> {
        let main = self.main(id);
        let start = self.from_main.partition_point(|&(its_main, _)| its_main < main.0);
        let others =
            self.from_main[start..].iter().take_while(|&&(its_main, _)| its_main == main.0);
        [main].into_iter().chain(others.map(|&(_, other)| EntryId(other))).collect()
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&self.to_main)
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self> {
        Ok(Self::from_numbers(input.value()?))
    }
}
