use evls_core::Result;
use evls_core::persist::{Reader, Writer};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::EntryId;
use crate::table::{Table, require_size};

/// The percentage of adult learners who know an entry well enough to use it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rating {
    /// The model-labelled rating, if the entry has one.
    pub labelled: Option<f64>,
    /// The rating that its corpus statistics predict.
    pub estimated: f64,
}

impl Rating {
    /// The labelled rating, or else the estimate.
    pub fn percent(&self) -> f64 {
        self.labelled.unwrap_or(self.estimated)
    }
}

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
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Row {
    text_end: U32,
    labelled: u8,
    estimated: u8,
}

const STEPS_PER_PERCENT: f64 = 2.0;
const UNLABELLED: u8 = u8::MAX;
const BETWEEN_FIELDS: char = '\x1e';
const BETWEEN_ITEMS: char = '\x1f';

/// The rating and the meaning of each entry.
#[derive(Clone)]
pub struct Glossary {
    rows: Table<Row>,
    text: Table<u8>,
}

impl Glossary {
    /// Takes one item for each entry, in the order of their ids.
    pub fn new<'a>(entries: impl IntoIterator<Item = (Rating, Meaning<'a>)>) -> Self {
        let steps = |percent: f64| (percent.clamp(0.0, 100.0) * STEPS_PER_PERCENT).round() as u8;
        let (mut rows, mut text) = (Vec::new(), String::new());
        for (rating, Meaning { glosses, example, synonyms, phonemes }) in entries {
            let fields = [&glosses[..], example.as_slice(), &synonyms[..], &phonemes[..]];
            let line = fields
                .map(|items| items.join(&BETWEEN_ITEMS.to_string()))
                .join(&BETWEEN_FIELDS.to_string());
            text += line.trim_end_matches(BETWEEN_FIELDS);
            rows.push(Row {
                text_end: (text.len() as u32).into(),
                labelled: rating.labelled.map_or(UNLABELLED, steps),
                estimated: steps(rating.estimated),
            });
        }
        Self { rows: Table::new(&rows), text: Table::new(text.as_bytes()) }
    }

    pub(crate) fn rating(&self, id: EntryId) -> Rating {
        let percent = |steps| f64::from(steps) / STEPS_PER_PERCENT;
        self.rows.get(id.index()).map_or_else(Rating::default, |row| Rating {
            labelled: (row.labelled != UNLABELLED).then(|| percent(row.labelled)),
            estimated: percent(row.estimated),
        })
    }

    fn line(&self, id: EntryId) -> &str {
        let end = |at: usize| self.rows.get(at).map_or(0, |row| row.text_end.get() as usize);
        let bytes = self.text.rows().get(end(id.index().wrapping_sub(1))..end(id.index()));
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or("")
    }

    pub(crate) fn glosses(&self, id: EntryId) -> impl Iterator<Item = &str> {
        self.line(id).split(BETWEEN_FIELDS).next().unwrap_or("").split_terminator(BETWEEN_ITEMS)
    }

    pub(crate) fn meaning(&self, id: EntryId) -> Meaning<'_> {
        let mut fields = self.line(id).split(BETWEEN_FIELDS);
        let mut items = || fields.next().unwrap_or("").split_terminator(BETWEEN_ITEMS);
        Meaning {
            glosses: items().collect(),
            example: items().next(),
            synonyms: items().collect(),
            phonemes: items().collect(),
        }
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        self.rows.write(out)?;
        self.text.write(out)
    }

    /// Reads the glossary of so many `entries`. A language may have none at all.
    pub(crate) fn read(input: &mut Reader, entries: usize) -> Result<Self> {
        let rows: Table<Row> = Table::read(input)?;
        let text = Table::read(input)?;
        let end = rows.rows().last().map_or(0, |row| row.text_end.get() as usize);
        require_size("the table of ratings", rows.len() == entries || rows.len() == 0)?;
        require_size("the text of the glosses", text.len() == end)?;
        Ok(Self { rows, text })
    }
}
