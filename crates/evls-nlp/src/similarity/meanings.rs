use evls_core::persist::{Reader, Writer};
use evls_core::{Persist, Result};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::table::{KeyedTable, Table, key};

/// The constants of Li and others (2006), for the length of a path and for its depth.
const ALPHA: f64 = 0.2;
const BETA: f64 = 0.45;
/// The length of a stored vector. Coarse steps keep the crate small.
const LENGTH: f32 = 48.0;
const DEEPEST: usize = 20;

/// WordNet's links without its text, and a vector for each word, read in place.
#[derive(Clone)]
pub struct Meanings {
    words: KeyedTable<Row>,
    /// For each word its synsets, then the keys of its opposites, then those of its family.
    links: Table<U32>,
    parents: Table<U32>,
    vectors: Table<[i8; Self::DIMENSIONS]>,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Row {
    vector: U32,
    first_link: U32,
    links: [u8; 3],
}

/// What [`Meanings::new`] is told of one word.
#[derive(Debug, Clone, Default)]
pub struct MeaningSource {
    /// The word, in lower case.
    pub word: String,
    /// The numbers of its synsets, the commonest first.
    pub senses: Vec<u32>,
    /// Its antonyms.
    pub opposites: Vec<String>,
    /// The words that it is derived from, or that are derived from it.
    pub family: Vec<String>,
    /// Its vector, of length 1.
    pub vector: Option<[f32; Meanings::DIMENSIONS]>,
}

/// What is known of one word's meaning, ready to be compared with others.
#[derive(Debug, Clone, Default)]
pub struct WordMeaning<'m> {
    key: u32,
    /// Each synset at or above the word's, in rising order, with its distance and its depth.
    above: Vec<(u32, u8, u8)>,
    opposites: &'m [U32],
    family: &'m [U32],
    vector: Option<&'m [i8; Meanings::DIMENSIONS]>,
}

impl Meanings {
    /// The length of a vector.
    pub const DIMENSIONS: usize = 100;

    /// Packs the words, and the parent of each synset.
    pub fn new(words: &[MeaningSource], parents: &[Option<u32>]) -> Self {
        let (mut links, mut vectors) = (Vec::new(), Vec::new());
        let mut row = |source: &MeaningSource| {
            let keys =
                |words: &[String]| words.iter().map(|word| key(word) as u32).collect::<Vec<_>>();
            let first_link = U32::new(links.len() as u32);
            let lengths = [source.senses.clone(), keys(&source.opposites), keys(&source.family)]
                .map(|list| {
                    links.extend(list.iter().take(255).map(|&link| U32::new(link)));
                    list.len().min(255) as u8
                });
            let vector = source.vector.map_or(u32::MAX, |vector| {
                vectors.push(vector.map(|value| (value * LENGTH).round() as i8));
                vectors.len() as u32 - 1
            });
            Row { vector: vector.into(), first_link, links: lengths }
        };
        let words = KeyedTable::new(words.iter().map(|source| (key(&source.word), row(source))));
        let parents: Vec<U32> =
            parents.iter().map(|parent| parent.unwrap_or(u32::MAX).into()).collect();
        Self {
            words,
            links: Table::new(&links),
            parents: Table::new(&parents),
            vectors: Table::new(&vectors),
        }
    }

    /// The meaning of a lemma in lower case, by at most `senses` of its commonest senses.
    pub fn of(&self, lemma: &str, senses: usize) -> WordMeaning<'_> {
        let key = key(lemma);
        let Some(row) = self.words.get(key) else {
            return WordMeaning { key: key as u32, ..Default::default() };
        };
        let mut rest = self.links.rows().get(row.first_link.get() as usize..).unwrap_or(&[]);
        let [own, opposites, family] =
            row.links.map(|count| rest.split_off(..usize::from(count)).unwrap_or(&[]));
        let mut above = Vec::new();
        for sense in own.iter().take(senses) {
            let parent = |&synset: &u32| {
                Some(self.parents.get(synset as usize)?.get()).filter(|&up| up != u32::MAX)
            };
            let path: Vec<u32> =
                std::iter::successors(Some(sense.get()), parent).take(DEEPEST).collect();
            above.extend(
                path.iter()
                    .zip(0..)
                    .map(|(&synset, distance)| (synset, distance, path.len() as u8 - distance)),
            );
        }
        above.sort_unstable();
        above.dedup_by_key(|step| step.0);
        WordMeaning {
            key: key as u32,
            above,
            opposites,
            family,
            vector: self.vectors.get(row.vector.get() as usize),
        }
    }
}

impl WordMeaning<'_> {
    /// The length and the depth of each path to `other` through a shared hypernym.
    fn paths<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u8, u8)> + 'a {
        self.above.iter().filter_map(|&(synset, distance, depth)| {
            let at = other.above.binary_search_by_key(&synset, |step| step.0).ok()?;
            Some((distance + other.above[at].1, depth))
        })
    }

    /// The fewest links between the two words in WordNet. Synonyms have none.
    pub fn distance(&self, other: &Self) -> Option<u8> {
        self.paths(other).map(|(length, _)| length).min()
    }

    /// `exp(−0.2 × length) × tanh(0.45 × depth)` of the best path (Li and others, 2006). Synonyms
    /// get 1, since verbs and adjectives have too shallow a hierarchy for depth to say anything.
    pub fn path_similarity(&self, other: &Self) -> f64 {
        let of_path = |(length, depth): (u8, u8)| match length {
            0 => 1.0,
            _ => (-ALPHA * f64::from(length)).exp() * (BETA * f64::from(depth)).tanh(),
        };
        self.paths(other).map(of_path).fold(0.0, f64::max)
    }

    /// The cosine of the two words' vectors, or 0 if one has none.
    #[inline]
    pub fn cosine(&self, other: &Self) -> f64 {
        let Some((a, b)) = self.vector.zip(other.vector) else { return 0.0 };
        let product: i32 = a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
        (f64::from(product) / f64::from(LENGTH * LENGTH)).min(1.0)
    }

    /// Whether the words are antonyms.
    pub fn is_opposite(&self, other: &Self) -> bool {
        self.opposites.contains(&other.key.into()) || other.opposites.contains(&self.key.into())
    }

    /// Whether one is derived from the other.
    pub fn is_family(&self, other: &Self) -> bool {
        self.family.contains(&other.key.into()) || other.family.contains(&self.key.into())
    }

    pub(super) fn vector(&self) -> Option<impl Iterator<Item = f64>> {
        self.vector.map(|vector| vector.iter().map(|&value| f64::from(value)))
    }
}

impl Persist for Meanings {
    const NAME: &'static str = "meanings";

    fn write(&self, out: &mut Writer) -> Result<()> {
        self.words.write(out)?;
        self.links.write(out)?;
        self.parents.write(out)?;
        self.vectors.write(out)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        Ok(Self {
            words: KeyedTable::read(input)?,
            links: Table::read(input)?,
            parents: Table::read(input)?,
            vectors: Table::read(input)?,
        })
    }
}

impl std::fmt::Debug for Meanings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Meanings")
            .field("vectors", &self.vectors.rows().len())
            .finish_non_exhaustive()
    }
}
