//! The part of counting that runs on all threads: from a block of text to its words.

use std::sync::Arc;

use evls_core::Pos;

use super::examples;
use crate::{Block, EntryId, Kind, Language, Token, normalize};

/// Anything longer is a code, or words run together.
const LONGEST_WORD: usize = 48;

/// A word's entry in the lexicon, or its spelling if it has none.
pub enum Lemma {
    Listed(EntryId),
    Unlisted(String),
}

/// The words of a block, without numbers, addresses and foreign words.
#[derive(Default)]
pub struct BlockWords {
    pub words: Vec<(Lemma, Pos)>,
    pub examples: Vec<Example>,
}

/// A sentence that could serve as an example of its words.
pub struct Example {
    /// The lower, the better the example.
    pub penalty: u16,
    pub sentence: Arc<str>,
    /// The places of its words in [`BlockWords::words`].
    pub words: std::ops::Range<usize>,
}

impl BlockWords {
    /// Reads a block of `text`.
    pub fn read(language: &Language, text: &str, block: Block) -> Self {
        let mut tokens = Vec::new();
        language.analyze_block(block, |token| tokens.push(token));
        let mut found = Self::default();
        for tokens in tokens.chunk_by(|a, b| a.sentence == b.sentence) {
            let first = found.words.len();
            for token in tokens.iter().filter(|token| !token.continues) {
                if let Some(lemma) = lemma_of(token) {
                    found.words.push((lemma, token.pos));
                }
            }
            let sentence = &text[tokens[0].sentence.clone()];
            if let Some(penalty) = examples::penalty(language, sentence, tokens) {
                let words = first..found.words.len();
                found.examples.push(Example { penalty, sentence: single_spaced(sentence), words });
            }
        }
        found
    }
}

/// The lemma under which a token is counted, if it is counted at all.
fn lemma_of(token: &Token) -> Option<Lemma> {
    match token.kind {
        Kind::Entry(id) => Some(Lemma::Listed(id)),
        Kind::Unknown | Kind::Name if token.lemma.len() <= LONGEST_WORD => {
            Some(Lemma::Unlisted(normalize(&token.lemma)))
        }
        _ => None,
    }
}

fn single_spaced(sentence: &str) -> Arc<str> {
    if sentence.contains(['\n', '\r', '\t', '\u{a0}']) || sentence.contains("  ") {
        sentence.split_whitespace().collect::<Vec<_>>().join(" ").into()
    } else {
        sentence.into()
    }
}
