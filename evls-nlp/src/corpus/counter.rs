//! Counts documents and other corpora into a corpus.

use std::cmp::Reverse;

use evls_core::{Error, Pos, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::block_words::{BlockWords, Lemma};
use super::{Category, Corpus, Document, Record, category_name, is_content};
use crate::documents::pair_counter::PairCounter;
use crate::documents::pairs::Pairs;
use crate::documents::terms::Terms;
use crate::documents::{WordVectors, is_stop_word};
use crate::table::key;
use crate::{Block, Blocks, Language, normalize};

const MOST_CATEGORIES: usize = 1000;
/// Blocks are read this many at a time.
const BATCH: usize = 4096;

/// Builds a [`Corpus`] from documents and other corpora. Its memory grows with the distinct words
/// and pairs, and by eight bytes for each document. The [module](super) has an example.
#[derive(Debug)]
pub struct Counter<'l> {
    language: &'l Language,
    window: usize,
    category_names: Terms,
    categories: Vec<Category>,
    terms: Terms,
    records: Vec<Record>,
    /// One for each term, as `records` has.
    notes: Vec<TermNote>,
    /// The term of each lexicon entry that was met, which spares looking up its spelling again.
    term_of_entry: Vec<Option<u32>>,
    pairs: PairCounter,
    /// How many documents were begun, which is also the number of the current one.
    documents: u64,
    fingerprints: Vec<u64>,
    /// How many texts with each fingerprint are still to be left out.
    counted_earlier: FxHashMap<u64, usize>,
    repeated: u64,
}

/// What is noted of a term only while counting.
#[derive(Debug)]
struct TermNote {
    /// The number of the last document that had it.
    last_document: u64,
    is_stop_word: bool,
}

/// A block of a document that waits to be counted.
struct WaitingBlock<'d> {
    /// The text of the whole document.
    text: &'d str,
    block: Block<'d>,
    category: usize,
    starts_document: bool,
}

/// The value under `key` in a short sorted list, which is added if it is missing.
#[inline]
fn slot<K: Ord + Copy, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let at = match list.binary_search_by_key(&key, |&(held, _)| held) {
        Ok(at) => at,
        Err(at) => {
            list.reserve_exact(1);
            list.insert(at, (key, V::default()));
            at
        }
    };
    &mut list[at].1
}

impl<'l> Counter<'l> {
    /// The usual window.
    pub const WINDOW: usize = 5;

    /// An empty count, in which two content words are a pair if they are at most `window` apart.
    pub fn new(language: &'l Language, window: usize) -> Result<Self> {
        if !(1..=20).contains(&window) {
            return Err(Error::settings("corpus", "the window must be from 1 to 20"));
        }
        Ok(Self {
            language,
            window,
            category_names: Terms::default(),
            categories: Vec::new(),
            terms: Terms::default(),
            records: Vec::new(),
            notes: Vec::new(),
            term_of_entry: vec![None; language.entries().len()],
            pairs: PairCounter::default(),
            documents: 0,
            fingerprints: Vec::new(),
            counted_earlier: FxHashMap::default(),
            repeated: 0,
        })
    }

    /// Goes on from a corpus. A text that it has already is not counted again.
    pub fn resume(&mut self, earlier: &Corpus) -> Result<()> {
        self.absorb(earlier)?;
        for &fingerprint in &earlier.fingerprints {
            *self.counted_earlier.entry(fingerprint).or_default() += 1;
        }
        Ok(())
    }

    /// The number of documents that were left out, since the resumed corpus has them.
    pub fn repeated(&self) -> u64 {
        self.repeated
    }

    /// Notes a text, unless the resumed corpus has it. It tells whether the text is to be counted.
    fn admit(&mut self, document: &Document) -> bool {
        let fingerprint = key(&document.text);
        match self.counted_earlier.get_mut(&fingerprint) {
            Some(left) if *left > 0 => {
                *left -= 1;
                if !document.continues {
                    self.repeated += 1;
                }
                false
            }
            _ => {
                self.fingerprints.push(fingerprint);
                true
            }
        }
    }

