//! A form is a word as it is spelled in text, in lower case: `mice`, `saw`, `london`.

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::EntryId;
use crate::tagger::{Tag, Tags};

/// How often a spelling is a name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameUse {
    /// Hardly ever: `table`.
    #[default]
    Rare,
    /// Sometimes: `church`.
    Sometimes,
    /// More often than not: `bob`.
    Mostly,
    /// Nearly always: `london`.
    Always,
}

/// What a [`Vocabulary`](super::Vocabulary) is told about one spelling.
#[derive(Debug, Clone, Default)]
pub struct FormSource {
    /// The spelling, [normalized](crate::normalize).
    pub spelling: String,
    /// The entry that it stands for under each tag, the likeliest first. Names have none.
    pub readings: Vec<(Tag, EntryId)>,
    /// The share of its uses that have the first reading.
    pub dominance: f64,
    /// How often it is a name.
    pub name_use: NameUse,
    /// Its frequency in English, as log10 of uses in a billion words.
    pub zipf: f64,
    /// Its highest frequency in another language, on the same scale.
    pub foreign_zipf: f64,
}

/// The stored form.
#[derive(Debug, Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Form {
    tags: U32,
    /// Its readings follow one another from here, in the order of their tags.
    first_reading: U32,
    /// One more than the likeliest tag.
    usual: u8,
    traits: u8,
    zipf: u8,
    foreign_zipf: u8,
}

const NAME_USE: u8 = 0b11;
const DOMINANCE: u8 = 0b1100;
const CAPITAL_ENTRY: u8 = 0b1_0000;

impl Form {
    pub const UNKNOWN: Self = Self {
        tags: U32::ZERO,
        first_reading: U32::ZERO,
        usual: 0,
        traits: 0,
        zipf: 0,
        foreign_zipf: 0,
    };

    pub(super) fn new(source: &FormSource, first_reading: usize, capital_entry: bool) -> Self {
        let dominance = [0.7, 0.9, 0.98].iter().filter(|&&step| source.dominance >= step).count();
        let capital = if capital_entry { CAPITAL_ENTRY } else { 0 };
        Self {
            tags: Tags::of(source.readings.iter().map(|&(tag, _)| tag)).0.into(),
            first_reading: (first_reading as u32).into(),
            usual: source.readings.first().map_or(0, |&(tag, _)| tag as u8 + 1),
            traits: source.name_use as u8 | (dominance as u8) << 2 | capital,
            zipf: (source.zipf * 10.0).round() as u8,
            foreign_zipf: (source.foreign_zipf * 2.0).round() as u8,
        }
    }

    #[inline]
    pub fn tags(&self) -> Tags {
        Tags(self.tags.get())
    }

    /// Whether it is a form of an English word.
    #[inline]
    pub fn is_word(&self) -> bool {
        self.tags != U32::ZERO
    }

    /// Whether it is a word, a name or a foreign word.
    #[inline]
    pub fn is_known(&self) -> bool {
        self.is_word() || self.zipf > 0 || self.foreign_zipf > 0
    }

    #[inline]
    pub fn usual(&self) -> Option<Tag> {
        Tag::ALL.get(usize::from(self.usual).wrapping_sub(1)).copied()
    }

    /// The likeliest tag, and how likely it is, as one small number.
    #[inline]
    pub fn habit(&self) -> u64 {
        u64::from(self.usual) << 4 | u64::from(self.traits & DOMINANCE)
    }

    #[inline]
    pub fn name_use(&self) -> NameUse {
        [NameUse::Rare, NameUse::Sometimes, NameUse::Mostly, NameUse::Always]
            [usize::from(self.traits & NAME_USE)]
    }

    /// Whether it is a word that is written with a capital, as `Monday` is.
    #[inline]
    pub fn has_capital_entry(&self) -> bool {
        self.traits & CAPITAL_ENTRY != 0
    }

    pub fn zipf(&self) -> f64 {
        f64::from(self.zipf) / 10.0
    }

    pub fn foreign_zipf(&self) -> f64 {
        f64::from(self.foreign_zipf) / 2.0
    }

    /// Where the reading for `tag` is stored.
    #[inline]
    pub(super) fn reading(&self, tag: Tag) -> Option<usize> {
        let before = (self.tags.get() & ((1 << tag as u32) - 1)).count_ones();
        self.tags().has(tag).then(|| self.first_reading.get() as usize + before as usize)
    }
}
