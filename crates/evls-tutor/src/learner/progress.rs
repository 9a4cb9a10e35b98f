//! How a learner has been getting on, for charts.

use std::collections::{BTreeMap, BTreeSet};

use super::LearnerHandle;
use crate::Result;
use crate::store::DAY;

const DAYS: usize = 14;
const MOST_POINTS: usize = 60;
/// A day, a week and a month.
const STABILITY_STEPS: [f32; 3] = [1.0, 7.0, 30.0];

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

impl LearnerHandle<'_> {
    /// How they have been getting on.
    pub fn progress(&self) -> Result<Progress> {
        let today = self.store().now() / DAY;
        let first_day = today + 1 - DAYS as i64;
        let mut days = vec![[0; 2]; DAYS];
        for answers in self.store().daily_answers(self.id, first_day)? {
            let at = (answers.day.min(today) - first_day) as usize;
            days[at] = [answers.right, answers.wrong];
        }
        let mut cards = [0; 4];
        for card in self.store().memories(self.id)? {
            let stability = card.stability.unwrap_or(0.0);
            cards[STABILITY_STEPS.partition_point(|&step| step <= stability)] += 1;
        }
        Ok(Progress { days, cards, vocabulary: self.vocabulary_history(today)? })
    }

    fn vocabulary_history(&self, today: i64) -> Result<Vec<(u32, u32)>> {
        let history = self.store().ability_history(self.id)?;
        let abilities: BTreeMap<i64, f64> =
            history.into_iter().map(|row| (row.day, row.ability)).collect();
        let facts = self.facts()?;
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
}
