use std::cmp::Reverse;

use evls_core::{Error, Pos, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::reading::{self, Lemma, Reading};
use super::{Category, Corpus, Record, is_content};
use crate::documents::pairs::{PairCounter, Pairs};
use crate::documents::terms::Terms;
use crate::documents::{WordVectors, is_stop_word};
use crate::table::key;
use crate::{Blocks, Language, normalize};

const MOST_CATEGORIES: usize = 1000;
/// Blocks are read this many at a time.
const BATCH: usize = 4096;

/// A text, or a part of a long one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    /// The text.
    pub text: String,
    /// Its category, or nothing.
    pub category: String,
    /// Its title or its place, by which results can name it.
    pub name: String,
    /// Whether it goes on from the one before, and so is not counted as another document.
    pub continues: bool,
}

impl Document {
    /// A document without a category.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Sets the category.
    pub fn in_category(self, category: impl Into<String>) -> Self {
        Self { category: category.into(), ..self }
    }
}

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
    /// For each term, the last document that had it, and whether it is a stop word.
    notes: Vec<(u64, bool)>,
    term_of_entry: Vec<Option<u32>>,
    pairs: PairCounter,
    documents: u64,
    fingerprints: Vec<u64>,
    /// How many texts with each fingerprint are still to be left out.
    counted_earlier: FxHashMap<u64, usize>,
    repeated: u64,
}

pub fn category_name(name: &str) -> String {
    name.trim().to_lowercase()
}

/// The value under `key` in a short sorted list, which is added if it is missing.
#[inline]
fn slot<K: Ord + Copy, V: Default>(list: &mut Vec<(K, V)>, key: K) -> &mut V {
    let at = list.binary_search_by_key(&key, |item| item.0).unwrap_or_else(|at| {
        list.reserve_exact(1);
        list.insert(at, (key, V::default()));
        at
    });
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
                self.repeated += u64::from(!document.continues);
                false
            }
            _ => {
                self.fingerprints.push(fingerprint);
                true
            }
        }
    }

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

    fn term(&mut self, lemma: &str) -> u32 {
        let id = self.terms.add(lemma);
        if id as usize == self.records.len() {
            self.records.push(Record::default());
            self.notes.push((u64::MAX, lemma.len() < 2 || is_stop_word(lemma)));
        }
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
            let is_new = |start: usize| start == 0 && !document.continues;
            blocks.extend(
                Blocks::of(&document.text)
                    .map(|block| (document, category, is_new(block.start()), block)),
            );
        }
        let language = self.language;
        for batch in blocks.chunks(BATCH) {
            let read = batch
                .par_iter()
                .map(|&(document, .., block)| reading::read(language, &document.text, block));
            for (reading, &(_, category, is_new, _)) in
                read.collect::<Vec<_>>().into_iter().zip(batch)
            {
                self.documents += u64::from(is_new);
                self.categories[category].documents += u64::from(is_new);
                self.count(category, reading);
            }
        }
        Ok(())
    }

    fn count(&mut self, category: usize, reading: Reading) {
        self.categories[category].words += reading.words.len() as u64;
        let (mut content, mut taught) =
            (Vec::with_capacity(reading.words.len()), Vec::with_capacity(reading.words.len()));
        for (lemma, pos) in &reading.words {
            let id = match lemma {
                Lemma::Unlisted(lemma) => self.term(lemma),
                Lemma::Listed(entry) => self.term_of_entry[entry.index()].unwrap_or_else(|| {
                    let id = self.term(&normalize(self.language.entry(*entry).lemma));
                    *self.term_of_entry[entry.index()].insert(id)
                }),
            };
            let (record, (last_document, is_stop)) =
                (&mut self.records[id as usize], &mut self.notes[id as usize]);
            let usage = slot(&mut record.usage, category as u16);
            usage.count += 1;
            usage.documents +=
                u64::from(std::mem::replace(last_document, self.documents) != self.documents);
            *slot(&mut record.pos, *pos) += 1;
            let is_paired = is_content(*pos) && !*is_stop;
            content.extend(is_paired.then_some(id));
            taught.push((is_paired && *pos != Pos::Propn).then_some(id));
        }
        self.pairs.add_windows(category, &content, self.window);
        for example in reading.examples {
            for &id in taught[example.words].iter().flatten() {
                self.records[id as usize].examples.offer(example.penalty, &example.sentence);
            }
        }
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
        let categories: Vec<usize> =
            other.categories.iter().map(|one| self.category(&one.name)).collect::<Result<_>>()?;
        let ids: Vec<u32> = other.lemmas().iter().map(|lemma| self.term(lemma)).collect();
        self.fingerprints.extend(&other.fingerprints);
        let add = |sum: &mut u64, more: u64| *sum = sum.saturating_add(more);
        for (theirs, &at) in other.categories.iter().zip(&categories) {
            add(&mut self.categories[at].documents, theirs.documents);
            add(&mut self.categories[at].words, theirs.words);
        }
        for (theirs, &id) in other.records.iter().zip(&ids) {
            let record = &mut self.records[id as usize];
            for (category, more) in &theirs.usage {
                let usage = slot(&mut record.usage, categories[usize::from(*category)] as u16);
                add(&mut usage.count, more.count);
                add(&mut usage.documents, more.documents);
            }
            theirs.pos.iter().for_each(|&(pos, count)| add(slot(&mut record.pos, pos), count));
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
        let (_, new_categories) = ranked(categories.len(), |at| &categories[at].name);
        let counts: Vec<u64> = records.iter().map(|record| record.usage(|_| true).count).collect();
        let (order, new_ids) = ranked(terms.len(), |id| (Reverse(counts[id]), &terms.words[id]));
        let mut pairs = PairCounter::default();
        for (old, &category) in counted.into_iter().zip(&new_categories) {
            add_renumbered(&mut pairs, category as usize, &old, &new_ids);
        }
        for record in &mut records {
            record
                .usage
                .iter_mut()
                .for_each(|(at, _)| *at = new_categories[usize::from(*at)] as u16);
            record.usage.sort_by_key(|(at, _)| *at);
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

fn add_renumbered(counter: &mut PairCounter, category: usize, pairs: &Pairs, ids: &[u32]) {
    for pair in pairs.among(ids.len()) {
        counter.add(category, ids[pair.low as usize], ids[pair.high as usize], pair.count);
    }
}

/// The items in the order of their keys, and the place of each item in that order.
fn ranked<K: Ord>(items: usize, key: impl Fn(usize) -> K) -> (Vec<usize>, Vec<u32>) {
    let (mut order, mut places): (Vec<usize>, _) = ((0..items).collect(), vec![0; items]);
    order.sort_unstable_by_key(|&item| key(item));
    order.iter().zip(0..).for_each(|(&item, place)| places[item] = place);
    (order, places)
}
