//! All that evls knows of a language.

mod analyze;
mod headword;
mod meanings;
mod senses;
mod storage;
mod tokenized;

use std::fmt;

pub use analyze::{Kind, Token};
use evls_core::Pos;
pub use storage::Pack;

use crate::lexicon::{
    CorpusCounts, Entry, EntryId, Glossary, Rating, RatingTable, Statistics, Variants, Vocabulary,
};
use crate::phrases::Phrases;
use crate::tagger::{Rarity, Tagger};
use crate::text::Piece;

/// All that evls knows of a language before it sees any level: words, senses, tagger, phrases, corpus
/// statistics and glosses. It is cheap to clone. The [crate] page has an example.
#[derive(Clone)]
pub struct Language {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) statistics: Statistics,
    tagger: Tagger,
    phrases: Phrases,
    ratings: RatingTable,
    variants: Variants,
    /// What [`Pack::Meanings`] holds.
    glossary: Option<Glossary>,
    /// What [`Pack::Training`] holds.
    pub(crate) counts: Option<CorpusCounts>,
}

impl Language {
    /// A language that can analyze text, and has no statistics or glosses yet.
    pub fn new(vocabulary: Vocabulary, tagger: Tagger, phrases: Phrases) -> Self {
        Self {
            vocabulary,
            statistics: Statistics::default(),
            tagger,
            phrases,
            ratings: RatingTable::new([]),
            variants: Variants::default(),
            glossary: Some(Glossary::new([])),
            counts: Some(CorpusCounts::default()),
        }
    }

    /// Sets what was measured in the corpora.
    pub fn with_statistics(self, statistics: Statistics, counts: CorpusCounts) -> Self {
        Self { statistics, counts: Some(counts), ..self }
    }

    /// Sets the ratings.
    pub fn with_ratings(self, ratings: RatingTable) -> Self {
        Self { ratings, ..self }
    }

    /// Sets the meanings, and which entries are spellings of one word.
    pub fn with_glossary(self, glossary: Glossary, variants: Variants) -> Self {
        Self { glossary: Some(glossary), variants, ..self }
    }

    /// Every word and phrase, in the order of their ids.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> {
        self.vocabulary.entries()
    }

    /// The entry that has this id.
    pub fn entry(&self, id: EntryId) -> Entry {
        self.vocabulary.entry(id)
    }

    /// The entries that a word or phrase can be a form of, the likeliest first.
    pub fn readings(&self, word: &str) -> Vec<Entry> {
        self.vocabulary.readings(word)
    }

    /// The entry for a word or phrase out of context: in `pos` if it has one, or else the likeliest.
    pub fn look_up(&self, word: &str, pos: Option<Pos>) -> Option<Entry> {
        self.vocabulary.look_up(word, pos)
    }

    /// The known words that `word` is made of, such as `kind` for `unkindly`.
    pub fn parts(&self, word: &str) -> Vec<Entry> {
        crate::lexicon::parts(&self.vocabulary, &crate::normalize(word))
    }

    /// How many learners know the entry.
    pub fn rating(&self, id: EntryId) -> Rating {
        self.ratings.get(id)
    }

    /// One corpus statistic of a word, by its column name in [`Lexical`](crate::Lexical).
    pub fn statistic(&self, id: EntryId, column: &str) -> Option<f64> {
        self.statistics.value(id, column)
    }

    fn tag_pieces(&self, sentence: &mut [Piece]) {
        self.tagger.tag(sentence, &Rarity { vocabulary: &self.vocabulary, ratings: &self.ratings });
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Language").field("entries", &self.entries().len()).finish_non_exhaustive()
    }
}
