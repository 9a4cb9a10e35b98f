//! The part of step 4 that SQL cannot do, since evidence is packed.

use evls::Grader;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::knowledge::{Evidence, Record};
use crate::store::Store;
use crate::store::rows::row;

row! {
    /// A lemma as version 3 numbered it, and the number of the sense that it has become.
    struct Moved {
        old: u32,
        new: u32,
        word: String,
    }
}

impl Store {
    /// A record goes to the sense of the learner's card, or else to the usual one. A word that was
    /// listed as known stands for its other senses that are no harder too, as in any list.
    pub(super) fn move_evidence_to_senses(&self, grader: &Grader) -> Result<()> {
        let by_old_number = |rows: Vec<Moved>| -> FxHashMap<u32, Moved> {
            rows.into_iter().map(|row| (row.old, row)).collect()
        };
        let sql =
            "SELECT w.id AS old, s.id AS new, word FROM old_words w JOIN senses s USING (key)";
        let usual = by_old_number(self.all(sql, [])?);
        for learner in self.learners_with_evidence()? {
            let sql = "SELECT word AS old, s.id AS new, spelling AS word
                FROM old_cards JOIN senses s USING (key) WHERE learner = ?";
            let cards = by_old_number(self.all(sql, [learner.0])?);
            let mut implied = Vec::new();
            let mut moved = Vec::new();
            for record in self.evidence(learner)?.records() {
                let Some(lemma) = cards.get(&record.sense).or(usual.get(&record.sense)) else {
                    continue;
                };
                moved.push(Record { sense: lemma.new, ..record });
                if record.outcome.is_none() {
                    for sense in grader.senses_of(&lemma.word, None) {
                        let key = grader.language().sense_key(sense);
                        implied.push(Record::listed(self.add_sense(&key)?));
                    }
                }
            }
            // The last record of a sense counts. Of two spellings, that is one that was known.
            moved.sort_by_key(|record| record.is_claimed());
            self.set_evidence(learner, &Evidence::default().with(implied).with(moved))?;
        }
        self.batch("DROP TABLE temp.old_cards; DROP TABLE temp.old_words")
    }
}
