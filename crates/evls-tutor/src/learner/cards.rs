//! The senses that a learner is studying, scheduled by FSRS.

use evls::Pos;
use evls_io::{Card, Deck};
use fsrs::{FSRS, FSRS6_DEFAULT_DECAY, MemoryState, current_retrievability};
use rustc_hash::FxHashMap;

use super::LearnerHandle;
use crate::store::{DAY, Schedule};
use crate::words::{Headword, sentence_parts};
use crate::{Dictionary, Error, Result, WordEntry};

/// A word comes back when the chance of recalling it has fallen to this.
const RETENTION: f32 = 0.9;
/// It comes this much early, so that a word from the evening is due the next morning.
const EARLY: i64 = DAY / 2;
/// A word that is missed this often in a day waits for the next.
const MOST_MISSES: usize = 5;
/// The chance of knowing a word that is not yet practised, or last missed.
const UNPRACTISED: f64 = 0.1;

/// The lexicon's example split around the word, or else the word alone.
fn example_parts(dictionary: &Dictionary, entry: &WordEntry) -> [String; 3] {
    let example = entry.example.as_deref().unwrap_or("");
    match dictionary.grader().words(example).find(|word| word.lemma == entry.word) {
        Some(word) => evls_io::sentence_around(example, &word),
        None => [String::new(), entry.word.clone(), String::new()],
    }
}

impl LearnerHandle<'_> {
    /// Adds a sense to their cards, with its sentence from their latest text that has it.
    /// If it was marked as known, that is undone, and any card that it had comes back.
    pub fn learn(&self, entry: &WordEntry) -> Result<()> {
        entry.require_gloss()?;
        let store = self.store();
        store.write(|| {
            self.unmark_known(entry)?;
            let sentence = store.sentence_met(self.id, &entry.sense)?;
            store.add_card(self.id, &entry.headword(), sentence.as_deref())?;
            store.delete_plan(self.id, &entry.headword())
        })
    }

    /// Their cards, for Anki or a spreadsheet.
    pub fn deck(&self) -> Result<Deck> {
        let dictionary = self.dictionary()?;
        let mut cards = Vec::new();
        for card in self.store().cards(self.id)? {
            let entry = dictionary.entry(&card.headword)?;
            let sentence = match &card.sentence {
                Some(own) => sentence_parts(own),
                None => example_parts(&dictionary, &entry),
            };
            cards.push(Card::new(
                entry.word,
                entry.pos.unwrap_or(Pos::X),
                entry.grade.cefr(),
                entry.gloss,
                sentence,
            ));
        }
        Ok(cards.into_iter().collect())
    }

    /// A missed word is due again at once, behind the others that are due.
    pub(super) fn review(&self, headword: &Headword, is_correct: bool) -> Result<()> {
        let store = self.store();
        let now = store.now();
        let sense = store.add_sense(&headword.sense)?;
        let Some(last) = store.memory(self.id, sense)? else { return Ok(()) };
        let state = last
            .stability
            .zip(last.difficulty)
            .map(|(stability, difficulty)| MemoryState { stability, difficulty });
        let days = last.reviewed.map_or(0, |reviewed| (now - reviewed + EARLY).max(0) / DAY);
        let states =
            FSRS::default().next_states(state, RETENTION, days as u32).map_err(|cause| {
                Error::refused(format!(
                    "the card of “{}” is damaged ({cause}); mark the word as known",
                    headword.word
                ))
            })?;
        let next = if is_correct { states.good } else { states.again };
        let wait = if is_correct {
            next.interval.round().max(1.0) as i64 * DAY - EARLY
        } else if store.misses_since(self.id, sense, now - EARLY)? < MOST_MISSES {
            0
        } else {
            DAY - EARLY
        };
        let MemoryState { stability, difficulty } = next.memory;
        store.reschedule(
            self.id,
            sense,
            &Schedule { stability, difficulty, due: now + wait, is_learned: is_correct },
        )
    }

    /// The chance of recalling each card now, by the number of its sense.
    pub(super) fn recall(&self) -> Result<FxHashMap<u32, f64>> {
        let now = self.store().now();
        let mut chances = FxHashMap::default();
        for card in self.store().memories(self.id)? {
            let chance = match (card.stability, card.reviewed) {
                (Some(stability), Some(reviewed)) if card.learned.is_some() => {
                    let days = (now - reviewed).max(0) as f32 / DAY as f32;
                    // Recall depends on the stability alone.
                    let state = MemoryState { stability, difficulty: 5.0 };
                    current_retrievability(state, days, FSRS6_DEFAULT_DECAY).into()
                }
                _ => UNPRACTISED,
            };
            chances.insert(card.sense, chance);
        }
        Ok(chances)
    }
}
