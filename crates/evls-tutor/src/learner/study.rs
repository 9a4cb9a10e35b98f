//! A day's study: due reviews, then new words, then practice of those.

use rand::seq::SliceRandom;

use super::LearnerHandle;
use crate::store::{Card, DAY, Json, Purpose};
use crate::{ExerciseKind, Question, Recommendation, Result, WordEntry};

/// The daily limit counts the words of the last 16 hours, so it needs no time zone.
const WAKING_DAY: i64 = DAY * 2 / 3;
/// At least this many new words are planned at once, since planning is slow.
const LEAST_PLANNED: usize = 5;

/// What a learner is to do next.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Look at a new word, and tell [`LearnerHandle::introduced`] whether it was known already.
    Introduce(Recommendation),
    /// Give [`LearnerHandle::answer`] a reply.
    Practise(Question),
    /// Nothing more for today.
    Done,
}

/// How a learner's day stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Today {
    /// The cards that are due.
    pub due: usize,
    /// The new words that are still to come.
    pub new_words: usize,
    /// The answers given today.
    pub answers: usize,
    /// All their cards.
    pub cards: usize,
}

impl LearnerHandle<'_> {
    fn start_of_day(&self) -> i64 {
        self.store().now() - WAKING_DAY
    }

    /// How their day stands.
    pub fn today(&self) -> Result<Today> {
        let counts = self.store().card_counts(self.id, self.start_of_day())?;
        Ok(Today {
            due: counts.due,
            new_words: self.profile()?.style.daily_words().saturating_sub(counts.added_lately),
            answers: self.store().study_totals(self.id, self.start_of_day())?.answers as usize,
            cards: counts.cards,
        })
    }

    /// The next step of their day. Asking again gives the same one, until it is done.
    pub fn next_step(&self) -> Result<Step> {
        if let Some(question) = self.waiting_question(Purpose::Study)? {
            return Ok(Step::Practise(question));
        }
        let due = self.store().next_due_card(self.id, self.start_of_day())?;
        let has_older_review = due.as_ref().is_some_and(|card| card.added <= self.start_of_day());
        if !has_older_review && let Some(word) = self.next_new_word()? {
            return Ok(Step::Introduce(word));
        }
        match due {
            Some(card) => self.practise(&card).map(Step::Practise),
            None => Ok(Step::Done),
        }
    }

    fn practise(&self, card: &Card) -> Result<Question> {
        let dictionary = self.dictionary()?;
        let style = self.profile()?.style;
        let mut rng = self.rng()?;
        // A word is first met by choosing. Typing it comes later.
        let share = |&kind: &ExerciseKind| {
            if kind == ExerciseKind::Spelling && card.reviewed.is_none() {
                0.0
            } else {
                style.share(kind)
            }
        };
        let kind = ExerciseKind::ALL
            .choose_weighted(&mut rng, share)
            .copied()
            .unwrap_or(ExerciseKind::Meaning);
        let entry = dictionary.entry(&card.headword)?;
        let solved = dictionary.any_exercise(kind, &entry, card.sentence.as_deref(), &mut rng);
        self.ask(Purpose::Study, &card.headword, solved)
    }

    /// There is none once the day has had its share.
    fn next_new_word(&self) -> Result<Option<Recommendation>> {
        let store = self.store();
        let wanted = self.today()?.new_words;
        if wanted == 0 {
            return Ok(None);
        }
        if store.first_plan(self.id)?.is_none() {
            let words = self.recommendations(wanted.max(LEAST_PLANNED))?;
            store.write_lightly(|| {
                words.iter().try_for_each(|word| {
                    store.add_plan(self.id, &word.entry.headword(), &word.reason)
                })
            })?;
        }
        let Some(plan) = store.first_plan(self.id)? else { return Ok(None) };
        let Json(reason) = plan.reason;
        self.recommendation(&plan.headword, reason).map(Some)
    }

    /// Notes whether a word that was introduced was known already. If not, it gets a card, which
    /// says nothing of their ability: many take one for a word that they half know.
    /// Only their first answer about it counts.
    pub fn introduced(&self, entry: &WordEntry, was_known: bool) -> Result<()> {
        let store = self.store();
        store.write(|| {
            store.delete_plan(self.id, &entry.headword())?;
            let has_card = store.memory(self.id, store.add_sense(&entry.sense)?)?.is_some();
            if has_card || self.is_marked_known(entry)? {
                return Ok(());
            }
            if was_known { self.claim(&entry.sense) } else { self.learn(entry) }
        })
    }
}
