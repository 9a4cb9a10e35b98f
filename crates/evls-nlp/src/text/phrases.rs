//! Finds phrasal verbs, idioms and fixed phrases in a tagged sentence.

use std::collections::BTreeMap;
use std::ops::Range;

use evls_core::persist::{Reader, Writer};
use evls_core::{Pos, Result};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::grammar::Grammar;

use super::scan::scan;
use crate::lexicon::{EntryId, Vocabulary};
use crate::table::{KeyedTable, key, pair_key};
use crate::tagger::{Tag, Tags};

/// How a phrase is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PhraseKind {
    /// Its words stay together: `look after`, `by the way`.
    Fixed = 1,
    /// A verb and particle that take no object: `break down`.
    Intransitive,
    /// A verb and particle whose object may come between them: `put off`.
    Separable,
}

/// An entry that is to be found in text.
#[derive(Debug, Clone, Copy)]
pub struct Phrase {
    /// The entry.
    pub id: EntryId,
    /// How it is used.
    pub kind: PhraseKind,
    /// Whether its words are plain motion before a place or a thing, as in `run up the hill`.
    pub motion: bool,
}

/// A place in the tree of phrases, reached by the key of the words so far.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Node {
    entry: U32,
    /// The [`PhraseKind`] of the phrase that ends here, or zero.
    kind: u8,
    motion: u8,
    /// A bit for each of [`SLOTS`] that can come next, and [`TAKES_OBJECT`].
    next: u8,
}

/// Words of a dictionary phrase that stand for any words of a kind.
const SLOTS: [&[&str]; 3] = [&["one's", "someone's"], &["oneself"], &["someone", "something"]];
const TAKES_OBJECT: u8 = 1 << SLOTS.len();
/// Where the keys of phrases that start with a verb, in any of its forms, begin.
const VERBS: u64 = 1;

/// A phrase in a sentence. The pieces of `gap`, if any, are its object.
pub struct Found {
    pub entry: EntryId,
    pub gap: Range<usize>,
    pub end: usize,
}

/// The phrases of a language.
#[derive(Clone)]
pub struct Phrases(KeyedTable<Node>);

impl Phrases {
    /// Indexes those entries of `vocabulary` that are phrases.
    pub fn new(vocabulary: &Vocabulary, phrases: impl IntoIterator<Item = Phrase>) -> Self {
        let mut nodes: BTreeMap<u64, Node> = BTreeMap::new();
        for Phrase { id, kind, motion } in phrases {
            let entry = vocabulary.entry(id);
            let mut path = if entry.pos == Pos::Verb { VERBS } else { 0 };
            for (at, word) in entry.lemma.split(' ').enumerate() {
                let slot = SLOTS.iter().position(|slot| at > 0 && slot.contains(&word));
                let pieces = || scan(vocabulary, word).iter().map(|piece| piece.key).collect();
                for step in slot.map_or_else(pieces, |slot| vec![slot as u64]) {
                    nodes.entry(path).or_default().next |= slot.map_or(0, |slot| 1 << slot);
                    path = pair_key(path, step);
                }
                if at == 0 && kind == PhraseKind::Separable {
                    nodes.entry(path).or_default().next |= TAKES_OBJECT;
                }
            }
            let node = nodes.entry(path).or_default();
            (node.entry, node.kind, node.motion) = (id.0.into(), kind as u8, motion.into());
        }
        Self(KeyedTable::new(nodes.into_iter()))
    }

    /// The longest phrase that starts at `at`. The `lemma` is that of its first word.
    #[inline]
    pub(super) fn find(&self, grammar: &Grammar, at: usize, lemma: &str) -> Option<Found> {
        let piece = &grammar.sentence[at];
        let mut best = None;
        if Tags::VERBS.has(piece.tag) || piece.tag == Tag::Be {
            let path = pair_key(VERBS, key(lemma));
            if let Some(node) = self.0.get(path) {
                self.extend(grammar, path, node, at + 1, 0..0, &mut best);
                if node.next & TAKES_OBJECT != 0 && best.is_none() {
                    best = self.separated(grammar, path, at + 1);
                }
            }
        }
        self.step(grammar, pair_key(0, piece.key), at + 1, 0..0, &mut best);
        best.filter(|found| grammar.can_start(found.entry, at))
    }

    #[inline]
    fn step(
        &self,
        grammar: &Grammar,
        path: u64,
        at: usize,
        gap: Range<usize>,
        best: &mut Option<Found>,
    ) {
        if let Some(node) = self.0.get(path) {
            self.extend(grammar, path, node, at, gap, best);
        }
    }

    fn extend(
        &self,
        grammar: &Grammar,
        path: u64,
        node: Node,
        at: usize,
        gap: Range<usize>,
        best: &mut Option<Found>,
    ) {
        let entry = EntryId(node.entry.get());
        if node.kind != 0
            && best.as_ref().is_none_or(|best| best.end < at)
            && grammar.can_end(entry, node.kind, at)
            && !(node.motion != 0 && grammar.is_concrete(at))
        {
            *best = Some(Found { entry, gap: gap.clone(), end: at });
        }
        let Some(piece) = grammar.sentence.get(at) else { return };
        self.step(grammar, pair_key(path, piece.key), at + 1, gap.clone(), best);
        if let Some(singular) = grammar.singular(piece) {
            self.step(grammar, pair_key(path, singular), at + 1, gap.clone(), best);
        }
        for slot in (0..SLOTS.len()).filter(|slot| node.next >> slot & 1 == 1) {
            if let Some(end) = grammar.slot_end(slot, at) {
                // Words that fill a slot are graded by themselves, unless they are one pronoun.
                let is_pronoun = piece.tag.pos() == Pos::Pron && end == at + 1;
                let gap = if is_pronoun || !gap.is_empty() { gap.clone() } else { at..end };
                self.step(grammar, pair_key(path, slot as u64), end, gap, best);
            }
        }
    }

    fn separated(&self, grammar: &Grammar, verb: u64, at: usize) -> Option<Found> {
        let end = grammar.object_end(at)?;
        let particle = grammar.sentence.get(end)?;
        let node = self.0.get(pair_key(verb, particle.key))?;
        let fits = node.kind == PhraseKind::Separable as u8 && grammar.is_particle(end);
        fits.then(|| Found { entry: EntryId(node.entry.get()), gap: at..end, end: end + 1 })
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        self.0.write(out)
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self> {
        KeyedTable::read(input).map(Self)
    }
}
