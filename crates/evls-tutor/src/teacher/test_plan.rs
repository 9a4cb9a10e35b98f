//! What a test is to be made of, and the questions that come of it.

use evls::Cefr;
use evls::core::{Rng, seeded};
use rand::seq::SliceRandom;

use crate::error::limited;
use crate::exercises::{Task, TestQuestion};
use crate::secrets::random;
use crate::{Dictionary, Error, ExerciseKind, Result, WordEntry};

const MOST_QUESTIONS: usize = 100;
const LONGEST_SENTENCE: usize = 1000;
/// Words are drawn from this many of a level's commonest.
const POOL: usize = 600;

/// What a test is to be made of.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TestPlan {
    /// Its title.
    pub title: String,
    /// Words or sense keys to ask about.
    pub words: Vec<String>,
    /// A level, and how many of its commoner words to draw and ask about too.
    pub drawn: Option<(Cefr, usize)>,
    /// Sentences in the learners' language, each with a good English translation.
    pub translations: Vec<(String, String)>,
    /// Tells a plan that is meant to be made again from one that was sent twice.
    pub serial: u64,
}

impl TestPlan {
    /// The exercises, whose kinds take turns, and then the translations.
    pub(super) fn questions(&self, dictionary: &Dictionary) -> Result<Vec<TestQuestion>> {
        let drawn = self.drawn.map_or(0, |(_, count)| count);
        let total = drawn.saturating_add(self.words.len() + self.translations.len());
        if !(1..=MOST_QUESTIONS).contains(&total) {
            return Err(Error::refused(
                "a test has from 1 to 100 questions; change the words or the translations",
            ));
        }
        // Nobody may be able to work out the order of the options.
        let mut rng = seeded(u64::from_le_bytes(random()?));
        let mut questions = Vec::new();
        for (word, &kind) in
            self.entries(dictionary, &mut rng)?.into_iter().zip(ExerciseKind::ALL.iter().cycle())
        {
            let solved = dictionary.any_exercise(kind, &word, None, &mut rng);
            questions.push(TestQuestion {
                task: Task::Exercise(solved.exercise),
                solution: solved.solution,
                sense: Some(word.sense),
            });
        }
        for (source, reference) in &self.translations {
            questions.push(TestQuestion {
                task: Task::Translation(
                    limited("sentence to translate", source, LONGEST_SENTENCE)?.to_owned(),
                ),
                solution: limited("English translation", reference, LONGEST_SENTENCE)?.to_owned(),
                sense: None,
            });
        }
        Ok(questions)
    }

    /// The listed senses, each once, and then the drawn ones.
    fn entries(&self, dictionary: &Dictionary, rng: &mut Rng) -> Result<Vec<WordEntry>> {
        let mut entries: Vec<WordEntry> = Vec::new();
        for word in &self.words {
            let entry = dictionary.word_to_study(word, None)?;
            if entries.iter().all(|earlier| earlier.sense != entry.sense) {
                entries.push(entry);
            }
        }
        let Some((level, count)) = self.drawn else { return Ok(entries) };
        let mut pool: Vec<_> = dictionary.teachable_at(level).iter().collect();
        pool.sort_by(|a, b| b.frequency.total_cmp(&a.frequency));
        pool.truncate(POOL);
        pool.shuffle(rng);
        let enough = entries.len() + count;
        for word in pool {
            if entries.len() < enough
                && entries.iter().all(|earlier| earlier.sense != word.headword.sense)
            {
                entries.push(dictionary.entry(&word.headword)?);
            }
        }
        Ok(entries)
    }
}
