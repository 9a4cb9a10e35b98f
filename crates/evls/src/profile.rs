//! What a whole text asks of a reader.

use std::cmp::Reverse;

use evls_core::Pos;
use evls_nlp::{SenseId, SenseKey};
use rustc_hash::FxHashMap;

use crate::{Cefr, Grade, Grader, Knows, Learner, Level, Word};

/// Words outside the lexicon are listed up to this many. Later ones are only counted.
const MOST_UNKNOWN: usize = 100_000;
/// The mean sentence length, in words, counts only between these two. Beyond them lie word lists,
/// and text without full stops.
const SHORTEST_SENTENCES: f64 = 5.0;
const LONGEST_SENTENCES: f64 = 30.0;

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
    /// The key of its sense in that part of speech.
    pub sense: SenseKey,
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

/// One sense of a text, or one word that the lexicon lacks.
struct Used<'p> {
    lemma: &'p str,
    sense: Option<SenseId>,
    uses: Uses,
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
    /// Where the last word starts, and where its sentence does.
    last_word: usize,
    last_sentence: usize,
    squared_scores: f64,
    senses: FxHashMap<SenseId, Uses>,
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
            last_word: 0,
            last_sentence: usize::MAX,
            squared_scores: 0.0,
            senses: FxHashMap::default(),
            unknown: FxHashMap::default(),
        };
        for word in self.words(text) {
            profile.add(&word);
        }
        profile
    }
}

impl<'g> Profile<'g> {
    /// Counts the next word of the text, or of another text after it.
    pub fn add(&mut self, word: &Word) {
        if word.continues {
            return;
        }
        let is_new_text = word.range.start <= self.last_word;
        if is_new_text || self.last_sentence != word.sentence.start {
            self.sentences += 1;
        }
        self.last_word = word.range.start;
        self.last_sentence = word.sentence.start;
        let Some(grade) = word.grade else {
            self.ungraded += 1;
            return;
        };
        self.by_level[grade.cefr() as usize] += 1;
        self.squared_scores += grade.score().powi(2);
        let new = Uses { pos: word.pos, grade, count: 0, first: word.range.start };
        if let Some(sense) = word.sense {
            self.senses.entry(sense).or_insert(new).count += 1;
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
        if self.graded() == 0 {
            return None;
        }
        let mean_length = self.words() as f64 / self.sentences as f64;
        let length = mean_length.clamp(SHORTEST_SENTENCES, LONGEST_SENTENCES);
        Some([length.ln(), self.squared_scores / self.graded() as f64])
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
        let mut listed = 0;
        for Used { lemma, sense, uses } in self.used() {
            if uses.grade.cefr() > cefr && learner.lists(sense, lemma) {
                listed += uses.count;
            }
        }
        self.coverage(cefr) + listed as f64 / self.graded().max(1) as f64
    }

    fn used(&self) -> impl Iterator<Item = Used<'_>> {
        let language = self.grader.language();
        let listed = self.senses.iter().map(|(&sense, &uses)| Used {
            lemma: language.entry_of_sense(sense).lemma,
            sense: Some(sense),
            uses,
        });
        listed.chain(self.unknown.iter().map(|(lemma, &uses)| Used { lemma, sense: None, uses }))
    }

    /// The lemmas that are new to a [`&Learner`](Learner), or to anyone at a [`Cefr`] level.
    pub fn words_to_learn(&self, learner: impl Knows, order: Order) -> Vec<WordToLearn<'g>> {
        let is_new = |one: &Used| !learner.knows(one.sense, one.lemma, one.uses.grade);
        let mut new = self.with_one_spelling_each(self.used().filter(is_new).collect());
        new.sort_unstable_by_key(|one| (one.lemma, Reverse(one.uses.count), one.uses.first));
        let mut words: Vec<_> =
            new.chunk_by(|a, b| a.lemma == b.lemma).map(|same| self.merged(same)).collect();
        match order {
            Order::Frequency => words.sort_by_key(|word| (Reverse(word.count), word.first)),
            Order::Appearance => words.sort_by_key(|word| word.first),
        }
        words
    }

    /// Joins the spellings of each sense under the one that the text has first.
    fn with_one_spelling_each<'p>(&self, mut used: Vec<Used<'p>>) -> Vec<Used<'p>> {
        let main_spelling =
            |one: &Used| self.grader.language().spellings(one.sense?).first().copied();
        used.sort_by_cached_key(|one| (main_spelling(one), one.uses.first));
        used.dedup_by(|later, first| {
            let is_same = first.sense.is_some() && main_spelling(later) == main_spelling(first);
            if is_same {
                first.uses.count += later.uses.count;
            }
            is_same
        });
        used
    }

    /// One word for the senses of one lemma, of which the most used comes first.
    fn merged(&self, senses: &[Used]) -> WordToLearn<'g> {
        let Used { lemma, sense, uses } = senses[0];
        WordToLearn {
            lemma: lemma.to_owned(),
            pos: uses.pos,
            sense: self.grader.key_of(sense, lemma),
            grade: uses.grade,
            gloss: self.grader.gloss_of(sense, lemma, lemma),
            count: senses.iter().map(|one| one.uses.count).sum(),
            first: senses.iter().map(|one| one.uses.first).fold(uses.first, usize::min),
        }
    }
}
