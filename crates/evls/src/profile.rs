//! What a whole text asks of a reader.

use std::cmp::Reverse;

use evls_core::Pos;
use evls_nlp::{EntryId, Kind};
use rustc_hash::FxHashMap;

use crate::{Cefr, Grade, Grader, Learner, Level, Word};

/// Words outside the lexicon are listed up to this many. Later ones are only counted.
const MOST_UNKNOWN: usize = 100_000;
/// The mean sentence length counts only in this range. Beyond it lie word lists, and text without stops.
const FITTED_LENGTHS: (f64, f64) = (5.0, 30.0);

/// The order of the words to learn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The most used first.
    Frequency,
    /// As they first appear.
    Appearance,
}

/// One lemma of a text, for all its forms.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WordToLearn<'g> {
    /// The dictionary form.
    pub lemma: String,
    /// The part of speech in which it is most used.
    pub pos: Pos,
    /// Its grade in that part of speech.
    pub grade: Grade,
    /// What it means.
    pub gloss: Option<&'g str>,
    /// How often it is used.
    pub count: u64,
    /// Where it is first used, in bytes.
    pub first: usize,
}

#[derive(Debug, Clone, Copy)]
struct Uses {
    pos: Pos,
    grade: Grade,
    count: u64,
    first: usize,
}

/// The level of a text, and its words.
///
/// ```
/// use evls::{Cefr, Grader, Order};
///
/// let grader = Grader::english();
/// let profile = grader.profile("The cat is wan. Wan cats languish.");
/// assert_eq!((profile.words(), profile.sentences()), (7, 2));
/// assert_eq!(profile.coverage(Cefr::A2), 4.0 / 7.0);
/// let first = &profile.words_to_learn(Cefr::A2, Order::Frequency)[0];
/// assert_eq!((first.lemma.as_str(), first.count), ("wan", 2));
/// ```
#[derive(Debug, Clone)]
pub struct Profile<'g> {
    grader: &'g Grader,
    by_level: [u64; 6],
    ungraded: u64,
    sentences: u64,
    /// Where the last word's sentence starts, and where the word does.
    last: (usize, usize),
    squared_scores: f64,
    entries: FxHashMap<EntryId, Uses>,
    unknown: FxHashMap<String, Uses>,
}

impl Grader {
    /// Profiles a text. [`Profile::add`] adds more to it.
    pub fn profile(&self, text: &str) -> Profile<'_> {
        let mut profile = Profile {
            grader: self,
            by_level: [0; 6],
            ungraded: 0,
            sentences: 0,
            last: (usize::MAX, 0),
            squared_scores: 0.0,
            entries: FxHashMap::default(),
            unknown: FxHashMap::default(),
        };
        self.words(text).for_each(|word| profile.add(&word));
        profile
    }
}

impl<'g> Profile<'g> {
    /// Counts the next word of the text, or of another text after it.
    pub fn add(&mut self, word: &Word) {
        if word.continues {
            return;
        }
        let is_new_text = word.range.start <= self.last.1;
        self.sentences += u64::from(self.last.0 != word.sentence.start || is_new_text);
        self.last = (word.sentence.start, word.range.start);
        let Some(grade) = word.grade else { return self.ungraded += 1 };
        self.by_level[grade.cefr() as usize] += 1;
        self.squared_scores += grade.score().powi(2);
        let new = Uses { pos: word.pos, grade, count: 0, first: word.range.start };
        if let Kind::Entry(id) = word.kind {
            self.entries.entry(id).or_insert(new).count += 1;
        } else if self.unknown.len() < MOST_UNKNOWN || self.unknown.contains_key(&*word.lemma) {
            self.unknown.entry(word.lemma.to_string()).or_insert(new).count += 1;
        }
    }

    /// All its words, graded or not. A phrase counts as one.
    pub fn words(&self) -> u64 {
        self.graded() + self.ungraded
    }

    /// The words that have a grade.
    pub fn graded(&self) -> u64 {
        self.by_level.iter().sum()
    }

    /// Its sentences.
    pub fn sentences(&self) -> u64 {
        self.sentences
    }

    /// What its score comes from: the log of the mean sentence length, and the mean squared score
    /// of its words. None if no word has a grade.
    pub fn measures(&self) -> Option<[f64; 2]> {
        let length =
            (self.words() as f64 / self.sentences as f64).clamp(FITTED_LENGTHS.0, FITTED_LENGTHS.1);
        (self.graded() > 0).then(|| [length.ln(), self.squared_scores / self.graded() as f64])
    }

    /// The text's score, on the scale of a [`Grade`] but not cut off at 0 and 1.
    pub fn score(&self) -> Option<f64> {
        self.measures().map(|measures| self.grader.text_scale.score(measures))
    }

    /// The grade of the whole text.
    pub fn grade(&self) -> Option<Grade> {
        self.score().map(Grade::new)
    }

    /// The share of the graded words that are at this CEFR level.
    pub fn cefr_share(&self, cefr: Cefr) -> f64 {
        self.by_level[cefr as usize] as f64 / self.graded().max(1) as f64
    }

    /// The share of the graded words that are at this level.
    pub fn share(&self, level: Level) -> f64 {
        Cefr::ALL
            .into_iter()
            .filter(|cefr| cefr.level() == level)
            .map(|cefr| self.cefr_share(cefr))
            .sum()
    }

    /// The share of the graded words that are at or below a learner's level.
    pub fn coverage(&self, learner: Cefr) -> f64 {
        self.by_level[..=learner as usize].iter().sum::<u64>() as f64 / self.graded().max(1) as f64
    }

    /// As [`Profile::coverage`], and counting the harder words that `learner` has listed as known.
    pub fn coverage_for(&self, learner: &Learner, cefr: Cefr) -> f64 {
        let listed = self
            .lemmas()
            .filter(|(lemma, _, uses)| uses.grade.cefr() > cefr && learner.has_lemma(lemma));
        let count: u64 = listed.map(|(.., uses)| uses.count).sum();
        self.coverage(cefr) + count as f64 / self.graded().max(1) as f64
    }

    fn lemmas(&self) -> impl Iterator<Item = (&str, Option<EntryId>, &Uses)> {
        let language = self.grader.language();
        let listed =
            self.entries.iter().map(|(&id, uses)| (language.entry(id).lemma, Some(id), uses));
        listed.chain(self.unknown.iter().map(|(lemma, uses)| (lemma.as_str(), None, uses)))
    }

    /// The lemmas above a learner's level.
    pub fn words_to_learn(&self, learner: Cefr, order: Order) -> Vec<WordToLearn<'g>> {
        let mut hard: Vec<_> =
            self.lemmas().filter(|(.., uses)| uses.grade.cefr() > learner).collect();
        hard.sort_unstable_by_key(|&(lemma, _, uses)| (lemma, Reverse(uses.count), uses.first));
        let merge = |same: &[(&str, Option<EntryId>, &Uses)]| {
            let (lemma, id, &Uses { pos, grade, first, .. }) = same[0];
            let gloss = id.and_then(|id| self.grader.language().gloss(id));
            let uses = || same.iter().map(|(.., uses)| uses);
            let (count, first) =
                (uses().map(|u| u.count).sum(), uses().map(|u| u.first).fold(first, usize::min));
            WordToLearn { lemma: lemma.to_owned(), pos, grade, gloss, count, first }
        };
        let mut words: Vec<_> = hard.chunk_by(|a, b| a.0 == b.0).map(merge).collect();
        words.sort_by_key(|word| {
            (Reverse(if order == Order::Frequency { word.count } else { 0 }), word.first)
        });
        words
    }
}
