//! A learner's right to a copy of their data.

use std::collections::BTreeMap;

use evls::nlp::normalize;
use evls::{Pos, SenseKey};
use serde::Serialize;
use serde_json::{Value, json};

use super::LearnerHandle;
use crate::Result;
use crate::knowledge::Outcome;

/// The senses of one word about which a learner has shown the same.
#[derive(Serialize)]
struct ShownWord {
    word: String,
    senses: Vec<SenseKey>,
    known: bool,
    outcome: &'static str,
}

fn outcome_name(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        None => "listed",
        Some(Outcome::Unknown) => "unknown",
        Some(Outcome::Known) => "known",
        Some(Outcome::Missed) => "missed",
        Some(Outcome::Chosen) => "chosen",
    }
}

fn part_of_speech(card: &Value) -> Option<Pos> {
    let key: SenseKey = card["sense"].as_str()?.parse().ok()?;
    if key.pos() == Pos::X { None } else { Some(key.pos()) }
}

impl LearnerHandle<'_> {
    /// All that is stored about them, as JSON. Times are seconds since 1970.
    pub fn export(&self) -> Result<Value> {
        self.store().read(|| {
            let mut all = self.store().export(self.id)?;
            all["style"] = self.profile()?.style.name().into();
            all["profile"] = all["profile"][0].take();
            all["words"] = json!(self.shown_words()?);
            for card in all["cards"].as_array_mut().into_iter().flatten() {
                card["pos"] = json!(part_of_speech(card));
            }
            Ok(all)
        })
    }

    fn shown_words(&self) -> Result<Vec<ShownWord>> {
        let evidence = self.store().evidence(self.id)?;
        let numbers: Vec<u32> = evidence.records().map(|record| record.sense).collect();
        let mut words = BTreeMap::new();
        for sense in self.store().senses_numbered(&numbers)? {
            let Some(record) = evidence.get(sense.number) else { continue };
            let word = normalize(sense.key.lemma());
            let outcome = outcome_name(record.outcome);
            let new = ShownWord {
                word: word.clone(),
                senses: Vec::new(),
                known: record.is_known(),
                outcome,
            };
            words.entry((word, outcome)).or_insert(new).senses.push(sense.key);
        }
        Ok(words.into_values().collect())
    }
}
