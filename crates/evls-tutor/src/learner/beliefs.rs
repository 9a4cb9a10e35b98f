//! The chance that one learner knows any sense, and how an answer changes it.

use std::collections::hash_map::Entry;

use evls::SenseKey;
use rustc_hash::FxHashMap;

use super::LearnerHandle;
use crate::knowledge::{
    Ability, Evidence, GRADE_DEVIATION, Item, Outcome, Record, logistic, logit, peers,
};
use crate::store::{SenseItem, Side};
use crate::{LearnerId, Result};

/// The peers are those nearest in ability: up to this many on each side, or this many records.
const PEERS: usize = 500;
const RECORDS: usize = 120_000;
const PRIOR_PRECISION: f64 = 1.0 / (GRADE_DEVIATION * GRADE_DEVIATION);

/// The evidence of the peers that have been read, kept for the next learner.
pub type PeerEvidence = FxHashMap<LearnerId, Evidence>;

/// All that bears on what one learner knows. Senses go by their numbers.
pub struct Beliefs {
    pub ability: Ability,
    pub evidence: Evidence,
    /// The chance of recalling each sense that has a card.
    pub recall: FxHashMap<u32, f64>,
    /// What the peers add to the log odds of each sense.
    pub from_peers: Vec<f32>,
}

impl Beliefs {
    pub fn of_stranger(ability: Ability) -> Self {
        Self {
            ability,
            evidence: Evidence::default(),
            recall: FxHashMap::default(),
            from_peers: Vec::new(),
        }
    }

    pub fn has_card(&self, sense: &SenseItem) -> bool {
        sense.number.is_some_and(|number| self.recall.contains_key(&number))
    }

    pub fn record(&self, sense: &SenseItem) -> Option<Record> {
        self.evidence.get(sense.number?)
    }

    /// A card says most, then the learner's own answer, and then their ability and their peers.
    pub fn chance(&self, sense: &SenseItem) -> f64 {
        let by_ability = self.ability.chance(sense.item);
        let Some(number) = sense.number else { return by_ability };
        if let Some(&recall) = self.recall.get(&number) {
            return recall;
        }
        if let Some(record) = self.evidence.get(number) {
            return record.outcome.unwrap_or(Outcome::Known).known_after(by_ability);
        }
        let from_peers = self.from_peers.get(number as usize).copied().unwrap_or(0.0);
        logistic(logit(by_ability) + f64::from(from_peers))
    }
}

impl LearnerHandle<'_> {
    /// What is believed from the learner's own answers alone.
    pub(super) fn own_beliefs(&self) -> Result<Beliefs> {
        Ok(Beliefs {
            ability: self.profile()?.ability,
            evidence: self.store().evidence(self.id)?,
            recall: self.recall()?,
            from_peers: Vec::new(),
        })
    }

    /// What is believed with the peers' answers too.
    pub(crate) fn beliefs(&self, read: &mut PeerEvidence) -> Result<Beliefs> {
        let mut beliefs = self.own_beliefs()?;
        // Without answers of their own, nobody can be told to be like them.
        if beliefs.evidence.records().len() == 0 {
            return Ok(beliefs);
        }
        let mut near = Vec::new();
        for side in [Side::Stronger, Side::Weaker] {
            let mut records = 0;
            for peer in self.store().peers(self.id, beliefs.ability.mean, side, PEERS)? {
                if let Entry::Vacant(unread) = read.entry(peer) {
                    unread.insert(self.store().evidence(peer)?);
                }
                near.push(peer);
                records += read[&peer].records().len();
                if records > RECORDS {
                    break;
                }
            }
        }
        let senses = self.store().highest_sense_number()? + 1;
        beliefs.from_peers =
            peers::corrections(&beliefs.evidence, near.iter().map(|peer| &read[peer]), senses);
        Ok(beliefs)
    }

    /// Takes in a choice in a test. The learner's first about a sense moves their ability, and the
    /// sense's difficulty.
    pub(super) fn observe(&self, key: &SenseKey, is_correct: bool) -> Result<()> {
        let store = self.store();
        let outcome = Outcome::of_choice(is_correct);
        let number = store.add_sense(key)?;
        let sense = self.class.sense_item(key)?;
        let ability = self.profile()?.ability;
        let evidence = store.evidence(self.id)?;
        match evidence.get(number) {
            // A right choice, which may be luck, must not weaken "I know it".
            Some(earlier) if is_correct && earlier.is_claimed() => return Ok(()),
            Some(_) => {}
            None => {
                store.set_ability(self.id, ability.updated(sense.item, outcome))?;
                self.update_difficulty(number, &sense, ability, outcome)?;
            }
        }
        let record = Record::new(number, outcome, ability.chance(sense.item));
        store.set_evidence(self.id, &evidence.with([record]))
    }

    /// Difficulty is ability seen from the other side, so the same filter serves.
    fn update_difficulty(
        &self,
        number: u32,
        sense: &SenseItem,
        ability: Ability,
        outcome: Outcome,
    ) -> Result<()> {
        let before = Ability {
            mean: -sense.item.difficulty,
            deviation: (PRIOR_PRECISION + sense.information).powf(-0.5),
        };
        let learner = Item { difficulty: -ability.mean, slope: ability.blurred(sense.item.slope) };
        let after = before.updated(learner, outcome);
        let information = after.deviation.powi(-2) - PRIOR_PRECISION;
        self.store().move_difficulty(number, before.mean - after.mean, information)
    }
}
