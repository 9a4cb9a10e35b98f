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

mod counter;
mod examples;
mod factorize;
mod frequency;
mod keywords;
mod reading;
mod related;
mod storage;

use evls_core::{Error, Pos, Result};
use serde::{Deserialize, Serialize};

pub use counter::{Counter, Document};
pub use frequency::{FieldFrequency, FieldFrequencyColumns};
pub use keywords::Keyword;
pub use related::Partner;

use crate::documents::WordVectors;
use crate::documents::pairs::Pairs;
use crate::documents::terms::Terms;
use crate::{Language, normalize};

/// Counts of lemmas and of their pairs, by category, with example sentences and word vectors.
/// The [module](self) has an example.
#[derive(Debug, Clone)]
pub struct Corpus {
    window: usize,
    /// In alphabetical order.
    categories: Vec<Category>,
    /// Lemmas in lower case, the commonest first.
    terms: Terms,
    records: Vec<Record>,
    /// For each category.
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
    /// By category.
    usage: Vec<(u16, Usage)>,
    /// Its uses in each part of speech.
    pos: Vec<(Pos, u64)>,
    examples: examples::Best,
}

impl Record {
    fn usage(&self, is_counted: impl Fn(usize) -> bool) -> Usage {
        let parts = self.usage.iter().filter(|(category, _)| is_counted(usize::from(*category)));
        parts.fold(Usage::default(), |sum, (_, part)| Usage {
            count: sum.count.saturating_add(part.count),
            documents: sum.documents.saturating_add(part.documents),
        })
    }

    fn usual_pos(&self) -> Pos {
        self.pos.iter().max_by_key(|(_, count)| count).map_or(Pos::X, |&(pos, _)| pos)
    }
}

/// Whether a word has a meaning of its own, and so is counted in pairs.
fn is_content(pos: Pos) -> bool {
    pos.is_content() || pos == Pos::Propn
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
        self.record(lemma).map_or_else(Usage::default, |record| record.usage(|_| true))
    }

    /// A lemma's commonest part of speech here.
    pub fn pos(&self, lemma: &str) -> Option<Pos> {
        self.record(lemma).map(Record::usual_pos)
    }

    /// Up to three sentences with the lemma: short, whole and in easy words. The best is first.
    pub fn examples(&self, lemma: &str) -> Vec<&str> {
        self.record(lemma).map_or(Vec::new(), |record| record.examples.sentences().collect())
    }

    /// The lemma under which a word is counted: the commonest of those that it can be a form of,
    /// unless the word is a well-used lemma itself.
    pub fn lemma(&self, language: &Language, word: &str) -> Option<&str> {
        let word = normalize(word.trim());
        let own = self.terms.get(&*word);
        let count = |id: u32| self.records[id as usize].usage(|_| true).count;
        let readings = language.readings(&word);
        let base =
            readings.iter().filter_map(|entry| self.terms.get(&*normalize(entry.lemma))).min();
        let is_well_used = |&own: &u32| base.is_none_or(|base| count(own) >= count(base) / 20);
        Some(&self.terms.words[own.filter(is_well_used).or(base)? as usize])
    }

    /// As [`Corpus::lemma`], but an unknown word is an error that suggests others.
    pub fn find(&self, language: &Language, word: &str) -> Result<&str> {
        self.lemma(language, word).ok_or_else(|| {
            let remedy = match self.suggestions(word).join(", ") {
                none if none.is_empty() && word.trim().contains(' ') => {
                    "only the lexicon's phrases are counted, so ask about each word".to_owned()
                }
                none if none.is_empty() => "add texts that use it".to_owned(),
                some => format!("did you mean: {some}"),
            };
            Error::data("corpus", format!("`{word}` is not in it; {remedy}"))
        })
    }

    /// Up to five lemmas that are spelled most like `word`, the commoner first.
    pub fn suggestions(&self, word: &str) -> Vec<&str> {
        let word = normalize(word.trim());
        let most = (1 + word.len() / 4).min(3);
        let alike = self.lemmas().iter().filter(|lemma| lemma.len().abs_diff(word.len()) <= most);
        let distances = alike.map(|lemma| (strsim::osa_distance(lemma, &word), lemma.as_str()));
        let mut near: Vec<_> = distances.filter(|(distance, _)| *distance <= most).collect();
        near.sort_by_key(|(distance, _)| *distance);
        near.into_iter().take(5).map(|(_, lemma)| lemma).collect()
    }

    /// The place of a category, whatever the letter case of its name.
    fn category(&self, name: &str) -> Result<usize> {
        let wanted = counter::category_name(name);
        self.categories.iter().position(|category| category.name == wanted).ok_or_else(|| {
            let names: Vec<&str> =
                self.categories.iter().map(|c| &*c.name).filter(|name| !name.is_empty()).collect();
            let remedy = match names[..] {
                [] => "it was built without categories".to_owned(),
                _ => format!("use one of: {}", names.join(", ")),
            };
            Error::data("corpus", format!("it has no category `{name}`; {remedy}"))
        })
    }
}
