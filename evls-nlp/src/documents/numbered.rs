//! Documents as the numbers of their commonest words.

use std::cmp::Reverse;

use evls_core::{Documents, Error, Result};

use super::split::each_word;
use super::terms::Terms;

pub struct Numbered {
    /// The commonest first.
    pub terms: Terms,
    /// How often each term is used.
    pub counts: Vec<u64>,
    /// The numbers of the words of each document, without the words that were left out.
    pub documents: Vec<Vec<u32>>,
}

impl Numbered {
    /// Keeps at most `max_words` of the words that are used `min_count` times. Errors name `stage`.
    pub fn new(stage: &str, texts: &Documents, min_count: u64, max_words: usize) -> Result<Self> {
        let mut all = Terms::default();
        let mut documents = vec![Vec::new(); texts.len()];
        for (text, ids) in texts.iter().zip(&mut documents) {
            each_word(text, |term| ids.push(all.add(term)));
        }
        let mut counts = vec![0; all.len()];
        for &id in documents.iter().flatten() {
            counts[id as usize] += 1;
        }
        let mut kept: Vec<usize> = (0..all.len()).filter(|&id| counts[id] >= min_count).collect();
        kept.sort_unstable_by_key(|&id| (Reverse(counts[id]), &all.words[id]));
        kept.truncate(max_words);
        if kept.is_empty() {
            let problem =
                format!("no word is used {min_count} times; give more text, or lower `min_count`");
            return Err(Error::data(stage, problem));
        }
        let mut renumbered = vec![None; all.len()];
        for (&old, new) in kept.iter().zip(0..) {
            renumbered[old] = Some(new);
        }
        for ids in &mut documents {
            *ids = ids.iter().filter_map(|&id| renumbered[id as usize]).collect();
        }
        let terms = kept.iter().map(|&id| &all.words[id]).collect();
        Ok(Self { terms, counts: kept.iter().map(|&id| counts[id]).collect(), documents })
    }
}
