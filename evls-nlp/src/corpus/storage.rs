//! Corpora in files.

use std::path::Path;

use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{Persist, Result};

use super::{Category, Corpus, Record};
use crate::documents::pairs::Pairs;
use crate::documents::terms::Terms;

impl Corpus {
    /// Reads a corpus file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Reader::load(path.as_ref(), "corpus", Reader::part)
    }

    /// The bytes of a corpus file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut out = Writer::default();
        out.part(self)?;
        out.finish()
    }

    /// Writes a corpus file, or leaves what was at `path` as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        evls_core::persist::write_atomically(path.as_ref(), &self.to_bytes()?)
    }
}

impl Persist for Corpus {
    const NAME: &'static str = "corpus";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&self.window)?;
        out.value(&self.categories)?;
        out.value(self.lemmas())?;
        out.value(&self.records)?;
        for pairs in &self.pairs {
            pairs.write(out)?;
        }
        out.part(&self.vectors)?;
        out.value(&self.fingerprints)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let window: usize = input.value()?;
        let categories: Vec<Category> = input.value()?;
        let lemmas: Vec<String> = input.value()?;
        let records: Vec<Record> = input.value()?;
        let terms: Terms = lemmas.iter().collect();
        let mut used = records.iter().flat_map(|record| &record.usage);
        require_consistent::<Self>(
            terms.len() == records.len()
                && used.all(|&(category, _)| usize::from(category) < categories.len()),
        )?;
        let pairs = categories.iter().map(|_| Pairs::read(input)).collect::<Result<_>>()?;
        let vectors = input.part()?;
        let fingerprints = if version >= 2 { input.value()? } else { Vec::new() };
        Ok(Self { window, categories, terms, records, pairs, vectors, fingerprints })
    }
}