    /// The number of a category, which is added if it is new.
    fn category(&mut self, name: &str) -> Result<usize> {
        let name = category_name(name);
        if self.categories.len() == MOST_CATEGORIES && self.category_names.get(&*name).is_none() {
            return Err(Error::data(
                "corpus",
                "it is over the limit of 1,000 categories; use broader ones",
            ));
        }
        let at = self.category_names.add(&*name) as usize;
        if at == self.categories.len() {
            self.categories.push(Category { name, ..Category::default() });
        }
        Ok(at)
    }

    /// The number of a lemma, which is added if it is new.
    fn term(&mut self, lemma: &str) -> u32 {
        let id = self.terms.add(lemma);
        if id as usize == self.records.len() {
            self.records.push(Record::default());
            self.notes.push(TermNote {
                last_document: u64::MAX,
                is_stop_word: lemma.len() < 2 || is_stop_word(lemma),
            });
        }
        id
    }

    /// As [`Self::term`], for a word of a block.
    #[inline]
    fn term_of(&mut self, lemma: &Lemma) -> u32 {
        let entry = match lemma {
            Lemma::Unlisted(spelling) => return self.term(spelling),
            Lemma::Listed(entry) => *entry,
        };
        if let Some(id) = self.term_of_entry[entry.index()] {
            return id;
        }
        let id = self.term(&normalize(self.language.entry(entry).lemma));
        self.term_of_entry[entry.index()] = Some(id);
        id
    }

    /// Counts documents, on all threads. Batches of a megabyte or more keep them busy.
    pub fn add(&mut self, documents: &[Document]) -> Result<()> {
        let mut blocks = Vec::new();
        for document in documents {
            if document.text.trim().is_empty() || !self.admit(document) {
                continue;
            }
            let category = self.category(&document.category)?;
            for block in Blocks::of(&document.text) {
                let starts_document = block.start() == 0 && !document.continues;
                blocks.push(WaitingBlock {
                    text: &document.text,
                    block,
                    category,
                    starts_document,
                });
            }
        }
        let language = self.language;
        for batch in blocks.chunks(BATCH) {
            let read: Vec<BlockWords> = batch
                .par_iter()
                .map(|waiting| BlockWords::read(language, waiting.text, waiting.block))
                .collect();
            for (words, waiting) in read.into_iter().zip(batch) {
                if waiting.starts_document {
                    self.documents += 1;
                    self.categories[waiting.category].documents += 1;
                }
                self.count_block(waiting.category, words);
            }
        }
        Ok(())
    }

    fn count_block(&mut self, category: usize, block: BlockWords) {
        self.categories[category].words += block.words.len() as u64;
        let mut paired = Vec::with_capacity(block.words.len());
        // For each word, its term if it should have examples. Names and function words have none.
        let mut wants_examples = Vec::with_capacity(block.words.len());
        for (lemma, pos) in &block.words {
            let id = self.term_of(lemma);
            self.count_use(id, category, *pos);
            let is_paired = is_content(*pos) && !self.notes[id as usize].is_stop_word;
            if is_paired {
                paired.push(id);
            }
            wants_examples.push((is_paired && *pos != Pos::Propn).then_some(id));
        }
        self.pairs.add_windows(category, &paired, self.window);
        for example in block.examples {
            for &id in wants_examples[example.words].iter().flatten() {
                self.records[id as usize].examples.offer(example.penalty, &example.sentence);
            }
        }
    }

    /// Counts one use of a term in the current document.
    #[inline]
    fn count_use(&mut self, id: u32, category: usize, pos: Pos) {
        let record = &mut self.records[id as usize];
        let note = &mut self.notes[id as usize];
        let is_first_in_document = note.last_document != self.documents;
        note.last_document = self.documents;
        let usage = slot(&mut record.usage, category as u16);
        usage.count += 1;
        usage.documents += u64::from(is_first_in_document);
        *slot(&mut record.pos, pos) += 1;
    }

