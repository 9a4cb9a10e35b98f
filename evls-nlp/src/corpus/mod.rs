//! The words of a field: what matters in its texts, and what goes with what.
//!
//! A [`Counter`] streams documents into a [`Corpus`]. All that it keeps is exact, so the corpora
//! of shards merge into the very corpus of the whole, in any order and on any number of threads.
//!
//! ```
//! use evls_nlp::corpus::{Counter, Document};
//!
//! let english = evls_core::persist::Reader::embedded(evls_data::ENGLISH)?.part()?;
//! let mut counter = Counter::new(&english, Counter::WINDOW)?;
//! counter.add(&[
//!     Document::new("Enzymes digest food. Each enzyme is a protein.").in_category("biology"),
//!     Document::new("Investors want a dividend, and the dividends rose.").in_category("business"),
//! ])?;
//! let corpus = counter.finish();
//! assert_eq!(corpus.keywords(&english, Some("biology"))?[0].lemma, "enzyme");
//! assert_eq!(corpus.find(&english, "Dividends")?, "dividend");
//! # Ok::<(), evls_core::Error>(())
//! ```

mod block_words;
mod counter;
mod document;
mod examples;
mod factorize;
mod frequency;
mod keywords;
mod lookup;
mod related;
mod storage;

use evls_core::{Error, Pos, Result};
use serde::{Deserialize, Serialize};

pub use counter::Counter;
pub use document::Document;
pub use frequency::{FieldFrequency, FieldFrequencyColumns};
pub use keywords::Keyword;
pub use related::Partner;

use crate::documents::WordVectors;
use crate::documents::pairs::Pairs;
use crate::documents::terms::Terms;

/// Counts of lemmas and of their pairs, by category, with example sentences and word vectors.
/// The [module](self) has an example.
#[derive(Debug, Clone)]
pub struct Corpus {
    window: usize,
    /// In alphabetical order.
    categories: Vec<Category>,
    /// Lemmas in lower case, the commonest first.
    terms: Terms,
    /// One for each lemma, in the same order.
    records: Vec<Record>,
    /// The counts of pairs in each category.
    pairs: Vec<Pairs>,
    vectors: WordVectors,
    /// A hash of each text that was counted, in rising order.
    fingerprints: Vec<u64>,
}

/// A part of a corpus.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    /// Its name in lower case. Documents without a category have the empty name.
    pub name: String,
    /// The number of its documents.
    pub documents: u64,
    /// The number of its words.
    pub words: u64,
}

/// How much a lemma is used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// The number of its uses.
    pub count: u64,
    /// The number of documents that use it.
    pub documents: u64,
}

/// What is kept of one lemma.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Record {
    /// Its use in each category that has it, by the number of the category.
    usage: Vec<(u16, Usage)>,
    /// Its uses in each part of speech.
    pos: Vec<(Pos, u64)>,
    examples: examples::BestExamples,
}

impl Usage {
    fn add(&mut self, more: Self) {
        self.count = self.count.saturating_add(more.count);
        self.documents = self.documents.saturating_add(more.documents);
    }
}

impl Record {
    /// Its use in the categories whose numbers pass `is_counted`.
    fn usage_in(&self, is_counted: impl Fn(usize) -> bool) -> Usage {
        let mut sum = Usage::default();
        for &(category, usage) in &self.usage {
            if is_counted(usize::from(category)) {
                sum.add(usage);
            }
        }
        sum
    }

    fn total_usage(&self) -> Usage {
        self.usage_in(|_| true)
    }

    fn usual_pos(&self) -> Pos {
        self.pos.iter().max_by_key(|(_, count)| count).map_or(Pos::X, |&(pos, _)| pos)
    }
}

/// Whether a word has a meaning of its own, and so is counted in pairs.
fn is_content(pos: Pos) -> bool {
    pos.is_content() || pos == Pos::Propn
}

/// The name under which a category is kept.
fn category_name(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Corpus {
    /// The categories, in alphabetical order.
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// Every lemma, in lower case, the commonest first.
    pub fn lemmas(&self) -> &[String] {
        &self.terms.words
    }

    /// How many content words apart two words may be, and still count as a pair.
    pub fn window(&self) -> usize {
        self.window
    }

    /// The vectors of the commoner lemmas. There are none before [`Corpus::with_vectors`].
    pub fn vectors(&self) -> &WordVectors {
        &self.vectors
    }

    /// Whether it can tell which texts it has, and so [leave them out](Counter::resume) when they
    /// are given again. A file of version 1 cannot.
    pub fn knows_its_texts(&self) -> bool {
        let documents = self.categories.iter().map(|category| category.documents);
        self.fingerprints.len() as u64 >= documents.fold(0, u64::saturating_add)
    }

    fn record(&self, lemma: &str) -> Option<&Record> {
        self.records.get(self.terms.get(lemma)? as usize)
    }

    /// How much a lemma is used in the whole corpus.
    pub fn usage(&self, lemma: &str) -> Usage {
        self.record(lemma).map_or_else(Usage::default, Record::total_usage)
    }

    /// A lemma's commonest part of speech here.
    pub fn pos(&self, lemma: &str) -> Option<Pos> {
        self.record(lemma).map(Record::usual_pos)
    }

    /// Up to three sentences with the lemma: short, whole and in easy words. The best is first.
    pub fn examples(&self, lemma: &str) -> Vec<&str> {
        self.record(lemma).map_or(Vec::new(), |record| record.examples.sentences().collect())
    }

    /// The number of a category, whatever the letter case of its name.
    fn category(&self, name: &str) -> Result<usize> {
        let wanted = category_name(name);
        if let Some(at) = self.categories.iter().position(|category| category.name == wanted) {
            return Ok(at);
        }
        let names = self.categories.iter().map(|category| category.name.as_str());
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        let remedy = if names.is_empty() {
            "it was built without categories".to_owned()
        } else {
            format!("use one of: {}", names.join(", "))
        };
        Err(Error::data("corpus", format!("it has no category `{name}`; {remedy}")))
    }
}
