//! Languages in model files, and the packs that can be left out of one.

use evls_core::persist::{Reader, Writer};
use evls_core::{Error, Persist, Result};
use zerocopy::little_endian::U32;

use super::Language;
use crate::lexicon::{CorpusCounts, Glossary, RatingTable, Statistics, Variants, Vocabulary};
use crate::phrases::Phrases;
use crate::table::Table;
use crate::tagger::Tagger;

/// A part of a language that grading does without, and that can be stored in a file of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pack {
    /// Glosses, examples, synonyms, pronunciations and the labels of senses.
    Meanings,
    /// Word pairs and usage series, for pipelines that read sentences or signals.
    Training,
}

const PACK_VERSION: u32 = 1;

impl Pack {
    const ALL: [Self; 2] = [Self::Meanings, Self::Training];

    /// Its name in a file, which is also that of its cargo feature in the `evls` crate.
    pub fn name(self) -> &'static str {
        match self {
            Self::Meanings => "meanings",
            Self::Training => "training",
        }
    }
}

impl Language {
    /// Whether it has this pack.
    pub fn has_pack(&self, pack: Pack) -> bool {
        match pack {
            Pack::Meanings => self.glossary.is_some(),
            Pack::Training => self.counts.is_some(),
        }
    }

    /// An error from `stage` unless it has this pack.
    pub fn require_pack(&self, pack: Pack, stage: &str) -> Result<()> {
        if self.has_pack(pack) {
            return Ok(());
        }
        let name = pack.name();
        let problem =
            format!("it needs the `{name}` pack; turn on that feature of `evls`, or load the pack");
        Err(Error::settings(stage, problem))
    }

    /// Only what grading needs.
    pub fn without_packs(&self) -> Self {
        Self { glossary: None, counts: None, ..self.clone() }
    }

    /// The file of one of its packs.
    pub fn pack_file(&self, pack: Pack) -> Result<Vec<u8>> {
        self.require_pack(pack, "language")?;
        let mut out = Writer::default();
        out.value(&(pack.name(), PACK_VERSION))?;
        out.value(&self.vocabulary.fingerprint())?;
        self.write_pack(pack, &mut out)?;
        out.finish()
    }

    /// Adds a pack from its file, which must have been made for the same entries.
    pub fn with_pack(mut self, mut file: Reader) -> Result<Self> {
        let name = file.next_name()?;
        let Some(pack) = Pack::ALL.into_iter().find(|pack| pack.name() == name) else {
            return Err(Error::data(
                "pack",
                format!("the file holds `{name}`; give meanings.evls or training.evls"),
            ));
        };
        file.header(pack.name(), PACK_VERSION)?;
        let fingerprint: u64 = file.value()?;
        if !file.is_embedded() && fingerprint != self.vocabulary.fingerprint() {
            return Err(Error::data(
                "pack",
                "it was made for another lexicon; use the packs of one release",
            ));
        }
        self.read_pack(pack, &mut file)?;
        Ok(self)
    }

    /// Takes the meanings and the sense keys of `other`, if that has the very same entries.
    pub fn with_meanings_of(self, other: &Self) -> Self {
        if other.glossary.is_none()
            || self.vocabulary.fingerprint() != other.vocabulary.fingerprint()
        {
            return self;
        }
        Self { glossary: other.glossary.clone(), variants: other.variants.clone(), ..self }
    }

    fn write_pack(&self, pack: Pack, out: &mut Writer) -> Result<()> {
        match (pack, &self.glossary, &self.counts) {
            (Pack::Meanings, Some(glossary), _) => glossary.write(out),
            (Pack::Training, _, Some(counts)) => counts.write(out),
            _ => Ok(()),
        }
    }

    fn read_pack(&mut self, pack: Pack, input: &mut Reader) -> Result<()> {
        let entries = self.entries().len();
        match pack {
            Pack::Meanings => self.glossary = Some(Glossary::read(input, entries)?),
            Pack::Training => self.counts = Some(CorpusCounts::read(input, entries)?),
        }
        Ok(())
    }

    /// Version 1 had no packs: the counts lay among the statistics, and the ratings beside the glosses.
    fn read_rest_of_version_1(&mut self, input: &mut Reader) -> Result<()> {
        let entries = self.entries().len();
        let scales = input.value()?;
        let cells = Table::read(input)?;
        let pairs = Table::read(input)?;
        let letters = Table::read(input)?;
        let usage = Table::read(input)?;
        self.statistics = Statistics::of_bytes(scales, cells, letters).checked(entries)?;
        self.counts = Some(CorpusCounts { pairs, usage }.checked(entries)?);

        // Each row has where the entry's text ends, in four bytes, and then its two ratings.
        let rows: Table<[u8; 6]> = Table::read(input)?;
        let ends = rows.map(|&[a, b, c, d, ..]| U32::from_bytes([a, b, c, d]));
        self.ratings = RatingTable(rows.map(|&[.., labelled, estimated]| [labelled, estimated]));
        self.glossary = Some(Glossary::of_tables(ends, Table::read(input)?).checked(entries)?);
        Ok(())
    }
}

impl Persist for Language {
    const NAME: &'static str = "language";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        self.vocabulary.write(out)?;
        self.tagger.write(out)?;
        self.phrases.write(out)?;
        self.statistics.write(out)?;
        self.ratings.write(out)?;
        self.variants.write(out)?;
        for pack in Pack::ALL {
            out.value(&self.has_pack(pack))?;
            self.write_pack(pack, out)?;
        }
        Ok(())
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let vocabulary = Vocabulary::read(input, version)?;
        if !input.is_embedded() {
            vocabulary.check_readings()?;
        }
        let tagger = Tagger::read(input, version)?;
        let phrases = Phrases::read(input, version)?;
        let mut language = Self::new(vocabulary, tagger, phrases).without_packs();
        if version < 2 {
            language.read_rest_of_version_1(input)?;
            return Ok(language);
        }
        let entries = language.entries().len();
        language.statistics = Statistics::read(input, entries)?;
        language.ratings = RatingTable::read(input, entries)?;
        language.variants = Variants::read(input)?;
        for pack in Pack::ALL {
            let is_stored: bool = input.value()?;
            if is_stored {
                language.read_pack(pack, input)?;
            }
        }
        Ok(language)
    }
}
