//! What each entry means.

use std::collections::BTreeMap;
use std::sync::Arc;

use evls_core::Result;
use evls_core::persist::{Reader, Writer};
use zerocopy::little_endian::U32;

use super::{EntryId, SenseKey};
use crate::table::{Table, require_size};

/// What an entry means. Rare words have no gloss.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Meaning<'a> {
    /// Short model-written glosses in simple English, the commonest meaning first.
    pub glosses: Vec<&'a str>,
    /// A model-written sentence that uses the first meaning.
    pub example: Option<&'a str>,
    /// Lemmas of the same part of speech that share a main meaning in WordNet.
    pub synonyms: Vec<&'a str>,
    /// Its American pronunciation in ARPAbet, from CMUdict. A vowel ends in the digit of its stress.
    pub phonemes: Vec<&'a str>,
    /// The last part of its [`SenseKey`].
    pub label: Option<&'a str>,
}

const BETWEEN_FIELDS: char = '\x1e';
const BETWEEN_ITEMS: char = '\x1f';

/// The fields of an entry's line, in the order in which they are stored.
#[derive(Clone, Copy)]
enum Field {
    Glosses,
    Example,
    Synonyms,
    Phonemes,
    Label,
}

/// The meaning of each entry, and the successor of each retired sense key.
#[derive(Clone)]
pub struct Glossary {
    /// Where each entry's line ends in `text`.
    ends: Table<U32>,
    text: Table<u8>,
    successors: Arc<BTreeMap<SenseKey, SenseKey>>,
}

impl Glossary {
    /// Takes one meaning for each entry, in the order of their ids.
    pub fn new<'a>(meanings: impl IntoIterator<Item = Meaning<'a>>) -> Self {
        let mut ends = Vec::new();
        let mut text = String::new();
        for Meaning { glosses, example, synonyms, phonemes, label } in meanings {
            let fields = [&glosses[..], example.as_slice(), &synonyms, &phonemes, label.as_slice()];
            let line = fields
                .map(|items| items.join(&BETWEEN_ITEMS.to_string()))
                .join(&BETWEEN_FIELDS.to_string());
            text += line.trim_end_matches(BETWEEN_FIELDS);
            ends.push(U32::new(text.len() as u32));
        }
        Self::of_tables(Table::new(&ends), Table::new(text.as_bytes()))
    }

    pub(crate) fn of_tables(ends: Table<U32>, text: Table<u8>) -> Self {
        Self { ends, text, successors: Arc::default() }
    }

    /// Sets the keys that are no longer used, each with the one that has taken its place.
    pub fn with_retired_keys(
        self,
        successors: impl IntoIterator<Item = (SenseKey, SenseKey)>,
    ) -> Self {
        Self { successors: Arc::new(successors.into_iter().collect()), ..self }
    }

    pub(crate) fn successor(&self, retired: &SenseKey) -> Option<&SenseKey> {
        self.successors.get(retired)
    }

    /// The items in one field of an entry's line.
    fn field(&self, id: EntryId, field: Field) -> impl Iterator<Item = &str> {
        let end = |at: usize| self.ends.get(at).map_or(0, |end| end.get() as usize);
        let start = if id.index() == 0 { 0 } else { end(id.index() - 1) };
        let bytes = self.text.rows().get(start..end(id.index()));
        let line = bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or("");
        line.split(BETWEEN_FIELDS).nth(field as usize).unwrap_or("").split_terminator(BETWEEN_ITEMS)
    }

    pub(crate) fn glosses(&self, id: EntryId) -> impl Iterator<Item = &str> {
        self.field(id, Field::Glosses)
    }

    pub(crate) fn label(&self, id: EntryId) -> Option<&str> {
        self.field(id, Field::Label).next()
    }

    pub(crate) fn meaning(&self, id: EntryId) -> Meaning<'_> {
        Meaning {
            glosses: self.glosses(id).collect(),
            example: self.field(id, Field::Example).next(),
            synonyms: self.field(id, Field::Synonyms).collect(),
            phonemes: self.field(id, Field::Phonemes).collect(),
            label: self.label(id),
        }
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        self.ends.write(out)?;
        self.text.write(out)?;
        out.value(&self.successors)
    }

    pub(crate) fn read(input: &mut Reader, entries: usize) -> Result<Self> {
        let ends = Table::read(input)?;
        let text = Table::read(input)?;
        Self { ends, text, successors: input.value()? }.checked(entries)
    }

    /// The glossary, if it fits so many `entries`. A language may have no meanings at all.
    pub(crate) fn checked(self, entries: usize) -> Result<Self> {
        let end = self.ends.rows().last().map_or(0, |end| end.get() as usize);
        require_size("the table of meanings", self.ends.len() == entries || self.ends.len() == 0)?;
        require_size("the text of the meanings", self.text.len() == end)?;
        Ok(self)
    }
}
