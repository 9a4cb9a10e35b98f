//! A form is a word as it is spelled in text, in lower case: `mice`, `saw`, `london`.

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::EntryId;
use crate::tag::{Tag, Tags};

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

/// What is stored about one spelling: a [`FormSource`], packed into twelve bytes.
#[derive(Debug, Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct Form {
    tags: U32,
    /// Its readings follow one another from here, in the order of their tags.
    first_reading: U32,
    /// One more than the number of the likeliest tag, or zero if it has none.
    usual: u8,
    /// The bits of [`NAME_USE`], [`DOMINANCE`] and [`CAPITAL_ENTRY`].
    traits: u8,
    zipf: u8,
    foreign_zipf: u8,
}

const NAME_USE: u8 = 0b11;
const DOMINANCE: u8 = 0b1100;
const CAPITAL_ENTRY: u8 = 0b1_0000;

/// A dominance is stored as how many of these it reaches.
const DOMINANCE_STEPS: [f64; 3] = [0.7, 0.9, 0.98];
const STEPS_PER_ZIPF: f64 = 10.0;
const STEPS_PER_FOREIGN_ZIPF: f64 = 2.0;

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
        let dominance = DOMINANCE_STEPS.iter().filter(|&&step| source.dominance >= step).count();
        let capital = if capital_entry { CAPITAL_ENTRY } else { 0 };
        Self {
            tags: Tags::of(source.readings.iter().map(|&(tag, _)| tag)).0.into(),
            first_reading: (first_reading as u32).into(),
            usual: source.readings.first().map_or(0, |&(tag, _)| tag as u8 + 1),
            traits: source.name_use as u8 | (dominance as u8) << 2 | capital,
            zipf: (source.zipf * STEPS_PER_ZIPF).round() as u8,
            foreign_zipf: (source.foreign_zipf * STEPS_PER_FOREIGN_ZIPF).round() as u8,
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

    /// The likeliest tag.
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
        match self.traits & NAME_USE {
            0 => NameUse::Rare,
            1 => NameUse::Sometimes,
            2 => NameUse::Mostly,
            _ => NameUse::Always,
        }
    }

    /// Whether it is a word that is written with a capital, as `Monday` is.
    #[inline]
    pub fn has_capital_entry(&self) -> bool {
        self.traits & CAPITAL_ENTRY != 0
    }

    /// Its Zipf frequency: log10 of its uses in a billion words.
    pub fn zipf(&self) -> f64 {
        f64::from(self.zipf) / STEPS_PER_ZIPF
    }

    pub fn foreign_zipf(&self) -> f64 {
        f64::from(self.foreign_zipf) / STEPS_PER_FOREIGN_ZIPF
    }

    /// Where the reading for `tag` is stored.
    #[inline]
    pub(super) fn reading(&self, tag: Tag) -> Option<usize> {
        if !self.tags().has(tag) {
            return None;
        }
        let earlier_tags = self.tags.get() & ((1 << tag as u32) - 1);
        Some(self.first_reading.get() as usize + earlier_tags.count_ones() as usize)
    }
}
