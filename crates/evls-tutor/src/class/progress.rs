use std::collections::{BTreeMap, BTreeSet};

use evls_io::{Card, Deck};

use crate::store::DAY;
use crate::teach::sentence_parts;
use crate::{LearnerId, Result, Tutor};

const DAYS: usize = 14;
const MOST_POINTS: usize = 60;

/// How a learner has been getting on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// For each of the last 14 days in UTC, today last: the right answers, and the wrong ones.
    pub days: Vec<[u32; 2]>,
    /// The cards that would be remembered for under a day, a week, a month, and longer.
    pub cards: [u32; 4],
    /// The vocabulary size on the last 60 days on which it changed, each with how many days ago that was.
    pub vocabulary: Vec<(u32, u32)>,
}

impl Tutor {
    /// How a learner has been getting on.
    pub fn progress(&self, id: LearnerId) -> Result<Progress> {
        let (today, mut days, mut cards) = (self.now() / DAY, vec![[0; 2]; DAYS], [0; 4]);
        let sql = "SELECT answered / ?1 - ?2, sum(correct), sum(NOT correct) FROM questions WHERE learner = ?3 AND answered >= ?1 * ?2 GROUP BY 1";
        for (at, right, wrong) in
            self.all::<(usize, _, _)>(sql, (DAY, today + 1 - DAYS as i64, id))?
        {
            days[at.min(DAYS - 1)] = [right, wrong];
        }
        for stability in
            self.column::<f64>("SELECT coalesce(stability, 0) FROM cards WHERE learner = ?", [id])?
        {
            cards[[1.0, 7.0, 30.0].partition_point(|&days| days <= stability)] += 1;
        }
        Ok(Progress { days, cards, vocabulary: self.vocabulary_history(id, today)? })
    }

    fn vocabulary_history(&self, id: LearnerId, today: i64) -> Result<Vec<(u32, u32)>> {
        let sql = "SELECT day, ability FROM history WHERE learner = ?";
        let abilities: BTreeMap<i64, f64> = self.all(sql, [id])?.into_iter().collect();
        let facts = self.facts(id)?;
        let mut changes: BTreeSet<i64> = abilities.keys().copied().collect();
        changes.extend(facts.iter().filter_map(|fact| Some(fact.since? / DAY)));
        let mut points = Vec::new();
        for &day in changes.iter().skip(changes.len().saturating_sub(MOST_POINTS)) {
            let Some((_, &ability)) = abilities.range(..=day).next_back() else { continue };
            let mut so_far = facts.clone();
            so_far.retain(|fact| fact.since.is_none_or(|since| since / DAY <= day));
            points.push(((today - day).max(0) as u32, self.rounded_vocabulary(ability, &so_far)));
        }
        Ok(points)
    }

    /// A learner's cards, for Anki or a spreadsheet.
    pub fn deck(&self, id: LearnerId) -> Result<Deck> {
        let sql = "SELECT w.word, pos, sentence FROM cards c JOIN words w ON w.id = c.word WHERE learner = ? ORDER BY added";
        let card = |(word, pos, sentence): (String, Option<String>, Option<String>)| {
            let entry = self.word(&word, pos.and_then(|pos| pos.parse().ok()))?;
            let example = entry.example.unwrap_or_default();
            let used = self
                .grader()
                .words(&example)
                .find(|one| one.lemma == word)
                .map(|one| evls_io::sentence_around(&example, &one));
            let sentence = sentence.as_deref().map(sentence_parts).or(used).unwrap_or([
                String::new(),
                word.clone(),
                String::new(),
            ]);
            Ok(Card::new(
                word,
                entry.pos.unwrap_or(evls::Pos::X),
                entry.grade.cefr(),
                entry.gloss,
                sentence,
            ))
        };
        self.all(sql, [id])?.into_iter().map(card).collect()
    }
}
