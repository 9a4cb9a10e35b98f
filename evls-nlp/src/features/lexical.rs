//! The stage that gives each word its corpus features.

use std::sync::Arc;

use evls_core::persist::{Reader, Writer};
use evls_core::{
    Apply, Config, Context, FeatureExtractor, Features, Persist, Pos, Result, Training, Words,
};
use serde::Deserialize;

use super::context::SentenceColumns;
use super::resolve::{Resolved, resolve};
use super::{mean, prepare};
use crate::{Language, Pack};

/// The corpus features of a word. None comes from a word list or from graded text.
///
/// Columns are named `group.column`. The groups are `frequency`, `dispersion`, `genre`, `sound`,
/// `senses`, `family`, `embedding`, `ngram`, `form` and `pos`. If the training rows have
/// sentences there is also `sentence`, which is NaN for a row that has none. A phrase is described
/// by its rarest word, and a word outside the lexicon by its form and its parts.
///
/// ```
/// use std::sync::Arc;
/// use evls_core::{Apply, Context, FeatureExtractor, Training, Words, persist::Reader};
/// use evls_nlp::{Language, Lexical};
///
/// let english: Language = Reader::embedded(evls_data::ENGLISH)?.part()?;
/// let cx = Context::default().with_resource(Arc::new(english));
/// let words = Words::from_iter(["house", "hovel"]);
/// let features = Lexical::default().fit(&Training::new(words.clone()), &cx)?.apply(&words)?;
/// assert_eq!(features.names()[0], "frequency.written");
/// assert!(features.to_dense()[[0, 0]] > features.to_dense()[[1, 0]]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lexical {}

/// A fitted [`Lexical`]. It holds its language, so a later lexicon cannot change it.
#[derive(Debug, Clone)]
pub struct LexicalColumns {
    language: Language,
    sentences: bool,
    names: Arc<[String]>,
}

/// Works out one column of a row.
type Measure = fn(&Language, &Resolved) -> f64;

fn has_ending(row: &Resolved, endings: &[&str]) -> f64 {
    let lemma = row.rarest().lemma();
    endings.iter().any(|ending| lemma.ends_with(ending)).into()
}

fn zipfs(row: &Resolved) -> impl Iterator<Item = f64> {
    row.words.iter().map(|word| word.form.zipf())
}

fn part_zipfs(language: &Language, row: &Resolved) -> impl Iterator<Item = f64> {
    row.rarest().parts.iter().map(|part| language.vocabulary.form(part.lemma).zipf())
}

/// The columns that are worked out for each row, and not read from the statistics.
const MEASURES: [(&str, Measure); 27] = [
    ("frequency.form", |_, row| row.rarest().form.zipf()),
    ("frequency.mean_word", |_, row| mean(zipfs(row))),
    ("frequency.commonest_word", |_, row| zipfs(row).fold(0.0, f64::max)),
    ("family.parts", |_, row| row.rarest().parts.len() as f64),
    ("family.part_frequency", |language, row| {
        part_zipfs(language, row).reduce(f64::min).unwrap_or(row.rarest().form.zipf())
    }),
    ("ngram.letter_surprise", |language, row| {
        mean(language.statistics.letter_surprises(&row.rarest().spelling))
    }),
    ("ngram.oddest_letter", |language, row| {
        language.statistics.letter_surprises(&row.rarest().spelling).fold(0.0, f64::max)
    }),
    ("form.letters", |_, row| row.rarest().spelling.chars().count().min(20) as f64),
    ("form.length", |_, row| (row.written.chars().count().min(80) as f64).ln_1p()),
    ("form.words", |_, row| (row.words.len().min(8) as f64).ln()),
    ("form.phrase", |_, row| row.written.contains(' ').into()),
    ("form.hyphen", |_, row| row.written.contains('-').into()),
    ("form.unlisted", |_, row| row.entry.is_none().into()),
    ("form.name", |_, row| f64::from(row.rarest().form.name_use() as u8)),
    ("form.inflected", |_, row| {
        row.entry.is_some_and(|entry| !entry.lemma.eq_ignore_ascii_case(row.written)).into()
    }),
    // A list may be typed in any case, so capitals count only in a sentence.
    ("form.capital", |_, row| {
        (row.around.is_some() && row.written.starts_with(char::is_uppercase)).into()
    }),
    ("form.capitals", |_, row| {
        (row.around.is_some() && !row.written.contains(char::is_lowercase)).into()
    }),
    ("form.latin_noun", |_, row| {
        has_ending(row, &["tion", "sion", "ity", "ment", "ence", "ance", "ism"])
    }),
    ("form.latin_adjective", |_, row| {
        has_ending(row, &["ous", "ive", "al", "ic", "ent", "ant", "ble"])
    }),
    ("form.latin_verb", |_, row| has_ending(row, &["ate", "ize", "ise", "ify"])),
    ("form.native_ending", |_, row| has_ending(row, &["ness", "less", "ful", "ly", "ish", "ship"])),
    ("form.participle", |_, row| has_ending(row, &["ing", "ed"])),
    ("pos.noun", |_, row| (row.pos == Some(Pos::Noun)).into()),
    ("pos.verb", |_, row| (row.pos == Some(Pos::Verb)).into()),
    ("pos.adjective", |_, row| (row.pos == Some(Pos::Adj)).into()),
    ("pos.adverb", |_, row| (row.pos == Some(Pos::Adv)).into()),
    ("pos.name", |_, row| (row.pos == Some(Pos::Propn)).into()),
];

impl LexicalColumns {
    fn new(language: Language, sentences: bool) -> Self {
        let mut names: Vec<String> = language.statistics.names().map(String::from).collect();
        names.extend(MEASURES.map(|(name, _)| name.to_owned()));
        if sentences {
            names.extend(SentenceColumns::names());
        }
        Self { language, sentences, names: names.into() }
    }
}

impl Config for Lexical {
    fn name(&self) -> &'static str {
        LexicalColumns::NAME
    }
}

impl FeatureExtractor for Lexical {
    type In = Words;
    type Out = Features;
    type Fitted = LexicalColumns;

    fn fit(&self, data: &Training<Words>, cx: &Context) -> Result<LexicalColumns> {
        let (language, sentences) = prepare(self.name(), data, cx)?;
        if sentences {
            language.require_pack(Pack::Training, self.name())?;
        }
        Ok(LexicalColumns::new(language, sentences))
    }
}

impl Apply<Words, Features> for LexicalColumns {
    fn apply(&self, words: &Words) -> Result<Features> {
        let language = &self.language;
        let sentence = self.sentences.then(|| SentenceColumns::new(&language.statistics));
        let mut values = Vec::with_capacity(words.len() * self.names.len());
        for row in words.iter() {
            let row = resolve(language, row, self.sentences);
            let word = row.rarest();
            let id = word.entry.map(|entry| entry.id);
            let main_part = word.parts.last().map(|part| part.id);
            values.extend(language.statistics.row(id, main_part));
            values.extend(MEASURES.map(|(_, measure)| measure(language, &row)));
            if let Some(columns) = &sentence {
                columns.extend(language, &row, &mut values);
            }
        }
        Features::from_rows(Arc::clone(&self.names), values)
    }
}

impl Persist for LexicalColumns {
    const NAME: &'static str = "lexical";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.part(&self.language)?;
        out.value(&self.sentences)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        Ok(Self::new(input.part()?, input.value()?))
    }
}
