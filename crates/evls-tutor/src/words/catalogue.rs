//! The words that the tutor may offer unasked, and what goes with each.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use evls::nlp::similarity::WordMeaning;
use evls::nlp::{Entry, EntryId, normalize};
use evls::{Grade, Grader, Pos};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::counted::CountedWords;
use super::delicate::is_delicate;
use crate::assess::meanings;

const SIMILAR: usize = 150;
const MOST_REMEMBERED: usize = 20_000;

/// A content word or phrase with a gloss, in its commonest part of speech, and with no delicate meaning.
pub struct Teachable {
    pub word: String,
    pub entry: EntryId,
    pub pos: Pos,
    pub grade: Grade,
    /// A number that rises with how common it is.
    pub frequency: f64,
    /// With its vector alone.
    meaning: WordMeaning<'static>,
}

pub struct Catalogue {
    pub grader: Grader,
    teachable: OnceLock<Vec<Teachable>>,
    counted: OnceLock<CountedWords>,
    similar: RwLock<FxHashMap<String, Arc<[usize]>>>,
}

const PREFIXES: [&str; 10] =
    ["anti", "non", "semi", "pro", "pre", "mid", "sub", "multi", "inter", "ultra"];

impl Catalogue {
    pub fn new(grader: Grader) -> Self {
        Self {
            grader,
            teachable: OnceLock::new(),
            counted: OnceLock::new(),
            similar: RwLock::default(),
        }
    }

    /// The entry whose lemma is `word`: in `pos` if there is one, or else the commonest with a gloss.
    pub fn entry(&self, word: &str, pos: Option<Pos>) -> Option<Entry<'_>> {
        let language = self.grader.language();
        let own =
            language.readings(word).into_iter().filter(|entry| normalize(entry.lemma) == word);
        own.min_by_key(|entry| {
            (language.glosses(entry.id).next().is_none(), Some(entry.pos) != pos)
        })
    }

    /// Whether the word, in any part of speech, is too delicate to be offered unasked.
    pub fn is_delicate(&self, word: &str) -> bool {
        let readings = self.grader.language().readings(word);
        is_delicate(word) || readings.into_iter().any(|entry| self.is_delicate_entry(entry))
    }

    fn is_delicate_entry(&self, entry: Entry) -> bool {
        is_delicate(entry.lemma) || self.grader.language().glosses(entry.id).any(is_delicate)
    }

    pub fn teachable(&self, word: &str) -> Option<Teachable> {
        self.teachable_entry(
            self.grader.language().look_up(word, None).filter(|entry| entry.lemma == word)?,
        )
    }

    fn teachable_entry(&self, entry: Entry) -> Option<Teachable> {
        let (language, word) = (self.grader.language(), entry.lemma);
        let is_content = entry.pos.is_content();
        let is_plain = word.len() > 2
            && word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
            && !PREFIXES.contains(&word)
            && entry.lemma.bytes().all(|byte| byte.is_ascii_lowercase() || b" -".contains(&byte));
        if !(is_content && is_plain) || language.gloss(entry.id).is_none() {
            return None;
        }
        // `found` is a verb of its own, but a learner who is shown it thinks of `find`.
        if language.readings(word).first() != Some(&entry) || self.is_delicate_entry(entry) {
            return None;
        }
        // These two count a word in its part of speech, and so leave out the name that it may also be.
        let counts = ["frequency.encyclopedia", "frequency.subtitles"]
            .map(|column| language.statistic(entry.id, column));
        let frequency = counts.into_iter().flatten().sum();
        let (grade, meaning) = (self.grader.grade_entry(entry.id)?, meanings().of(word, 0));
        Some(Teachable {
            word: word.to_owned(),
            entry: entry.id,
            pos: entry.pos,
            grade,
            frequency,
            meaning,
        })
    }

    /// All the teachable words, the easiest first.
    pub fn all(&self) -> &[Teachable] {
        self.teachable.get_or_init(|| {
            let language = self.grader.language();
            let rated: Vec<_> = language
                .entries()
                .filter(|entry| language.rating(entry.id).labelled.is_some())
                .collect();
            let mut all: Vec<_> =
                rated.par_iter().filter_map(|entry| self.teachable_entry(*entry)).collect();
            all.sort_by_cached_key(|one| (one.grade, one.entry));
            all
        })
    }

    /// The teachable words from one score to another.
    pub fn between(&self, low: f64, high: f64) -> &[Teachable] {
        let [start, end] =
            [low, high].map(|score| self.all().partition_point(|one| one.grade.score() < score));
        &self.all()[start..end.max(start)]
    }

    pub fn counted_words(&self) -> &CountedWords {
        self.counted.get_or_init(|| CountedWords::new(&self.grader))
    }

    /// The teachable words whose vectors are nearest to those of the words of `topic`, the nearest first.
    pub fn similar(&self, topic: &str) -> Vec<&Teachable> {
        let remembered =
            self.similar.read().unwrap_or_else(PoisonError::into_inner).get(topic).cloned();
        let places = remembered.unwrap_or_else(|| {
            let tokens = self.grader.language().analyze(topic);
            let content =
                tokens.iter().filter(|token| token.pos.is_content() || token.pos == Pos::Propn);
            let seeds: Vec<_> = content
                .map(|token| normalize(&token.lemma))
                .filter(|word| word != "english")
                .map(|word| meanings().of(&word, 0))
                .collect();
            let nearness = |one: &Teachable| {
                seeds.iter().map(|seed| seed.cosine(&one.meaning)).fold(0.0, f64::max)
            };
            let mut near: Vec<_> = self
                .all()
                .iter()
                .map(nearness)
                .enumerate()
                .filter(|(_, cosine)| *cosine > 0.4)
                .collect();
            near.sort_by(|a, b| b.1.total_cmp(&a.1));
            let places: Arc<[usize]> = near.into_iter().take(SIMILAR).map(|(at, _)| at).collect();
            let mut all = self.similar.write().unwrap_or_else(PoisonError::into_inner);
            if all.len() > MOST_REMEMBERED {
                all.clear();
            }
            all.insert(topic.to_owned(), Arc::clone(&places));
            places
        });
        places.iter().map(|&at| &self.all()[at]).filter(|one| one.word != topic).collect()
    }
}
