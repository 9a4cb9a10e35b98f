//! Parts of speech, and the ways to write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

macro_rules! parts_of_speech {
    ($($variant:ident $tag:literal $name:literal [$($alias:literal),*],)*) => {
        /// A part of speech of Universal Dependencies.
        ///
        /// ```
        /// use evls_core::Pos;
        ///
        /// assert_eq!("Adjective".parse::<Pos>()?, Pos::Adj);
        /// assert_eq!(Pos::Adj.to_string(), "ADJ");
        /// # Ok::<(), evls_core::Error>(())
        /// ```
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "UPPERCASE")]
        pub enum Pos {
            $(#[doc = concat!("`", $tag, "`: ", $name, ".")] $variant,)*
        }

        impl Pos {
            /// Every part of speech, in the order of the variants.
            pub const ALL: [Pos; 17] = [$(Pos::$variant,)*];

            /// The tag, such as `ADJ`.
            pub fn tag(self) -> &'static str {
                match self { $(Pos::$variant => $tag,)* }
            }

            /// The English name, such as `adjective`.
            pub fn name(self) -> &'static str {
                match self { $(Pos::$variant => $name,)* }
            }

            fn aliases(self) -> &'static [&'static str] {
                match self { $(Pos::$variant => &[$($alias),*],)* }
            }
        }
    };
}

parts_of_speech! {
    Adj "ADJ" "adjective" ["a", "j", "jj"],
    Adp "ADP" "preposition" ["prep", "adposition"],
    Adv "ADV" "adverb" ["r", "rb"],
    Aux "AUX" "auxiliary verb"
        ["auxiliary", "modal", "modal verb", "modal auxiliary", "be verb", "do verb", "have verb"],
    Cconj "CCONJ" "conjunction" ["conj", "coordinating conjunction"],
    Det "DET" "determiner" ["article", "art", "definite article", "indefinite article"],
    Intj "INTJ" "interjection" ["exclamation", "exclam", "excl", "interj", "int"],
    Noun "NOUN" "noun" ["n", "nn"],
    Num "NUM" "number" ["numeral"],
    Part "PART" "particle" ["infinitive to", "infinitive marker"],
    Pron "PRON" "pronoun" [],
    Propn "PROPN" "name" ["proper noun"],
    Punct "PUNCT" "punctuation" [],
    Sconj "SCONJ" "subordinating conjunction" [],
    Sym "SYM" "symbol" [],
    Verb "VERB" "verb" ["v", "vb", "vt", "vi", "phrasal verb", "phr v"],
    X "X" "other" [],
}

impl Pos {
    /// Whether it is a noun, a verb, an adjective or an adverb.
    pub fn is_content(self) -> bool {
        matches!(self, Self::Noun | Self::Verb | Self::Adj | Self::Adv)
    }
}

impl FromStr for Pos {
    type Err = Error;

    /// Reads a tag, an English name or a dictionary's abbreviation, in any letter case.
    fn from_str(text: &str) -> Result<Self> {
        let plain = text.replace(['-', '_'], " ").replace(['.', '(', ')'], "");
        let is_written = |name: &&str| name.eq_ignore_ascii_case(plain.trim());
        Self::ALL
            .into_iter()
            .find(|pos| [pos.tag(), pos.name()].iter().chain(pos.aliases()).any(is_written))
            .ok_or_else(|| {
                let remedy = "write a name such as noun, or a tag such as NOUN";
                Error::data("part of speech", format!("`{text}` is not known; {remedy}"))
            })
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.tag())
    }
}
