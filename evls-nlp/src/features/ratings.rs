//! The stage that gives each word its ratings as features.

use evls_core::persist::{Reader, Writer};
use evls_core::{
    Apply, Config, Context, FeatureExtractor, Features, Persist, Result, Training, Words,
};
use serde::Deserialize;

use super::resolve::{Resolved, RowWord, resolve};
use super::{mean, prepare};
use crate::{Entry, Language};

/// The model-labelled ratings of a word, of its other parts of speech and of its parts, as the
/// column group `rating`. It is used as [`Lexical`](crate::Lexical) is.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ratings {}

/// A fitted [`Ratings`].
#[derive(Debug, Clone)]
pub struct RatingColumns {
    language: Language,
    sentences: bool,
}

const NAMES: [&str; 7] = [
    "rating.percent",
    "rating.log_odds",
    "rating.estimated",
    "rating.best_pos",
    "rating.parts",
    "rating.hardest_word",
    "rating.mean_word",
];

/// The share of those who know the parts of an unlisted word who are taken to know the word.
const TRANSPARENCY: f64 = 0.3;

impl RatingColumns {
    fn percent(&self, entry: &Entry) -> f64 {
        self.language.rating(entry.id).percent()
    }

    /// The rating of the hardest part, if the word has parts.
    fn of_parts(&self, word: &RowWord) -> Option<f64> {
        word.parts.iter().map(|part| self.percent(part)).reduce(f64::min)
    }

    fn of_word(&self, word: &RowWord) -> f64 {
        match &word.entry {
            Some(entry) => self.percent(entry),
            None => TRANSPARENCY * self.of_parts(word).unwrap_or(0.0),
        }
    }

    fn values(&self, row: &Resolved) -> [f64; NAMES.len()] {
        let word_percents = || row.words.iter().map(|word| self.of_word(word));
        let hardest = word_percents().fold(100.0, f64::min);
        let percent = row.entry.map_or(hardest, |entry| self.percent(&entry));
        let homographs =
            row.entry.iter().flat_map(|entry| self.language.vocabulary.homographs(entry.lemma));
        [
            percent,
            // Two points of room at each end keep the log odds finite.
            ((percent + 2.0) / (102.0 - percent)).ln(),
            row.entry.map_or(percent, |entry| self.language.rating(entry.id).estimated),
            homographs.map(|entry| self.percent(&entry)).fold(percent, f64::max),
            self.of_parts(row.rarest()).unwrap_or(percent),
            hardest,
            mean(word_percents()),
        ]
    }
}

impl Config for Ratings {
    fn name(&self) -> &'static str {
        RatingColumns::NAME
    }
}

impl FeatureExtractor for Ratings {
    type In = Words;
    type Out = Features;
    type Fitted = RatingColumns;

    fn fit(&self, data: &Training<Words>, cx: &Context) -> Result<RatingColumns> {
        let (language, sentences) = prepare(self.name(), data, cx)?;
        Ok(RatingColumns { language, sentences })
    }
}

impl Apply<Words, Features> for RatingColumns {
    fn apply(&self, words: &Words) -> Result<Features> {
        let values =
            words.iter().flat_map(|row| self.values(&resolve(&self.language, row, self.sentences)));
        Features::from_rows(NAMES.map(String::from), values.collect())
    }
}

impl Persist for RatingColumns {
    const NAME: &'static str = "ratings";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.part(&self.language)?;
        out.value(&self.sentences)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        Ok(Self { language: input.part()?, sentences: input.value()? })
    }
}
