//! The words that the tutor may offer unasked.

use evls::nlp::similarity::WordMeaning;
use evls::nlp::{Entry, EntryId};
use evls::{Cefr, Grade, Pos};
use rayon::prelude::*;

use super::{Dictionary, Headword, is_delicate};
use crate::assess::meanings;

const PREFIXES: [&str; 10] =
    ["anti", "non", "semi", "pro", "pre", "mid", "sub", "multi", "inter", "ultra"];
/// These count a word in its part of speech, and so leave out the name that it may also be.
const FREQUENCIES: [&str; 2] = ["frequency.encyclopedia", "frequency.subtitles"];

/// A content word or phrase with a gloss, in its usual sense, and with no delicate meaning.
pub struct Teachable {
    pub headword: Headword,
    pub entry: EntryId,
    pub pos: Pos,
    pub grade: Grade,
    /// A number that rises with how common it is.
    pub frequency: f64,
    /// With its vector alone.
    pub meaning: WordMeaning<'static>,
}

/// Whether it is no abbreviation, prefix or name.
fn is_ordinary(word: &str) -> bool {
    word.len() > 2
        && word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
        && !PREFIXES.contains(&word)
        && word.bytes().all(|byte| byte.is_ascii_lowercase() || b" -".contains(&byte))
}

impl Dictionary {
    /// Whether the word, in any part of speech, is too delicate to be offered unasked.
    pub(crate) fn is_delicate(&self, word: &str) -> bool {
        let readings = self.grader().language().readings(word);
        is_delicate(word) || readings.into_iter().any(|entry| self.is_delicate_entry(entry))
    }

    fn is_delicate_entry(&self, entry: Entry) -> bool {
        is_delicate(entry.lemma) || self.grader().language().glosses(entry.id).any(is_delicate)
    }

    pub(crate) fn teachable(&self, word: &str) -> Option<Teachable> {
        let entry = self.grader().language().look_up(word, None)?;
        if entry.lemma == word { self.teachable_entry(entry) } else { None }
    }

    fn teachable_entry(&self, entry: Entry) -> Option<Teachable> {
        let language = self.grader().language();
        if !entry.pos.is_content()
            || !is_ordinary(entry.lemma)
            || language.gloss(entry.id).is_none()
        {
            return None;
        }
        // `found` is a verb of its own, but a learner who is shown it thinks of `find`.
        if language.readings(entry.lemma).first() != Some(&entry) || self.is_delicate_entry(entry) {
            return None;
        }
        Some(Teachable {
            headword: self.headword_of(entry),
            entry: entry.id,
            pos: entry.pos,
            grade: self.grader().grade_entry(entry.id)?,
            frequency: FREQUENCIES
                .iter()
                .filter_map(|column| language.statistic(entry.id, column))
                .sum(),
            meaning: meanings().of(entry.lemma, 0),
        })
    }

    /// All the teachable words, the easiest first.
    pub(crate) fn all_teachable(&self) -> &[Teachable] {
        self.teachable.get_or_init(|| {
            let language = self.grader().language();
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
    pub(crate) fn teachable_between(&self, low: f64, high: f64) -> &[Teachable] {
        let all = self.all_teachable();
        let start = all.partition_point(|one| one.grade.score() < low);
        let end = all.partition_point(|one| one.grade.score() < high);
        &all[start..end.max(start)]
    }

    pub(crate) fn teachable_at(&self, level: Cefr) -> &[Teachable] {
        let all = self.all_teachable();
        let start = all.partition_point(|one| one.grade.cefr() < level);
        let end = all.partition_point(|one| one.grade.cefr() <= level);
        &all[start..end]
    }
}
