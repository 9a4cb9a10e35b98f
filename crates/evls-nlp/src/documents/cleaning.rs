use std::sync::LazyLock;

use evls_core::persist::{Reader, Writer};
use evls_core::{Apply, Config, Context, Documents, FeatureExtractor, Persist, Result, Training};
use rayon::prelude::*;
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::terms::each_word;
use crate::{Kind, Language, normalize};

/// Rewrites each document as its words, in lower case with a space between them.
/// The [module](super) has an example.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cleaning {
    /// Whether NLTK's English stop words are dropped. They include `not`.
    pub drop_stop_words: bool,
    /// The form in which words are written.
    pub form: WordForm,
}

/// The form of a cleaned word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WordForm {
    /// As it stands.
    Written,
    /// Its stem, by Porter's revised (Snowball) algorithm.
    Stem,
    /// Its lemma in context, which needs a [`Language`] as a resource. A phrase becomes `give_up`.
    Lemma,
}

/// A fitted [`Cleaning`].
#[derive(Debug, Clone)]
pub struct Cleaner {
    settings: Cleaning,
    language: Option<Language>,
}

pub fn is_stop_word(word: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| stop_words::get(stop_words::LANGUAGE::English).iter().copied().collect());
    ALL.contains(word)
}

impl Default for Cleaning {
    fn default() -> Self {
        Self { drop_stop_words: true, form: WordForm::Written }
    }
}

impl Config for Cleaning {
    fn name(&self) -> &'static str {
        Cleaner::NAME
    }
}

impl FeatureExtractor for Cleaning {
    type In = Documents;
    type Out = Documents;
    type Fitted = Cleaner;

    fn fit(&self, data: &Training<Documents>, cx: &Context) -> Result<Cleaner> {
        data.require_rows(self.name())?;
        let language =
            (self.form == WordForm::Lemma).then(|| crate::features::language(self.name(), cx));
        Ok(Cleaner { settings: self.clone(), language: language.transpose()? })
    }
}

impl Cleaner {
    /// Cleans one text.
    pub fn clean(&self, text: &str) -> String {
        let (mut clean, stemmer) = (String::new(), Stemmer::create(Algorithm::English));
        let mut add = |word: &str| {
            if !(self.settings.drop_stop_words && is_stop_word(word)) {
                let word = if self.settings.form == WordForm::Stem {
                    stemmer.stem(word)
                } else {
                    word.into()
                };
                clean.extend([if clean.is_empty() { "" } else { " " }, &word]);
            }
        };
        match &self.language {
            Some(language) => {
                let tokens = language.analyze(text).into_iter();
                let words = tokens.filter(|token| !token.continues && token.kind != Kind::Address);
                words.for_each(|token| add(&normalize(&token.lemma).replace([' ', '-'], "_")));
            }
            None => each_word(text, |term| add(term.text())),
        }
        clean
    }
}

impl Apply<Documents, Documents> for Cleaner {
    fn apply(&self, texts: &Documents) -> Result<Documents> {
        Ok(texts.par_iter().map(|text| self.clean(text)).collect::<Vec<_>>().into_iter().collect())
    }
}

impl Persist for Cleaner {
    const NAME: &'static str = "cleaning";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&self.settings)?;
        self.language.iter().try_for_each(|language| out.part(language))
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let settings: Cleaning = input.value()?;
        let language = (settings.form == WordForm::Lemma).then(|| input.part()).transpose()?;
        Ok(Self { settings, language })
    }
}
