//! Word features from a corpus's counts.

use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{
    Apply, Config, Context, Error, FeatureExtractor, Features, Persist, Result, Training, WordRow,
    Words,
};
use serde::Deserialize;

use super::keywords::general_share;
use super::{Corpus, Usage};
use crate::documents::terms::Terms;
use crate::{Language, normalize};

/// How much a field uses a word, as the column group `field`. It needs a [`Corpus`] and a
/// [`Language`] as resources, and keeps its own copy of the counts.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldFrequency {}

/// A fitted [`FieldFrequency`].
#[derive(Debug, Clone)]
pub struct FieldFrequencyColumns {
    language: Language,
    terms: Terms,
    usage: Vec<Usage>,
    /// The number of words in the corpus.
    size: f64,
}

const NAMES: [&str; 3] = ["field.frequency", "field.documents", "field.keyness"];

impl Config for FieldFrequency {
    fn name(&self) -> &'static str {
        FieldFrequencyColumns::NAME
    }
}

impl FeatureExtractor for FieldFrequency {
    type In = Words;
    type Out = Features;
    type Fitted = FieldFrequencyColumns;

    fn fit(&self, data: &Training<Words>, cx: &Context) -> Result<FieldFrequencyColumns> {
        data.require_rows(self.name())?;
        let missing = || {
            Error::settings(
                self.name(),
                "it needs a corpus; add one with `--corpus`, or as a resource",
            )
        };
        let corpus = cx.resource::<Corpus>().ok_or_else(missing)?;
        Ok(FieldFrequencyColumns {
            language: crate::features::language(self.name(), cx)?,
            terms: corpus.terms.clone(),
            usage: corpus.records.iter().map(|record| record.total_usage()).collect(),
            size: corpus.categories.iter().map(|category| category.words as f64).sum(),
        })
    }
}

impl FieldFrequencyColumns {
    fn values(&self, row: &WordRow) -> [f64; NAMES.len()] {
        let lemma =
            normalize(self.language.entry_of(row).map_or(row.word.trim(), |entry| entry.lemma));
        let usage =
            self.terms.get(&*lemma).map_or_else(Usage::default, |id| self.usage[id as usize]);
        let count = usage.count as f64;
        let expected = general_share(&self.language, &lemma) * self.size;
        // How much more the field uses the word than general English would in as much text.
        let keyness = count.ln_1p() - expected.ln_1p();
        [count.ln_1p(), (usage.documents as f64).ln_1p(), keyness]
    }
}

impl Apply<Words, Features> for FieldFrequencyColumns {
    fn apply(&self, words: &Words) -> Result<Features> {
        Features::from_rows(
            NAMES.map(String::from),
            words.iter().flat_map(|row| self.values(row)).collect(),
        )
    }
}

impl Persist for FieldFrequencyColumns {
    const NAME: &'static str = "field";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.part(&self.language)?;
        out.value(&(&self.terms.words, &self.usage, self.size))
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let language = input.part()?;
        let (words, usage, size): (Vec<String>, Vec<Usage>, f64) = input.value()?;
        require_consistent::<Self>(words.len() == usage.len())?;
        Ok(Self { language, terms: words.iter().collect(), usage, size })
    }
}
