//! The chance that one learner knows any word, from all that bears on it.

use std::collections::hash_map::Entry;

use evls::Grade;
use evls_io::Sheet;
use evls_io::header::{LEARNER, WORD};
use rustc_hash::FxHashMap;

use crate::knowledge::{
    Ability, Evidence, GRADE_DEVIATION, Item, Outcome, Record, logistic, logit, peers,
};
use crate::words::{Stored, key};
use crate::{LearnerId, Result, Tutor};

/// The peers are those nearest in ability: up to this many on each side, or this many records.
const PEERS: usize = 500;
const RECORDS: usize = 120_000;
const PRIOR_PRECISION: f64 = 1.0 / (GRADE_DEVIATION * GRADE_DEVIATION);

pub struct Beliefs {
    pub ability: Ability,
    pub evidence: Evidence,
    /// The chance of recalling each word that has a card.
    pub cards: FxHashMap<u32, f64>,
    /// What the peers add to the log odds of each word.
    pub corrections: Vec<f32>,
}

impl Beliefs {
    pub fn has_met(&self, word: &Stored) -> bool {
        word.id.is_some_and(|id| self.cards.contains_key(&id) || self.evidence.get(id).is_some())
    }

    /// The chance for a word whose grade by the grader is `usual`.
    pub fn chance(&self, word: &Stored, usual: Grade) -> f64 {
        let modelled = self.ability.chance(word.item(usual));
        let Some(id) = word.id else { return modelled };
        match (self.cards.get(&id), self.evidence.get(id)) {
            (Some(&recall), _) => recall,
            (_, Some(record)) => record.outcome.unwrap_or(Outcome::Known).known_after(modelled),
            _ => logistic(
                logit(modelled)
                    + self.corrections.get(id as usize).map_or(0.0, |&more| more.into()),
            ),
        }
    }
}

impl Tutor {
    pub(crate) fn evidence(&self, id: LearnerId) -> Result<Evidence> {
        Ok(Evidence(
            self.value("SELECT records FROM evidence WHERE learner = ?", [id])?.unwrap_or_default(),
        ))
    }

    pub(crate) fn set_evidence(&self, id: LearnerId, evidence: &Evidence) -> Result<()> {
        self.run("REPLACE INTO evidence VALUES (?, ?)", (id, &evidence.0)).map(drop)
    }

    /// What is believed from the learner's own answers alone.
    pub(crate) fn own_beliefs(&self, id: LearnerId) -> Result<Beliefs> {
        Ok(Beliefs {
            ability: self.learner(id)?.ability,
            evidence: self.evidence(id)?,
            cards: self.recall(id)?,
            corrections: Vec::new(),
        })
    }

    /// What is believed with the peers' answers too. `read` keeps theirs for the next learner.
    pub(crate) fn beliefs(
        &self,
        id: LearnerId,
        read: &mut FxHashMap<LearnerId, Evidence>,
    ) -> Result<Beliefs> {
        let mut beliefs = self.own_beliefs(id)?;
        let mut near = Vec::new();
        let sides = [
            "SELECT id FROM learners WHERE ability >= ? AND id != ? ORDER BY ability LIMIT ?",
            "SELECT id FROM learners WHERE ability < ? AND id != ? ORDER BY ability DESC LIMIT ?",
        ];
        for sql in sides.into_iter().filter(|_| !beliefs.evidence.0.is_empty()) {
            let mut records = 0;
            for peer in self.column(sql, (beliefs.ability.mean, id, PEERS))? {
                if let Entry::Vacant(unread) = read.entry(peer) {
                    unread.insert(self.evidence(peer)?);
                }
                near.push(peer);
                records += read[&peer].records().len();
                if records > RECORDS {
                    break;
                }
            }
        }
        let words: usize = self.value("SELECT coalesce(max(id), 0) FROM words", [])?.unwrap_or(0);
        beliefs.corrections =
            peers::corrections(&beliefs.evidence, near.iter().map(|peer| &read[peer]), words + 1);
        Ok(beliefs)
    }

