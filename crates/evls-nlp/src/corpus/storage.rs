//! Corpora in files.

use std::path::Path;

use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{Error, Persist, Result};

use super::{Category, Corpus, Record};
use crate::documents::pairs::Pairs;
use crate::documents::terms::Terms;

impl Corpus {
    /// Reads a corpus file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Reader::open(path).and_then(|mut file| file.part()).map_err(|error| match error {
            Error::Corrupt(cause) => {
                let problem =
                    format!("not a usable evls corpus: {cause}; copy it again, or build a new one");
                Error::data(path.display().to_string(), problem)
            }
            other => other,
        })
    }

    /// The bytes of a corpus file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut out = Writer::default();
        out.part(self)?;
        out.finish()
    }

    /// Writes a corpus file, or leaves what was at `path` as it was.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        evls_core::persist::write_atomically(path.as_ref(), &self.to_bytes()?)
    }
}

impl Persist for Corpus {
    const NAME: &'static str = "corpus";

    fn save(&self, out: &mut Writer) -> Result<()> {
        out.value(&(self.window, &self.categories, self.lemmas(), &self.records))?;
        self.pairs.iter().try_for_each(|pairs| pairs.save(out))?;
        out.part(&self.vectors)
    }

    fn load(input: &mut Reader, _: u32) -> Result<Self> {
        let (window, categories, lemmas, records): (
            usize,
            Vec<Category>,
            Vec<String>,
            Vec<Record>,
        ) = input.value()?;
        let terms: Terms = lemmas.iter().collect();
        let mut used = records.iter().flat_map(|record| &record.usage);
        require_consistent::<Self>(
            terms.len() == records.len()
                && used.all(|usage| usize::from(usage.0) < categories.len()),
        )?;
        let pairs = categories.iter().map(|_| Pairs::load(input)).collect::<Result<_>>()?;
        Ok(Self { window, categories, terms, records, pairs, vectors: input.part()? })
    }
}
