//! Finds phrasal verbs, idioms and fixed phrases in a tagged sentence.

mod grammar;
mod phrase;

use std::collections::BTreeMap;
use std::ops::Range;

use evls_core::persist::{Reader, Writer};
use evls_core::{Pos, Result};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

pub use grammar::Grammar;
use phrase::Placeholder;
pub use phrase::{Phrase, PhraseKind};

use crate::lexicon::{EntryId, Vocabulary};
use crate::table::{KeyedTable, key, pair_key};
use crate::tag::{Tag, Tags};
use crate::text::scan;

/// A place in the tree of phrases. Its path, the key of the words so far, leads to it.
#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Node {
    /// The phrase that ends here, if `kind` says that one does.
    entry: U32,
    /// The [`PhraseKind`] of the phrase that ends here, or zero.
    kind: u8,
    /// One if [`Phrase::motion`] is set.
    motion: u8,
    /// A bit for each [`Placeholder`] that can come next, and [`TAKES_OBJECT`].
    next: u8,
}

/// Marks a verb whose object may come before its particle.
const TAKES_OBJECT: u8 = 1 << Placeholder::ALL.len();
/// Where the paths of phrases that start with a verb, in any of its forms, begin.
const VERB_ROOT: u64 = 1;
/// Where the paths of all other phrases begin.
const OTHER_ROOT: u64 = 0;
const NO_GAP: Range<usize> = 0..0;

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
            let mut path = if entry.pos == Pos::Verb { VERB_ROOT } else { OTHER_ROOT };
            for (at, word) in entry.lemma.split(' ').enumerate() {
                if at > 0
                    && let Some(placeholder) = Placeholder::of(word)
                {
                    nodes.entry(path).or_default().next |= placeholder.bit();
                    path = pair_key(path, placeholder as u64);
                } else {
                    for piece in scan(vocabulary, word) {
                        // A search stops at the first path that has no node.
                        nodes.entry(path).or_default();
                        path = pair_key(path, piece.key);
                    }
                }
                if at == 0 && kind == PhraseKind::Separable {
                    nodes.entry(path).or_default().next |= TAKES_OBJECT;
                }
            }
            let node = nodes.entry(path).or_default();
            node.entry = id.0.into();
            node.kind = kind as u8;
            node.motion = motion.into();
        }
        Self(KeyedTable::new(nodes.into_iter()))
    }

    /// The longest phrase that starts at `at`. The `lemma` is that of its first word.
    #[inline]
    pub(crate) fn find(&self, grammar: &Grammar, at: usize, lemma: &str) -> Option<Found> {
        let piece = &grammar.sentence[at];
        let mut best = None;
        if Tags::VERBS.has(piece.tag) || piece.tag == Tag::Be {
            let path = pair_key(VERB_ROOT, key(lemma));
            if let Some(node) = self.0.get(path) {
                self.extend(grammar, path, node, at + 1, NO_GAP, &mut best);
                if node.next & TAKES_OBJECT != 0 && best.is_none() {
                    best = self.separated(grammar, path, at + 1);
                }
            }
        }
        self.step(grammar, pair_key(OTHER_ROOT, piece.key), at + 1, NO_GAP, &mut best);
        best.filter(|found| grammar.can_start(found.entry, at))
    }

    /// Goes on from the node at `path`, if there is one.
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

    /// Keeps the phrase that ends at `node` if it is the longest so far, and then tries each way
    /// to go on with the piece at `at`.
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
        for placeholder in Placeholder::ALL {
            if node.next & placeholder.bit() != 0
                && let Some(end) = grammar.placeholder_end(placeholder, at)
            {
                // Words in its place are graded by themselves, unless they are one pronoun.
                let is_pronoun = piece.tag.pos() == Pos::Pron && end == at + 1;
                let gap = if is_pronoun || !gap.is_empty() { gap.clone() } else { at..end };
                self.step(grammar, pair_key(path, placeholder as u64), end, gap, best);
            }
        }
    }

    /// The phrase whose object starts at `at`, between the verb and its particle: `put it off`.
    fn separated(&self, grammar: &Grammar, verb_path: u64, at: usize) -> Option<Found> {
        let end = grammar.object_end(at)?;
        let particle = grammar.sentence.get(end)?;
        let node = self.0.get(pair_key(verb_path, particle.key))?;
        let fits = node.kind == PhraseKind::Separable as u8 && grammar.is_particle(end);
        fits.then(|| Found { entry: EntryId(node.entry.get()), gap: at..end, end: end + 1 })
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        self.0.write(out)
    }

    pub(crate) fn read(input: &mut Reader, version: u32) -> Result<Self> {
        KeyedTable::read(input, version).map(Self)
    }
}
