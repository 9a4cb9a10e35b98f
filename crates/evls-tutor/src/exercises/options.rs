//! The options of an exercise: wrong ones that are fair, and a synonym that is right.

use evls::core::Rng;
use evls::nlp::similarity::WordMeaning;
use rand::seq::SliceRandom;

use crate::WordEntry;
use crate::assess::meanings;
use crate::words::{Dictionary, Teachable};

const OPTIONS: usize = 4;
/// How many words are drawn in the search for wrong options.
const DRAWS: usize = 2000;

/// A word whose meaning wrong options must stay away from.
struct Avoided<'a> {
    word: &'a str,
    gloss: &'a str,
    meaning: WordMeaning<'static>,
}

impl<'a> Avoided<'a> {
    fn new(word: &'a str, gloss: &'a str) -> Self {
        Self { word, gloss, meaning: meanings().of(word, usize::MAX) }
    }

    /// Synonyms in any sense, their neighbours in WordNet, and words that only look or read alike.
    fn is_near(&self, other: &Self) -> bool {
        let own_stems = self.stems();
        self.meaning.distance(&other.meaning).is_some_and(|links| links <= 2)
            || self.meaning.cosine(&other.meaning) > 0.35
            || self.gloss == other.gloss
            || other.stems().iter().any(|stem| own_stems.contains(stem))
    }

    /// The first five letters of the word, and of each telling word of its gloss.
    fn stems(&self) -> Vec<String> {
        let words = self.gloss.split(|c: char| !c.is_alphabetic());
        let telling = words.filter(|word| word.len() > 2 && !FILLERS.contains(word));
        telling.chain([self.word]).map(|word| word.chars().take(5).collect()).collect()
    }
}

/// Words that many glosses have, whatever they mean.
const FILLERS: [&str; 19] = [
    "the",
    "and",
    "for",
    "you",
    "who",
    "not",
    "way",
    "your",
    "something",
    "someone",
    "that",
    "with",
    "very",
    "from",
    "make",
    "person",
    "people",
    "about",
    "thing",
];

impl Dictionary {
    pub(super) fn gloss(&self, word: &Teachable) -> &str {
        self.grader().language().gloss(word.entry).unwrap_or("")
    }

    /// Three words with the part of speech and the level of `like`, far from the `answers` and from
    /// one another.
    pub(super) fn wrong_options<'a>(
        &'a self,
        like: &WordEntry,
        answers: &[&'a WordEntry],
        rng: &mut Rng,
    ) -> Option<Vec<&'a Teachable>> {
        let level = like.grade.cefr();
        let language = self.grader().language();
        let words = self.teachable_at(level);
        let mut avoided: Vec<_> =
            answers.iter().map(|answer| Avoided::new(&answer.word, &answer.gloss)).collect();
        let entries = answers.iter().flat_map(|answer| language.readings(&answer.word));
        let synonyms: Vec<&str> =
            entries.flat_map(|entry| language.meaning(entry.id).synonyms).collect();
        let mut found = Vec::new();
        for other in std::iter::from_fn(|| words.choose(rng)).take(DRAWS) {
            let is_alike = Some(other.pos) == like.pos
                && other.headword.word.contains(' ') == like.word.contains(' ');
            if !is_alike || synonyms.contains(&&*other.headword.word) {
                continue;
            }
            let candidate = Avoided::new(&other.headword.word, self.gloss(other));
            if !avoided.iter().any(|one| one.is_near(&candidate)) {
                avoided.push(candidate);
                found.push(other);
            }
            if found.len() == OPTIONS - 1 {
                return Some(found);
            }
        }
        None
    }

    /// The easiest synonym in the word's first meaning that a gloss or the vectors bear out.
    pub(super) fn synonym(&self, word: &WordEntry) -> Option<WordEntry> {
        let own = meanings().of(&word.word, 1);
        let is_clear = |other: &Teachable| {
            let spelling = &other.headword.word;
            let meaning = meanings().of(spelling, 2);
            let shares_stem = spelling.get(..4) == word.word.get(..4)
                || spelling.contains(&word.word)
                || word.word.contains(spelling);
            let is_in_gloss = word.gloss.split([' ', ';', ',']).any(|part| part == spelling);
            Some(other.pos) == word.pos
                && !shares_stem
                && own.distance(&meaning) == Some(0)
                && (is_in_gloss || own.cosine(&meaning) > 0.5)
        };
        let listed = self.grader().language().meaning(word.in_lexicon?).synonyms;
        let teachable = listed.into_iter().filter_map(|other| self.teachable(other));
        let best = teachable.filter(is_clear).min_by_key(|other| other.grade)?;
        self.entry(&best.headword).ok()
    }
}
