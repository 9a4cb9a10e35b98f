//! A learner's right to their data.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use crate::class::OfferState;
use crate::knowledge::{Evidence, Record};
use crate::{Error, LearnerId, Result, Tutor};

/// Every part of a learner's data but their evidence, which is packed.
const PARTS: &[(&str, &str)] = &[
    (
        "profile",
        "SELECT name, field, ability, deviation, placed, created, is_teacher FROM learners WHERE id = ?",
    ),
    (
        "questions",
        "SELECT w.word, purpose, exercise, solution, asked, answered, reply, correct FROM questions q JOIN words w ON w.id = q.word WHERE learner = ? AND answered IS NOT NULL ORDER BY q.id",
    ),
    (
        "cards",
        "SELECT w.word, pos, replace(replace(sentence, char(2), '*'), char(3), '*') AS sentence, added, due, reviewed, stability, difficulty, learned, shelved
        FROM (SELECT *, 0 AS shelved FROM cards WHERE learner = ?1 UNION ALL SELECT *, 1 FROM shelved_cards WHERE learner = ?1) c
        JOIN words w ON w.id = c.word ORDER BY added, w.word",
    ),
    (
        "texts",
        "SELECT title, added, text IS NOT NULL AS offered, approved, body FROM texts LEFT JOIN offers ON text = id WHERE learner = ? ORDER BY id",
    ),
    ("comments", "SELECT word, body, added FROM comments WHERE learner = ? ORDER BY id"),
    (
        "tests",
        "SELECT title, number + 1 AS question, reply, iif(closed AND NOT is_suggestion, mark, NULL) AS mark, iif(closed, overridden, NULL) AS overridden FROM test_answers JOIN tests ON id = test WHERE learner = ?",
    ),
    ("history", "SELECT day * 86400 AS day, ability FROM history WHERE learner = ?"),
];

impl Tutor {
    /// All that is stored about a learner, as JSON. Times are seconds since 1970.
    pub fn export(&self, id: LearnerId) -> Result<Value> {
        self.read(|| {
            let mut all = json!({"style": self.learner(id)?.style.name()});
            for (part, sql) in PARTS {
                all[part] = self.objects(sql, [id])?;
            }
            all["profile"] = all["profile"][0].take();
            let word = |record: Record| {
                let how = record.outcome.map_or("listed".into(), |outcome| format!("{outcome:?}").to_lowercase());
                Ok(json!({"word": self.word_by_id(record.word)?, "known": record.is_known(), "outcome": how}))
            };
            all["words"] = self.evidence(id)?.records().map(word).collect::<Result<_>>()?;
            Ok(all)
        })
    }

    /// Deletes a learner and all their data, and overwrites it in the file. What their answers added
    /// to the difficulty of others' words stays.
    pub fn delete_learner(&self, id: LearnerId) -> Result<()> {
        self.delete_learner_after(id, || Ok(()))
    }

    /// Deletes a learner, in one transaction with what must be done `first`.
    pub(crate) fn delete_learner_after(
        &self,
        id: LearnerId,
        first: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let had_shared =
            self.texts(id)?.iter().any(|text| text.offer == Some(OfferState::Approved));
        self.write(|| {
            first()?;
            let others: Option<(usize, usize)> = self.one("SELECT count(*) FILTER (WHERE is_teacher), count(*) FILTER (WHERE password IS NOT NULL OR id IN (SELECT learner FROM links)) FROM learners WHERE id != ?", [id])?;
            if self.learner(id)?.is_teacher && matches!(others, Some((0, 1..))) {
                return Err(Error::refused("the class needs a teacher; make someone else one first"));
            }
            let cards = self.recall(id)?.into_keys();
            let words = self.evidence(id)?.records().map(|record| record.word).chain(cards).collect();
            self.run("DELETE FROM learners WHERE id = ?", [id])?;
            self.forget(words)
        })?;
        if had_shared {
            self.refresh_corpus()?;
        }
        self.scrub()
    }

    /// Drops those of the `words` that nobody else has met, since a learner may have typed anything.
    fn forget(&self, mut words: FxHashSet<u32>) -> Result<()> {
        for records in self.column("SELECT records FROM evidence", [])? {
            Evidence(records).records().for_each(|record| _ = words.remove(&record.word));
        }
        let sql = "SELECT word FROM cards UNION SELECT word FROM shelved_cards UNION SELECT word FROM questions UNION SELECT id FROM words WHERE coalesce(grade, gloss, recommended) IS NOT NULL";
        self.column(sql, [])?.iter().for_each(|word| _ = words.remove(word));
        words
            .into_iter()
            .try_for_each(|word| self.run("DELETE FROM words WHERE id = ?", [word]).map(drop))
    }

    pub(crate) fn word_by_id(&self, id: u32) -> Result<String> {
        Ok(self.value("SELECT word FROM words WHERE id = ?", [id])?.unwrap_or_default())
    }
}
