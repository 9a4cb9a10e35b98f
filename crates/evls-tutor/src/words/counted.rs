//! The words that a vocabulary size counts.

use evls::nlp::normalize;
use evls::{Grade, Grader};
use rustc_hash::FxHashMap;

/// The lexicon's rated single words, each with its easiest grade.
pub struct CountedWords {
    grades: FxHashMap<String, Grade>,
    by_grade: Vec<(Grade, u32)>,
}

impl CountedWords {
    pub fn new(grader: &Grader) -> Self {
        let language = grader.language();
        let mut grades: FxHashMap<String, Grade> = FxHashMap::default();
        for entry in language.entries() {
            if !entry.lemma.contains(' ')
                && language.rating(entry.id).labelled.is_some()
                && let Some(grade) = grader.grade_entry(entry.id)
            {
                let easiest = grades.entry(normalize(entry.lemma)).or_insert(grade);
                *easiest = grade.min(*easiest);
            }
        }
        let mut sorted: Vec<Grade> = grades.values().copied().collect();
        sorted.sort_unstable();
        let by_grade =
            sorted.chunk_by(Grade::eq).map(|same| (same[0], same.len() as u32)).collect();
        Self { grades, by_grade }
    }

    /// The grade of a word in lower case, if it is counted.
    pub fn grade(&self, word: &str) -> Option<Grade> {
        self.grades.get(word).copied()
    }

    /// Each grade, with the number of words that have it.
    pub fn by_grade(&self) -> impl Iterator<Item = (Grade, u32)> {
        self.by_grade.iter().copied()
    }
}
