//! A day's study: due reviews, then new words, then practice of those.

use rand::seq::SliceRandom;

use super::questions::STUDY;
use crate::store::{DAY, Json};
use crate::{ExerciseKind, LearnerId, Question, Recommendation, Result, Tutor};

/// The daily limit counts the words of the last 16 hours, so it needs no time zone.
const WAKING_DAY: i64 = DAY * 2 / 3;

/// A word, its part of speech and sentence, whether it is unpractised, and whether it is from today.
type Card = (String, Option<String>, Option<String>, bool, bool);

/// What a learner is to do next.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Look at a new word, and tell [`Tutor::introduced`] whether it was known already.
    Introduce(Recommendation),
    /// Give [`Tutor::answer`] a reply.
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

impl Tutor {
    /// How a learner's day stands.
    pub fn today(&self, id: LearnerId) -> Result<Today> {
        let sql = "SELECT count(*), count(*) FILTER (WHERE due <= ?2), count(*) FILTER (WHERE added > ?3),
            (SELECT count(*) FROM questions WHERE learner = ?1 AND answered > ?3 AND purpose = ?4) FROM cards WHERE learner = ?1";
        let (cards, due, added, answers) =
            self.one(sql, (id, self.now(), self.now() - WAKING_DAY, STUDY))?.unwrap_or_default();
        Ok(Today {
            due,
            new_words: self.learner(id)?.style.daily_words().saturating_sub(added),
            answers,
            cards,
        })
    }

    /// The next step of a learner's day. Asking again gives the same one, until it is done.
    pub fn next_step(&self, id: LearnerId) -> Result<Step> {
        if let Some(question) = self.pending(id, STUDY)? {
            return Ok(Step::Practise(question));
        }
        let sql = "SELECT w.word, pos, sentence, reviewed IS NULL, added > ?3 FROM cards c JOIN words w ON w.id = c.word WHERE learner = ?1 AND due <= ?2
            ORDER BY added > ?3, due, reviewed IS NOT NULL LIMIT 1";
        let card: Option<Card> = self.one(sql, (id, self.now(), self.now() - WAKING_DAY))?;
        if card.as_ref().is_none_or(|&(.., is_from_today)| is_from_today)
            && let Some(word) = self.planned(id)?
        {
            return Ok(Step::Introduce(word));
        }
        let Some((word, pos, sentence, is_unpractised, _)) = card else { return Ok(Step::Done) };
        let (entry, style, mut rng) = (
            self.word(&word, pos.and_then(|pos| pos.parse().ok()))?,
            self.learner(id)?.style,
            self.rng(id)?,
        );
        // A word is first met by choosing. Typing it comes later.
        let share = |&kind: &ExerciseKind| {
            style.share(kind) * f64::from(!is_unpractised || kind != ExerciseKind::Spelling)
        };
        let chosen = ExerciseKind::ALL
            .choose_weighted(&mut rng, share)
            .map_or(ExerciseKind::Meaning, |&kind| kind);
        let exercise = self.catalogue.any_exercise(chosen, &entry, sentence.as_deref(), &mut rng);
        self.ask(id, STUDY, &word, exercise).map(Step::Practise)
    }

    /// The next new word, unless the day has had its share.
    fn planned(&self, id: LearnerId) -> Result<Option<Recommendation>> {
        let first = || {
            self.one::<(String, Json<_>)>(
                "SELECT word, reason FROM plans WHERE learner = ? ORDER BY id",
                [id],
            )
        };
        let wanted = self.today(id)?.new_words;
        if wanted > 0 && first()?.is_none() {
            let words = self.recommend(id, wanted.max(5))?;
            self.write_lightly(|| {
                let sql = "INSERT INTO plans (learner, word, reason) VALUES (?, ?, ?)";
                words.iter().try_for_each(|one| {
                    self.run(sql, (id, &one.entry.word, Json(&one.reason))).map(drop)
                })
            })?;
        }
        let next = first()?.filter(|_| wanted > 0);
        next.map(|(word, Json(reason))| self.recommendation(id, &word, reason)).transpose()
    }

    /// Drops the words that were planned, and any question about a card that is gone.
    pub(crate) fn replan(&self, id: LearnerId) -> Result<()> {
        self.run("DELETE FROM plans WHERE learner = ?", [id])?;
        let sql = "DELETE FROM questions WHERE learner = ?1 AND answered IS NULL AND purpose = ?2 AND word NOT IN (SELECT word FROM cards WHERE learner = ?1)";
        self.run(sql, (id, STUDY)).map(drop)
    }

    /// Notes whether a word that was introduced was known already. If not, it gets a card, which
    /// says nothing of the learner's ability: many take one for a word that they half know.
    /// Only the first word of the learner on it counts.
    pub fn introduced(&self, id: LearnerId, word: &str, was_known: bool) -> Result<()> {
        let word = self.lemma(word)?;
        self.write(|| {
            self.run("DELETE FROM plans WHERE learner = ? AND word = ?", (id, &word))?;
            let number = self.word_id(&word)?;
            let card: Option<bool> =
                self.value("SELECT 1 FROM cards WHERE learner = ? AND word = ?", (id, number))?;
            if card.is_some() || self.is_marked_known(id, &word)? {
                return Ok(());
            }
            if was_known { self.claim(id, &word) } else { self.learn(id, &word, None) }
        })
    }
}
