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
}

impl Variants {
    /// Takes each other spelling with the main one, whose lemma the keys have.
    pub fn new(pairs: impl IntoIterator<Item = (EntryId, EntryId)>) -> Self {
        let mut to_main: Vec<_> =
            pairs.into_iter().map(|(other, main)| (other.0, main.0)).collect();
        to_main.sort_unstable();
        Self { to_main: to_main.into() }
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
        let mut all = vec![main];
        for &(other, its_main) in self.to_main.iter() {
            if EntryId(its_main) == main {
                all.push(EntryId(other));
            }
        }
        all
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&self.to_main)
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self> {
        Ok(Self { to_main: input.value()? })
    }
}
