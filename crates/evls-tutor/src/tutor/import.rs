//! Answers from elsewhere.

use evls::{Grade, SenseKey};
use evls_io::Sheet;
use evls_io::header::{KNOWN, LEARNER, WORD};
use rustc_hash::FxHashMap;

use super::Tutor;
use crate::ids::ClassId;
use crate::knowledge::{Ability, Evidence, Item, Outcome, Record, calibrate};
use crate::names::plain_word;
use crate::{Error, LearnerId, Result};

/// Fewer answers neither stand in for a placement test, nor undo one.
const ENOUGH_TO_PLACE: usize = 10;

/// That a learner knows a word, or does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Observation<'a> {
    /// The learner's name.
    pub learner: &'a str,
    /// A sense key, or a headword, which means its usual sense. Anything else, such as the code of
    /// an item, is kept as it is written, apart from letter case.
    pub word: &'a str,
    /// Whether they know it.
    pub known: bool,
}

fn answers(evidence: &Evidence) -> Vec<(u32, Outcome)> {
    evidence.records().filter_map(|record| Some((record.sense, record.outcome?))).collect()
}

/// The same evidence, with each surprise measured against a new fit.
fn with_new_surprises(evidence: &Evidence, ability: f64, items: &[Item]) -> Evidence {
    let renewed = |record: Record| match record.outcome {
        Some(outcome) => {
            Record::new(record.sense, outcome, items[record.sense as usize].chance(ability))
        }
        None => record,
    };
    Evidence::default().with(evidence.records().map(renewed))
}

impl Tutor {
    /// Adds answers, enrols their learners, and fits the words again. Of two answers by one learner
    /// about one word, the later counts. If a row is wrong, nothing changes.
    pub fn import(&self, rows: &[Observation]) -> Result<()> {
        self.import_rows(rows, |at| format!("row {}", at + 1))
    }

    /// As [`Tutor::import`], from a table with `learner`, `word` and `known`. Errors name its lines.
    /// `NA` is no answer. It gives the number of answers.
    pub fn import_sheet(&self, sheet: Sheet) -> Result<usize> {
        let column = sheet.column(KNOWN)?;
        let sheet =
            sheet.filtered(|row| !["na", "n/a"].contains(&&*row.cell(column).to_lowercase()));
        let cells =
            sheet.texts(LEARNER)?.into_iter().zip(sheet.texts(WORD)?).zip(sheet.truths(KNOWN)?);
        let rows: Vec<_> =
            cells.map(|((learner, word), known)| Observation { learner, word, known }).collect();
        self.import_rows(&rows, |at| sheet.place(&sheet.rows()[at]))?;
        Ok(rows.len())
    }

    /// The sense that [`Observation::word`] names.
    pub(super) fn imported_sense(&self, word: &str) -> Result<SenseKey> {
        let dictionary = &self.dictionaries.uncorrected;
        if let Ok(key) = word.parse::<SenseKey>()
            && let Ok(entry) = dictionary.sense(&key, key.lemma())
        {
            return Ok(entry.sense);
        }
        Ok(dictionary.headword_as_written(&plain_word(word)?, None).sense)
    }

    fn import_rows(&self, rows: &[Observation], place: impl Fn(usize) -> String) -> Result<()> {
        let mut learners: FxHashMap<&str, LearnerId> = FxHashMap::default();
        let mut senses: FxHashMap<&str, u32> = FxHashMap::default();
        let mut records: FxHashMap<LearnerId, Vec<Record>> = FxHashMap::default();
        self.store.write(|| {
            for (at, row) in rows.iter().enumerate() {
                let with_place = |error| match error {
                    Error::Refused(problem) => evls::Error::data(place(at), problem).into(),
                    other => other,
                };
                if !learners.contains_key(row.learner) {
                    learners.insert(row.learner, self.enrol(row.learner).map_err(with_place)?);
                }
                if !senses.contains_key(row.word) {
                    let key = self.imported_sense(row.word).map_err(with_place)?;
                    senses.insert(row.word, self.store.add_sense(&key)?);
                }
                let outcome = if row.known { Outcome::Known } else { Outcome::Unknown };
                let record =
                    Record { sense: senses[row.word], outcome: Some(outcome), surprise: 0.0 };
                records.entry(learners[row.learner]).or_default().push(record);
            }
            for (&id, newer) in &records {
                self.store
                    .set_evidence(id, &self.store.evidence(id)?.with(newer.iter().copied()))?;
            }
            self.refit(|id| records.contains_key(&id))
        })
    }

    /// Fits every sense to all the answers, and the ability of each learner who `has_news`.
    fn refit(&self, has_news: impl Fn(LearnerId) -> bool) -> Result<()> {
        let dictionary = self.class(ClassId::FIRST).dictionary()?;
        let senses = self.store.senses()?;
        // A number that no sense has gets no answers, so its prior does not matter.
        let mut priors = vec![Item::from(Grade::new(0.5)); self.store.highest_sense_number()? + 1];
        for sense in &senses {
            priors[sense.number as usize] = dictionary.grade(&sense.key)?.into();
        }
        let learners = self.store.learners_with_evidence()?;
        let evidence: Vec<Evidence> =
            learners.iter().map(|&id| self.store.evidence(id)).collect::<Result<_>>()?;
        let answers: Vec<_> = evidence.iter().map(answers).collect();
        let fit = calibrate(&priors, &answers)?;

        for sense in &senses {
            let at = sense.number as usize;
            let shift = fit.items[at].difficulty - priors[at].difficulty;
            self.store.set_difficulty(
                sense.number,
                shift,
                fit.items[at].slope,
                fit.information[at],
            )?;
        }
        for (at, (&id, &ability)) in learners.iter().zip(&fit.abilities).enumerate() {
            if has_news(id) {
                self.take_fitted_ability(id, ability, answers[at].len())?;
            }
            self.store
                .set_evidence(id, &with_new_surprises(&evidence[at], ability.mean, &fit.items))?;
        }
        self.store.delete_all_plans()
    }

    fn take_fitted_ability(&self, id: LearnerId, ability: Ability, answers: usize) -> Result<()> {
        if answers >= ENOUGH_TO_PLACE {
            self.store.set_ability(id, ability)?;
            self.store.end_placement(id)?;
        } else if !self.as_learner(id)?.profile()?.has_level {
            self.store.set_ability(id, ability)?;
        }
        Ok(())
    }
}