    /// The chance that each learner knows each word. A name that is not enrolled is taken for a newcomer.
    pub fn predict(&self, pairs: &[(&str, &str)]) -> Result<Vec<f64>> {
        let mut by_learner: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        let mut words: FxHashMap<&str, (Stored, Grade)> = FxHashMap::default();
        self.read(|| {
            for (at, &(name, word)) in pairs.iter().enumerate() {
                by_learner.entry(name).or_default().push(at);
                if !words.contains_key(word) {
                    let key = key(word)?;
                    words.insert(word, (self.stored(&key)?, self.usual_grades(&[&key])?[0]));
                }
            }
            let (mut chances, mut read, mut stranger) =
                (vec![0.0; pairs.len()], FxHashMap::default(), None);
            for (name, places) in by_learner {
                let own =
                    self.find_learner(name)?.map(|id| self.beliefs(id, &mut read)).transpose()?;
                let beliefs = match (&own, &stranger) {
                    (Some(beliefs), _) | (_, Some(beliefs)) => beliefs,
                    _ => stranger.insert(self.class_beliefs()?),
                };
                for at in places {
                    let (word, usual) = &words[pairs[at].1];
                    chances[at] = beliefs.chance(word, *usual);
                }
            }
            Ok(chances)
        })
    }

    /// As [`Tutor::predict`], for a table with `learner` and `word`. Errors name its lines.
    pub fn predict_sheet(&self, sheet: &Sheet) -> Result<Vec<f64>> {
        sheet.values(LEARNER, "a name of up to 100 characters", |name| {
            super::name_and_key(name).ok().map(drop)
        })?;
        sheet.values(WORD, "a word of up to 100 characters", |word| key(word).ok().map(drop))?;
        self.predict(&sheet.texts(LEARNER)?.into_iter().zip(sheet.texts(WORD)?).collect::<Vec<_>>())
    }

    /// A learner of whom it is known only that they are like the others.
    fn class_beliefs(&self) -> Result<Beliefs> {
        let row = self.one("SELECT avg(ability), avg(ability * ability + deviation * deviation) FROM learners HAVING count(*) >= 5", [])?;
        let ability = row.map_or(Ability::NEWCOMER, |(mean, square): (f64, f64)| Ability {
            mean,
            deviation: (square - mean * mean).sqrt(),
        });
        Ok(Beliefs {
            ability,
            evidence: Evidence::default(),
            cards: FxHashMap::default(),
            corrections: Vec::new(),
        })
    }

    /// Takes in a learner's choice in a test. Their first about a word moves their ability, and the
    /// word's difficulty.
    pub(crate) fn observe(&self, id: LearnerId, word: &str, is_correct: bool) -> Result<()> {
        let outcome = if is_correct { Outcome::Chosen } else { Outcome::Missed };
        let number = self.word_id(word)?;
        let ability = self.learner(id)?.ability;
        let evidence = self.evidence(id)?;
        let item = self.item(word)?;
        match evidence.get(number) {
            // A right choice, which may be luck, must not weaken "I know it".
            Some(earlier) if is_correct && earlier.is_claimed() => return Ok(()),
            Some(_) => {}
            None => {
                self.set_ability(id, ability.updated(item, outcome))?;
                self.update_difficulty(number, item, ability, outcome)?;
            }
        }
        let record = Record::new(number, Some(outcome), ability.chance(item));
        self.set_evidence(id, &evidence.with([record]))
    }

    /// Difficulty is ability seen from the other side, so the same filter serves.
    fn update_difficulty(
        &self,
        word: u32,
        item: Item,
        ability: Ability,
        outcome: Outcome,
    ) -> Result<()> {
        let information: f64 =
            self.value("SELECT information FROM words WHERE id = ?", [word])?.unwrap_or(0.0);
        let before = Ability {
            mean: -item.difficulty,
            deviation: (PRIOR_PRECISION + information).powf(-0.5),
        };
        let learner = Item { difficulty: -ability.mean, slope: ability.blurred(item.slope) };
        let after = before.updated(learner, outcome);
        let sql = "UPDATE words SET shift = shift + ?, information = ? WHERE id = ?";
        self.run(
            sql,
            (before.mean - after.mean, after.deviation.powi(-2) - PRIOR_PRECISION, word),
        )?;
        Ok(())
    }

    pub(crate) fn item(&self, word: &str) -> Result<Item> {
        Ok(self.stored(word)?.item(self.usual_grades(&[word])?[0]))
    }
}
