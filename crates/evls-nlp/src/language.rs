use std::fmt;

use evls_core::persist::{Reader, Writer};
use evls_core::{Persist, Pos, Result, WordRow};

use crate::lexicon::{Entry, EntryId, Glossary, Meaning, Rating, Statistics, Vocabulary};
use crate::tagger::Tagger;
use crate::text::Phrases;

/// All that evls knows of a language before it sees any level: words, tagger, phrases, corpus
/// statistics and glosses. It is cheap to clone. The [crate] page has an example.
#[derive(Clone)]
pub struct Language {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) tagger: Tagger,
    pub(crate) phrases: Phrases,
    pub(crate) statistics: Statistics,
    pub(crate) glossary: Glossary,
}

impl Language {
    /// A language that can analyze text, and has no statistics or glosses yet.
    pub fn new(vocabulary: Vocabulary, tagger: Tagger, phrases: Phrases) -> Self {
        let (statistics, glossary) = (Statistics::default(), Glossary::new([]));
        Self { vocabulary, tagger, phrases, statistics, glossary }
    }

    /// Sets the corpus statistics.
    pub fn with_statistics(self, statistics: Statistics) -> Self {
        Self { statistics, ..self }
    }

    /// Sets the ratings and meanings.
    pub fn with_glossary(self, glossary: Glossary) -> Self {
        Self { glossary, ..self }
    }

    /// Every word and phrase, in the order of their ids.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        self.vocabulary.entries()
    }

    /// The entry that has this id.
    pub fn entry(&self, id: EntryId) -> Entry<'_> {
        self.vocabulary.entry(id)
    }

    /// The entries that a word or phrase can be a form of, the likeliest first.
    pub fn readings(&self, word: &str) -> Vec<Entry<'_>> {
        self.vocabulary.readings(word)
    }

    /// The entry for a word or phrase out of context: in `pos` if it has one, or else the likeliest.
    pub fn look_up(&self, word: &str, pos: Option<Pos>) -> Option<Entry<'_>> {
        self.vocabulary.look_up(word, pos)
    }

    /// The entry that a row of a table means, by its part of speech or else by its sentence.
    pub fn entry_of<'a>(&'a self, row: &'a WordRow) -> Option<Entry<'a>> {
        crate::features::resolve(self, row, true).entry
    }

    /// The known words that `word` is made of, such as `kind` for `unkindly`.
    pub fn parts(&self, word: &str) -> Vec<Entry<'_>> {
        crate::word::parts(&self.vocabulary, &crate::normalize(word))
    }

    /// How many learners know the entry.
    pub fn rating(&self, id: EntryId) -> Rating {
        self.glossary.rating(id)
    }

    /// The entry's glosses, example and synonyms.
    pub fn meaning(&self, id: EntryId) -> Meaning<'_> {
        self.glossary.meaning(id)
    }

    /// The gloss of an entry's commonest meaning.
    pub fn gloss(&self, id: EntryId) -> Option<&str> {
        self.glosses(id).next()
    }

    /// The glosses of all its meanings, without the cost of a whole [`Meaning`].
    pub fn glosses(&self, id: EntryId) -> impl Iterator<Item = &str> {
        self.glossary.glosses(id)
    }

    /// One corpus statistic of a word, by its column name in [`Lexical`](crate::Lexical).
    pub fn statistic(&self, id: EntryId, column: &str) -> Option<f64> {
        self.statistics.value(id, column)
    }
}

impl Persist for Language {
    const NAME: &'static str = "language";

    fn write(&self, out: &mut Writer) -> Result<()> {
        self.vocabulary.write(out)?;
        self.tagger.write(out)?;
        self.phrases.write(out)?;
        self.statistics.write(out)?;
        self.glossary.write(out)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        Ok(Self {
            vocabulary: Vocabulary::read(input)?,
            tagger: Tagger::read(input)?,
            phrases: Phrases::read(input)?,
            statistics: Statistics::read(input)?,
            glossary: Glossary::read(input)?,
        })
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Language").field("entries", &self.entries().len()).finish_non_exhaustive()
    }
}
