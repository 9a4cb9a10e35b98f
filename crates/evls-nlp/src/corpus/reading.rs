//! The part of counting that runs on all threads: from a block of text to its words.

use std::sync::Arc;

use evls_core::Pos;

use super::examples;
use crate::{Block, EntryId, Kind, Language, normalize};

/// Anything longer is a code, or words run together.
const LONGEST_WORD: usize = 48;

pub enum Lemma {
    Listed(EntryId),
    Unlisted(String),
}

/// The words of a block, without numbers, addresses and foreign words.
#[derive(Default)]
pub struct Reading {
    pub words: Vec<(Lemma, Pos)>,
    pub examples: Vec<Example>,
}

pub struct Example {
    pub penalty: u16,
    pub sentence: Arc<str>,
    pub words: std::ops::Range<usize>,
}

/// Reads a block of `text`.
pub fn read(language: &Language, text: &str, block: Block) -> Reading {
    let (mut tokens, mut reading) = (Vec::new(), Reading::default());
    language.analyze_block(block, |token| tokens.push(token));
    for tokens in tokens.chunk_by(|a, b| a.sentence == b.sentence) {
        let first = reading.words.len();
        reading.words.extend(tokens.iter().filter(|token| !token.continues).filter_map(|token| {
            let lemma = match token.kind {
                Kind::Entry(id) => Lemma::Listed(id),
                Kind::Unknown | Kind::Name if token.lemma.len() <= LONGEST_WORD => {
                    Lemma::Unlisted(normalize(&token.lemma))
                }
                _ => return None,
            };
            Some((lemma, token.pos))
        }));
        let sentence = &text[tokens[0].sentence.clone()];
        if let Some(penalty) = examples::penalty(language, sentence, tokens) {
            let is_tidy =
                !sentence.contains(['\n', '\r', '\t', '\u{a0}']) && !sentence.contains("  ");
            let tidied = || sentence.split_whitespace().collect::<Vec<_>>().join(" ").into();
            let sentence = if is_tidy { sentence.into() } else { tidied() };
            reading.examples.push(Example { penalty, sentence, words: first..reading.words.len() });
        }
    }
    reading
}
