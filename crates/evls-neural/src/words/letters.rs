//! The stage that spells each word as a row of numbers.

use evls_core::persist::{Reader, Writer};
use evls_core::{
    Apply, Config, Context, FeatureExtractor, Features, Persist, Result, Training, Words,
};
use serde::Deserialize;

/// How the name of each column starts.
pub const GROUP: &str = "letter.";
/// The number of codes: 0 for padding, and those that [`code`] gives.
pub const SYMBOLS: usize = 29;
const LENGTH: usize = 24;

fn code(letter: char) -> f64 {
    match letter.to_ascii_lowercase() {
        letter @ 'a'..='z' => f64::from(letter as u8 - b'a' + 3),
        ' ' | '-' => 2.0,
        _ => 1.0,
    }
}

/// The first 24 letters of a word as numbers, in the column group `letter`. A
/// [`LetterNetwork`](super::LetterNetwork) reads them, beside any other features.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Letters {}

impl Config for Letters {
    fn name(&self) -> &'static str {
        Self::NAME
    }
}

impl FeatureExtractor for Letters {
    type In = Words;
    type Out = Features;
    type Fitted = Self;

    fn fit(&self, data: &Training<Words>, _: &Context) -> Result<Self> {
        data.require_rows(self.name())?;
        Ok(Self {})
    }
}

impl Apply<Words, Features> for Letters {
    fn apply(&self, words: &Words) -> Result<Features> {
        let codes = words
            .iter()
            .flat_map(|row| row.word.chars().map(code).chain(std::iter::repeat(0.0)).take(LENGTH));
        Features::from_rows(
            (0..LENGTH).map(|at| format!("{GROUP}{at}")).collect::<Vec<_>>(),
            codes.collect(),
        )
    }
}

impl Persist for Letters {
    const NAME: &'static str = "letters";

    fn write(&self, _: &mut Writer) -> Result<()> {
        Ok(())
    }

    fn read(_: &mut Reader, _: u32) -> Result<Self> {
        Ok(Self {})
    }
}