    /// Adds all the counts of a corpus, which must have the same window.
    pub fn absorb(&mut self, other: &Corpus) -> Result<()> {
        if other.window != self.window {
            let problem = format!(
                "its window is {}, and the others' is {}; build them alike",
                other.window, self.window
            );
            return Err(Error::data("corpus", problem));
        }
        // The numbers that the other's categories and lemmas have here.
        let categories: Vec<usize> =
            other.categories.iter().map(|one| self.category(&one.name)).collect::<Result<_>>()?;
        let ids: Vec<u32> = other.lemmas().iter().map(|lemma| self.term(lemma)).collect();
        self.fingerprints.extend(&other.fingerprints);
        for (theirs, &at) in other.categories.iter().zip(&categories) {
            let ours = &mut self.categories[at];
            ours.documents = ours.documents.saturating_add(theirs.documents);
            ours.words = ours.words.saturating_add(theirs.words);
        }
        for (theirs, &id) in other.records.iter().zip(&ids) {
            let record = &mut self.records[id as usize];
            for &(category, usage) in &theirs.usage {
                slot(&mut record.usage, categories[usize::from(category)] as u16).add(usage);
            }
            for &(pos, count) in &theirs.pos {
                let sum = slot(&mut record.pos, pos);
                *sum = sum.saturating_add(count);
            }
            record.examples.absorb(&theirs.examples);
        }
        for (pairs, &category) in other.pairs.iter().zip(&categories) {
            add_renumbered(&mut self.pairs, category, pairs, &ids);
        }
        Ok(())
    }

    /// The corpus, as yet without vectors. Nothing in it depends on the order of the documents.
    pub fn finish(self) -> Corpus {
        let Self { window, mut categories, terms, mut records, pairs, mut fingerprints, .. } = self;
        fingerprints.sort_unstable();
        let counted = pairs.finish(categories.len());
        // Numbers were given in order of arrival, so they are given anew: by name, and by count.
        let (_, new_categories) = ranked(categories.len(), |at| &categories[at].name);
        let counts: Vec<u64> = records.iter().map(|record| record.total_usage().count).collect();
        let (order, new_ids) = ranked(terms.len(), |id| (Reverse(counts[id]), &terms.words[id]));
        let mut pairs = PairCounter::default();
        for (old, &category) in counted.into_iter().zip(&new_categories) {
            add_renumbered(&mut pairs, category as usize, &old, &new_ids);
        }
        for record in &mut records {
            for (category, _) in &mut record.usage {
                *category = new_categories[usize::from(*category)] as u16;
            }
            record.usage.sort_by_key(|&(category, _)| category);
        }
        categories.sort_by(|a, b| a.name.cmp(&b.name));
        Corpus {
            window,
            pairs: pairs.finish(categories.len()),
            categories,
            terms: order.iter().map(|&id| &terms.words[id]).collect(),
            records: order.iter().map(|&id| std::mem::take(&mut records[id])).collect(),
            vectors: WordVectors::default(),
            fingerprints,
        }
    }
}

/// Adds `pairs` to `counter`, where `ids` has the new number of each word.
fn add_renumbered(counter: &mut PairCounter, category: usize, pairs: &Pairs, ids: &[u32]) {
    for pair in pairs.among(ids.len()) {
        counter.add(category, ids[pair.low as usize], ids[pair.high as usize], pair.count);
    }
}

/// The items in the order of their keys, and the place of each item in that order.
fn ranked<K: Ord>(items: usize, key: impl Fn(usize) -> K) -> (Vec<usize>, Vec<u32>) {
    let mut order: Vec<usize> = (0..items).collect();
    order.sort_unstable_by_key(|&item| key(item));
    let mut places = vec![0; items];
    for (&item, place) in order.iter().zip(0..) {
        places[item] = place;
    }
    (order, places)
}
