//! Answers from elsewhere.

use evls::Grade;
use evls_io::Sheet;
use evls_io::header::{KNOWN, LEARNER, WORD};
use rustc_hash::FxHashMap;

use crate::knowledge::{Ability, Evidence, Item, Outcome, Record, calibrate};
use crate::words::key;
use crate::{Error, LearnerId, Result, Tutor};

const ENOUGH_TO_PLACE: usize = 10;

/// That a learner knows a word, or does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Observation<'a> {
    /// The learner's name.
    pub learner: &'a str,
    /// The word or the code of an item. It is kept as it is written, apart from letter case.
    pub word: &'a str,
    /// Whether they know it.
    pub known: bool,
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
        self.import_rows(&rows, |at| sheet.place(&sheet.rows()[at])).map(|()| rows.len())
    }

    fn import_rows(&self, rows: &[Observation], place: impl Fn(usize) -> String) -> Result<()> {
        let (mut learners, mut words) = (FxHashMap::default(), FxHashMap::default());
        let mut records: FxHashMap<LearnerId, Vec<Record>> = FxHashMap::default();
        self.write(|| {
            for (at, row) in rows.iter().enumerate() {
                let placed = |error| match error {
                    Error::Refused(problem) => evls::Error::data(place(at), problem).into(),
                    other => other,
                };
                if !learners.contains_key(row.learner) {
                    learners.insert(row.learner, self.enrol(row.learner).map_err(placed)?);
                }
                if !words.contains_key(row.word) {
                    words.insert(row.word, self.word_id(&key(row.word).map_err(placed)?)?);
                }
                let outcome = Some(if row.known { Outcome::Known } else { Outcome::Unknown });
                records.entry(learners[row.learner]).or_default().push(Record {
                    word: words[row.word],
                    outcome,
                    surprise: 0.0,
                });
            }
            for (&id, newer) in &records {
                self.set_evidence(id, &self.evidence(id)?.with(newer.iter().copied()))?;
            }
            self.calibrate(|id| records.contains_key(&id))
        })
    }

    /// Fits every word to all the answers, and the abilities of the learners who `have_news`.
    fn calibrate(&self, have_news: impl Fn(LearnerId) -> bool) -> Result<()> {
        let words: Vec<(usize, String, Option<u16>)> =
            self.all("SELECT id, word, grade FROM words ORDER BY id", [])?;
        let usual = self.usual_grades(&words.iter().map(|word| &*word.1).collect::<Vec<_>>())?;
        let mut priors =
            vec![Item::from(Grade::new(0.5)); words.last().map_or(0, |last| last.0 + 1)];
        for ((id, _, corrected), usual) in words.iter().zip(usual) {
            priors[*id] = corrected.map_or(usual, Grade::from_thousandths).into();
        }
        let learners: Vec<(LearnerId, Vec<u8>)> =
            self.all("SELECT learner, records FROM evidence", [])?;
        let learners: Vec<_> =
            learners.into_iter().map(|(id, records)| (id, Evidence(records))).collect();
        let answers = |(_, evidence): &(_, Evidence)| {
            evidence.records().filter_map(|record| Some((record.word, record.outcome?))).collect()
        };
        let fit = calibrate(&priors, &learners.iter().map(answers).collect::<Vec<_>>())?;
        for &(id, ..) in &words {
            let (shift, slope) =
                (fit.items[id].difficulty - priors[id].difficulty, fit.items[id].slope);
            self.run(
                "UPDATE words SET shift = ?, slope = ?, information = ? WHERE id = ?",
                (shift, slope, fit.information[id], id),
            )?;
        }
        for ((id, evidence), ability) in learners.iter().zip(fit.abilities) {
            // A few answers neither stand in for a placement test, nor undo one.
            let answers = evidence.records().filter(|record| record.outcome.is_some());
            if have_news(*id) && answers.count() >= ENOUGH_TO_PLACE {
                self.place_at(*id, ability)?;
            } else if have_news(*id) && !self.learner(*id)?.has_level {
                self.set_ability(*id, ability)?;
            }
            let exactly = Ability::exactly(ability.mean);
            let renewed = |old: Record| {
                Record::new(old.word, old.outcome, exactly.chance(fit.items[old.word as usize]))
            };
            self.set_evidence(*id, &Evidence::default().with(evidence.records().map(renewed)))?;
        }
        self.run("DELETE FROM plans", []).map(drop)
    }
}
