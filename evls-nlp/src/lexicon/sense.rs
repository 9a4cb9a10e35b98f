//! The identity of one meaning of a word.

use std::fmt;
use std::str::FromStr;

use evls_core::{Error, Pos, Result};
use serde::{Deserialize, Serialize};

/// The place of a sense, in one spelling, in its [`Language`](crate::Language). It is quick to
/// compare, and means nothing in another language or release: store a [`SenseKey`] instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SenseId(pub(crate) u32);

impl SenseId {
    /// The place as a number from 0, for a table with a row for each sense.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The name of a sense, which means the same in every release: `crane/NOUN/machine`.
///
/// Without its label, as in `crane/NOUN`, it names the usual sense in that part of speech. A word
/// outside the lexicon has the part of speech `X`.
///
/// ```
/// use evls_core::Pos;
/// use evls_nlp::SenseKey;
///
/// let key: SenseKey = "crane/NOUN/machine".parse()?;
/// assert_eq!((key.lemma(), key.pos(), key.label()), ("crane", Pos::Noun, Some("machine")));
/// assert!("color/colour".parse::<SenseKey>().is_err());
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SenseKey {
    lemma: String,
    pos: Pos,
    label: Option<String>,
}

impl SenseKey {
    /// The key of a lemma in a part of speech, with the label of one of its senses.
    pub fn new(lemma: &str, pos: Pos, label: Option<&str>) -> Self {
        Self { lemma: lemma.to_owned(), pos, label: label.map(String::from) }
    }

    /// The key of a word that the lexicon lacks.
    pub fn unlisted(word: &str) -> Self {
        Self::new(&crate::word::normalize(word), Pos::X, None)
    }

    /// The dictionary form. Spelling variants all have that of one of them.
    pub fn lemma(&self) -> &str {
        &self.lemma
    }

    /// The part of speech.
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// The word that tells this sense from the others of its lemma and part of speech.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }
}

impl fmt::Display for SenseKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.lemma, self.pos.tag())?;
        match &self.label {
            Some(label) => write!(f, "/{label}"),
            None => Ok(()),
        }
    }
}

const OPEN: [Pos; 4] = [Pos::Noun, Pos::Verb, Pos::Adj, Pos::Adv];

/// The lemma and the part of speech of `lemma/POS`. The lemma may have a slash of its own.
fn split_pos(text: &str) -> Option<(&str, Pos)> {
    let (lemma, tag) = text.rsplit_once('/')?;
    // Other tags need their capitals, or the pair of words `piece/part` would be a key.
    let is_named =
        |pos: &Pos| pos.tag() == tag || OPEN.contains(pos) && pos.tag().eq_ignore_ascii_case(tag);
    let pos = Pos::ALL.into_iter().find(is_named)?;
    if lemma.is_empty() { None } else { Some((lemma, pos)) }
}

impl FromStr for SenseKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        // A label is in lower case, so the key `be/AUX/verb` has one, and `noun/verb/X` has none.
        if let Some((start, label)) = text.rsplit_once('/')
            && !label.is_empty()
            && Pos::ALL.iter().all(|pos| pos.tag() != label)
            && let Some((lemma, pos)) = split_pos(start)
        {
            return Ok(Self::new(lemma, pos, Some(&label.to_lowercase())));
        }
        if let Some((lemma, pos)) = split_pos(text) {
            return Ok(Self::new(lemma, pos, None));
        }
        Err(Error::data(
            "sense",
            format!("`{text}` is no sense key; write one such as crane/NOUN/machine"),
        ))
    }
}

impl TryFrom<String> for SenseKey {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<SenseKey> for String {
    fn from(key: SenseKey) -> Self {
        key.to_string()
    }
}
