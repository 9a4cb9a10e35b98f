use std::fmt;

use evls_core::persist::{Reader, Writer};
use evls_core::{Persist, Pos, Result, WordRow};

use crate::lexicon::{
    Caution, Entry, EntryId, Glossary, Meaning, NameUse, Rating, Statistics, Vocabulary,
};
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

    /// The entry's glosses, example and synonyms, for someone who looks it up.
    pub fn meaning(&self, id: EntryId) -> Meaning<'_> {
        self.glossary.meaning(id)
    }

    /// The gloss of an entry's commonest meaning, to show beside a text.
    ///
    /// A meaning with a [`Caution`] is given only if the word can mean nothing else. Otherwise there
    /// is no gloss, since a rarer meaning would mostly be the wrong one.
    pub fn gloss(&self, id: EntryId) -> Option<&str> {
        self.gloss_as_written(id, self.entry(id).lemma)
    }

    /// As [`Language::gloss`], for one use of the entry. How it is `written` may give it other
    /// meanings: a capital makes a name, and an inflection may be a word of its own.
    pub fn gloss_as_written(&self, id: EntryId, written: &str) -> Option<&str> {
        let gloss = self.glosses(id).next()?;
        let may_be_innocent = || {
            self.has_innocent_meaning(written) || self.has_innocent_meaning(self.entry(id).lemma)
        };
        if Caution::of(gloss).is_some() && may_be_innocent() { None } else { Some(gloss) }
    }

    fn has_innocent_meaning(&self, spelling: &str) -> bool {
        let may_be_name = spelling.starts_with(char::is_uppercase)
            || self.vocabulary.form(spelling).name_use() > NameUse::Rare;
        // The words of a phrase can always be meant one by one.
        let is_phrase = spelling.contains(char::is_whitespace);
        let readings = self.readings(spelling);
        let mut glosses = readings.iter().flat_map(|entry| self.glosses(entry.id));
        may_be_name || is_phrase || glosses.any(|gloss| Caution::of(gloss).is_none())
    }

    /// The glosses of all its meanings, without the cost of a whole [`Meaning`].
    pub fn glosses(&self, id: EntryId) -> impl Iterator<Item = &str> {
        self.glossary.glosses(id)
    }

    /// Whether any meaning of the entry has a [`Caution`]. Such a word is never offered as a synonym
    /// or as a wrong option.
    pub fn is_delicate(&self, id: EntryId) -> bool {
        self.glosses(id).any(|gloss| Caution::of(gloss).is_some())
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
        let vocabulary = Vocabulary::read(input)?;
        if !input.is_embedded() {
            vocabulary.check_readings()?;
        }
        let entries = vocabulary.entries().len();
        Ok(Self {
            vocabulary,
            tagger: Tagger::read(input)?,
            phrases: Phrases::read(input)?,
            statistics: Statistics::read(input, entries)?,
            glossary: Glossary::read(input, entries)?,
        })
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Language").field("entries", &self.entries().len()).finish_non_exhaustive()
    }
}
