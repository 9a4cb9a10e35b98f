//! The teachable words that are near a topic in meaning.

use std::sync::{Arc, PoisonError, RwLock};

use evls::Pos;
use evls::nlp::normalize;
use rustc_hash::FxHashMap;

use super::{Dictionary, Teachable};
use crate::assess::meanings;

const MOST_WORDS: usize = 150;
const LEAST_COSINE: f64 = 0.4;
const MOST_TOPICS: usize = 20_000;

/// For each topic that was searched, the places of its words among all the teachable ones.
pub type SimilarWords = RwLock<FxHashMap<String, Arc<[usize]>>>;

impl Dictionary {
    /// Whether a field that the corpus lacks still gets words, from the meaning of its name.
    pub fn has_words_near(&self, field: &str) -> bool {
        !self.similar(field).is_empty()
    }

    /// The words whose vectors are nearest to those of the words of `topic`, the nearest first.
    pub(crate) fn similar(&self, topic: &str) -> Vec<&Teachable> {
        let remembered =
            self.similar.read().unwrap_or_else(PoisonError::into_inner).get(topic).cloned();
        let places = remembered.unwrap_or_else(|| {
            let places = self.search(topic);
            let mut topics = self.similar.write().unwrap_or_else(PoisonError::into_inner);
            if topics.len() > MOST_TOPICS {
                topics.clear();
            }
            topics.insert(topic.to_owned(), Arc::clone(&places));
            places
        });
        places
            .iter()
            .map(|&at| &self.all_teachable()[at])
            .filter(|one| one.headword.word != topic)
            .collect()
    }

    fn search(&self, topic: &str) -> Arc<[usize]> {
        let mut seeds = Vec::new();
        for token in self.grader().language().analyze(topic) {
            let word = normalize(&token.lemma);
            // In `business English`, the topic is business.
            if (token.pos.is_content() || token.pos == Pos::Propn) && word != "english" {
                seeds.push(meanings().of(&word, 0));
            }
        }
        let nearness = |one: &Teachable| {
            seeds.iter().map(|seed| seed.cosine(&one.meaning)).fold(0.0, f64::max)
        };
        let cosines = self.all_teachable().iter().map(nearness).enumerate();
        let mut near: Vec<_> = cosines.filter(|&(_, cosine)| cosine > LEAST_COSINE).collect();
        near.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        near.into_iter().take(MOST_WORDS).map(|(at, _)| at).collect()
    }
}
