//! Cleans documents: drops stop words, and writes the rest as stems or lemmas.

use std::sync::LazyLock;

use evls_core::persist::{Reader, Writer};
use evls_core::{Apply, Config, Context, Documents, FeatureExtractor, Persist, Result, Training};
use rayon::prelude::*;
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::split::each_word;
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

/// Whether a word in lower case is on NLTK's list of those too common to tell texts apart.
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
        let language = match self.form {
            WordForm::Lemma => Some(crate::features::language(self.name(), cx)?),
            WordForm::Written | WordForm::Stem => None,
        };
        Ok(Cleaner { settings: self.clone(), language })
    }
}

impl Cleaner {
    /// Cleans one text.
    pub fn clean(&self, text: &str) -> String {
        let stemmer = Stemmer::create(Algorithm::English);
        let mut clean = String::new();
        let mut add = |word: &str| {
            if self.settings.drop_stop_words && is_stop_word(word) {
                return;
            }
            if !clean.is_empty() {
                clean.push(' ');
            }
            if self.settings.form == WordForm::Stem {
                clean.push_str(&stemmer.stem(word));
            } else {
                clean.push_str(word);
            }
        };
        match &self.language {
            Some(language) => {
                for token in language.analyze(text) {
                    if !token.continues && token.kind != Kind::Address {
                        add(&normalize(&token.lemma).replace([' ', '-'], "_"));
                    }
                }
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
        if let Some(language) = &self.language {
            out.part(language)?;
        }
        Ok(())
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let settings: Cleaning = input.value()?;
        let language = if settings.form == WordForm::Lemma { Some(input.part()?) } else { None };
        Ok(Self { settings, language })
    }
}
