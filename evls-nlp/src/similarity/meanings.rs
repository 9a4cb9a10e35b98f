//! What is known of each word's meaning: its links in WordNet, and its vector.
//!
//! A *synset* is a set of synonyms, which stands for one sense. Its *parent* is the more general
//! sense above it, as `animal` is above `dog`.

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
/// At most this many synsets are followed up from a sense.
const DEEPEST: usize = 20;
/// A word keeps this many links of each kind, since their number is stored in a byte.
const MOST_LINKS: usize = 255;
/// Stored for a word without a vector, and for a synset without a parent.
const ABSENT: u32 = u32::MAX;

/// WordNet's links without its text, and a vector for each word, read in place.
#[derive(Clone)]
pub struct Meanings {
    words: KeyedTable<Row>,
    /// For each word its synsets, then the keys of its opposites, then those of its family.
    links: Table<U32>,
    /// The parent of each synset.
    parents: Table<U32>,
    vectors: Table<[i8; Self::DIMENSIONS]>,
}

/// Where one word's vector and links are.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Row {
    vector: U32,
    first_link: U32,
    /// How many synsets, opposites and words of its family it has.
    link_counts: [u8; 3],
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
    /// Each synset at or above the word's, in rising order.
    above: Vec<Ancestor>,
    opposites: &'m [U32],
    family: &'m [U32],
    vector: Option<&'m [i8; Meanings::DIMENSIONS]>,
}

/// A synset at or above one of a word's senses. The order of the fields is the order of sorting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ancestor {
    synset: u32,
    /// The links from the word's sense up to it.
    distance: u8,
    /// Its level in the hierarchy, where the top is 1.
    depth: u8,
}

/// Adds a word's links of one kind, and tells how many were kept.
fn push_links(links: &mut Vec<U32>, more: impl Iterator<Item = u32>) -> u8 {
    let before = links.len();
    links.extend(more.take(MOST_LINKS).map(U32::new));
    (links.len() - before) as u8
}

impl Row {
    /// Adds a word's links and its vector to those of the others, and notes where they are.
    fn pack(
        source: &MeaningSource,
        links: &mut Vec<U32>,
        vectors: &mut Vec<[i8; Meanings::DIMENSIONS]>,
    ) -> Self {
        let first_link = U32::new(links.len() as u32);
        let link_counts = [
            push_links(links, source.senses.iter().copied()),
            push_links(links, source.opposites.iter().map(|word| key(word) as u32)),
            push_links(links, source.family.iter().map(|word| key(word) as u32)),
        ];
        let vector = match source.vector {
            Some(vector) => {
                vectors.push(vector.map(|value| (value * LENGTH).round() as i8));
                vectors.len() as u32 - 1
            }
            None => ABSENT,
        };
        Self { vector: vector.into(), first_link, link_counts }
    }
}

impl Meanings {
    /// The length of a vector.
    pub const DIMENSIONS: usize = 100;

    /// Packs the words, and the parent of each synset.
    pub fn new(words: &[MeaningSource], parents: &[Option<u32>]) -> Self {
        let mut links = Vec::new();
        let mut vectors = Vec::new();
        let rows = words
            .iter()
            .map(|source| (key(&source.word), Row::pack(source, &mut links, &mut vectors)));
        let words = KeyedTable::new(rows);
        let parents: Vec<U32> =
            parents.iter().map(|parent| parent.unwrap_or(ABSENT).into()).collect();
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
            row.link_counts.map(|count| rest.split_off(..usize::from(count)).unwrap_or(&[]));
        WordMeaning {
            key: key as u32,
            above: self.ancestors(&own[..senses.min(own.len())]),
            opposites,
            family,
            vector: self.vectors.get(row.vector.get() as usize),
        }
    }

    fn parent(&self, synset: u32) -> Option<u32> {
        let parent = self.parents.get(synset as usize)?.get();
        (parent != ABSENT).then_some(parent)
    }

    /// Each synset at or above any of `senses`, in rising order, by its shortest way.
    fn ancestors(&self, senses: &[U32]) -> Vec<Ancestor> {
        let mut above = Vec::new();
        for sense in senses {
            let upwards = std::iter::successors(Some(sense.get()), |&synset| self.parent(synset));
            let path: Vec<u32> = upwards.take(DEEPEST).collect();
            above.extend(path.iter().zip(0..).map(|(&synset, distance)| Ancestor {
                synset,
                distance,
                depth: path.len() as u8 - distance,
            }));
        }
        above.sort_unstable();
        above.dedup_by_key(|ancestor| ancestor.synset);
        above
    }
}

impl WordMeaning<'_> {
    /// The length and the depth of each path to `other` through a synset that is above both.
    fn paths<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u8, u8)> + 'a {
        self.above.iter().filter_map(|ours| {
            let at = other.above.binary_search_by_key(&ours.synset, |theirs| theirs.synset).ok()?;
            Some((ours.distance + other.above[at].distance, ours.depth))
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
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        self.words.write(out)?;
        self.links.write(out)?;
        self.parents.write(out)?;
        self.vectors.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        Ok(Self {
            words: KeyedTable::read(input, version)?,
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
