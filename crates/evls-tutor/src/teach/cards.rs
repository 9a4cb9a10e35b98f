//! The words that a learner is studying, scheduled by FSRS.

use evls::Pos;
use fsrs::{FSRS, FSRS6_DEFAULT_DECAY, MemoryState, current_retrievability};
use rustc_hash::FxHashMap;

use crate::store::DAY;
use crate::{Error, LearnerId, Result, Tutor};

/// A word comes back when the chance of recalling it has fallen to this.
const RETENTION: f32 = 0.9;
/// It comes this much early, so that a word from the evening is due the next morning.
const EARLY: i64 = DAY / 2;
/// A word that is missed this often in a day waits for the next.
const MOST_MISSES: usize = 5;
/// The chance of knowing a word that is not yet practised, or last missed.
const UNPRACTISED: f64 = 0.1;

impl Tutor {
    /// Adds a word to a learner's cards, with its sentence from their latest text that has it.
    /// If it was marked as known, that is undone, and any card that it had comes back.
    pub fn learn(&self, id: LearnerId, word: &str, pos: Option<Pos>) -> Result<()> {
        let word = self.lemma(word)?;
        let met = self.met(self.learner(id)?.id, &word)?;
        let met_as = met.as_ref().map(|&(pos, _)| pos);
        let entry = self.word_to_study(&word, pos.or(met_as))?;
        let sentence = met
            .map(|(_, sentence)| sentence)
            .filter(|_| entry.pos.is_none() || met_as == entry.pos);
        self.write(|| {
            self.unmark_known(id, &word)?;
            let sql = "INSERT OR IGNORE INTO cards (learner, word, pos, sentence, added, due) VALUES (?1, ?2, ?3, ?4, ?5, ?5)";
            self.run(sql, (id, self.word_id(&word)?, entry.pos.map(Pos::tag), sentence, self.now()))?;
            self.run("DELETE FROM plans WHERE learner = ? AND word = ?", (id, &word)).map(drop)
        })
    }

    /// A missed word is due again at once, behind the others that are due.
    pub(super) fn review(&self, id: LearnerId, word: &str, is_correct: bool) -> Result<()> {
        let (number, now) = (self.word_id(word)?, self.now());
        let sql = "SELECT stability, difficulty, reviewed FROM cards WHERE learner = ? AND word = ? AND reviewed IS NOT NULL";
        let last: Option<(f32, f32, i64)> = self.one(sql, (id, number))?;
        let memory = last.map(|(stability, difficulty, _)| MemoryState { stability, difficulty });
        let days = last.map_or(0, |(.., reviewed)| (now - reviewed + EARLY).max(0) / DAY);
        let next = FSRS::default().next_states(memory, RETENTION, days as u32);
        let next = next.map_err(|cause| {
            Error::refused(format!(
                "the card of “{word}” is damaged ({cause}); mark the word as known"
            ))
        })?;
        let sql = "SELECT count(*) FROM questions WHERE learner = ? AND answered > ? AND +word = ? AND NOT correct";
        let misses = || self.value::<usize>(sql, (id, now - EARLY, number));
        let (state, wait) = match is_correct {
            true => (next.good.memory, next.good.interval.round().max(1.0) as i64 * DAY - EARLY),
            false => {
                (next.again.memory, if misses()? < Some(MOST_MISSES) { 0 } else { DAY - EARLY })
            }
        };
        let sql = "UPDATE cards SET stability = ?1, difficulty = ?2, reviewed = ?3, due = ?4,
            learned = iif(?5, coalesce(learned, ?3), NULL) WHERE learner = ?6 AND word = ?7";
        self.run(sql, (state.stability, state.difficulty, now, now + wait, is_correct, id, number))
            .map(drop)
    }

    /// The chance of recalling each card now.
    pub(crate) fn recall(&self, id: LearnerId) -> Result<FxHashMap<u32, f64>> {
        let sql = "SELECT word, iif(learned IS NULL, NULL, stability), ? - reviewed FROM cards WHERE learner = ?";
        let chance = |(word, stability, seconds): (u32, Option<f32>, Option<i64>)| {
            let recall = |(stability, seconds): (f32, i64)| {
                let days = seconds.max(0) as f32 / DAY as f32;
                current_retrievability(
                    MemoryState { stability, difficulty: 5.0 },
                    days,
                    FSRS6_DEFAULT_DECAY,
                )
                .into()
            };
            (word, stability.zip(seconds).map_or(UNPRACTISED, recall))
        };
        Ok(self.all(sql, (self.now(), id))?.into_iter().map(chance).collect())
    }
}
