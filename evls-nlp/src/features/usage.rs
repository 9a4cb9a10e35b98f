//! The stage that turns each word into its counts across a corpus.

use evls_core::persist::{Reader, Writer};
use evls_core::{
    Apply, Config, Context, FeatureExtractor, Persist, Result, Signals, Training, Words,
};
use serde::Deserialize;

use super::prepare;
use super::resolve::resolve;
use crate::{Language, Pack};

/// A word as a signal: its counts in equal slices of an encyclopedia, from the slice with the
/// commonest words to that with the rarest. An easy word's counts fall, and a hard word's rise.
///
/// A phrase has the series of its rarest word, and a word outside the lexicon has all zeros.
///
/// ```
/// use std::sync::Arc;
/// use evls_core::{Apply, Context, FeatureExtractor, Training, Words, persist::Reader};
///
/// let english: evls_nlp::Language = Reader::embedded(evls_data::ENGLISH)?.part()?;
/// let english = english.with_pack(Reader::embedded(evls_data_training::TRAINING)?)?;
/// let words = Words::from_iter(["people"]);
/// let cx = Context::default().with_resource(Arc::new(english));
/// let usage = evls_nlp::UsageSignal::default().fit(&Training::new(words.clone()), &cx)?.apply(&words)?;
/// assert!(usage[0].first() > usage[0].last());
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UsageSignal {}

/// A fitted [`UsageSignal`].
#[derive(Debug, Clone)]
pub struct UsageSeries(Language);

impl Config for UsageSignal {
    fn name(&self) -> &'static str {
        UsageSeries::NAME
    }
}

impl FeatureExtractor for UsageSignal {
    type In = Words;
    type Out = Signals;
    type Fitted = UsageSeries;

    fn fit(&self, data: &Training<Words>, cx: &Context) -> Result<UsageSeries> {
        let (language, _) = prepare(self.name(), data, cx)?;
        language.require_pack(Pack::Training, self.name())?;
        Ok(UsageSeries(language))
    }
}

impl Apply<Words, Signals> for UsageSeries {
    fn apply(&self, words: &Words) -> Result<Signals> {
        let entry = |row| resolve(&self.0, row, false).rarest().entry.map(|entry| entry.id);
        let counts = self.0.counts.clone().unwrap_or_default();
        Ok(words.iter().map(|row| counts.usage(entry(row))).collect())
    }
}

impl Persist for UsageSeries {
    const NAME: &'static str = "usage";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.part(&self.0)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        input.part().map(Self)
    }
}
