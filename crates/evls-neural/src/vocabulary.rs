//! From sentences to numbers, and back.

use std::cmp::Reverse;

use evls_core::{Error, Result};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Any word that is not in the vocabulary.
pub const UNKNOWN: u32 = 1;
/// The start and the end of a sentence.
pub const EDGE: u32 = 2;
/// A word that was taken out, and is to be filled in.
pub const GAP: u32 = 3;
/// The filling of a gap that stays empty.
pub const NOTHING: u32 = 4;
/// The id of the first real word. Below it are the ids above, and 0 for padding.
pub const FIRST_WORD: u32 = 5;
/// Longer sentences are not trained on.
const LONGEST: usize = 60;

/// The words and the marks of a sentence, in lower case. Spaces part them, and so does punctuation
/// at either end of a word.
///
/// ```
/// assert_eq!(evls_neural::tokens("Well, it's \"on-line\"."), ["well", ",", "it's", "\"", "on-line", "\"", "."]);
/// ```
pub fn tokens(sentence: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for word in sentence.to_lowercase().split_whitespace() {
        let rest = word.trim_start_matches(is_punctuation);
        let core = rest.trim_end_matches(is_punctuation);
        tokens.extend(split_punctuation(&word[..word.len() - rest.len()]));
        if !core.is_empty() {
            tokens.push(core.to_owned());
        }
        tokens.extend(split_punctuation(&rest[core.len()..]));
    }
    tokens
}

fn is_punctuation(c: char) -> bool {
    ".,;:!?\"“”()".contains(c)
}

/// A token for each mark, except that a row of full stops is one token.
fn split_punctuation(run: &str) -> Vec<String> {
    let marks: Vec<char> = run.chars().collect();
    marks.chunk_by(|a, b| *a == '.' && *b == '.').map(String::from_iter).collect()
}

/// The commonest words of a corpus, the commonest first.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Vocabulary {
    pub words: Vec<String>,
    ids: FxHashMap<String, u32>,
}

impl From<Vec<String>> for Vocabulary {
    fn from(words: Vec<String>) -> Self {
        Self { ids: words.iter().cloned().zip(FIRST_WORD..).collect(), words }
    }
}

impl From<Vocabulary> for Vec<String> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.words
    }
}

impl Vocabulary {
    pub fn new<'s>(sentences: impl IntoIterator<Item = &'s str>, most: usize) -> Self {
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        for word in sentences.into_iter().flat_map(tokens) {
            *counts.entry(word).or_default() += 1;
        }
        let mut words: Vec<_> =
            counts.into_iter().map(|(word, count)| (Reverse(count), word)).collect();
        words.sort_unstable();
        words.into_iter().take(most).map(|(_, word)| word).collect::<Vec<_>>().into()
    }

    /// The number of ids, the reserved ones included.
    pub fn size(&self) -> usize {
        self.words.len() + FIRST_WORD as usize
    }

    pub fn id(&self, word: &str) -> u32 {
        self.ids.get(word).copied().unwrap_or(UNKNOWN)
    }

    pub fn word(&self, id: u32) -> Option<&str> {
        self.words.get(id.checked_sub(FIRST_WORD)? as usize).map(String::as_str)
    }

    pub fn encode(&self, sentence: &str) -> Vec<u32> {
        tokens(sentence).iter().map(|word| self.id(word)).collect()
    }

    /// The sentences that can be trained on. It is an error if there are none.
    pub fn corpus<'s>(
        &self,
        sentences: impl IntoIterator<Item = &'s str>,
    ) -> Result<Vec<Vec<u32>>> {
        let all: Vec<_> = sentences
            .into_iter()
            .map(|one| self.encode(one))
            .filter(|ids| (1..=LONGEST).contains(&ids.len()))
            .collect();
        if all.is_empty() {
            return Err(Error::data(
                "corpus",
                "it has no sentence of 1 to 60 words; give one sentence to a line",
            ));
        }
        Ok(all)
    }
}
