//! A learner's level and vocabulary size.
//!
//! Their ability gives the chance that they know each word of the lexicon. Where there is a fact,
//! such as a learned card, it takes the place of that chance. The level is that of a learner whose
//! ability alone would give as many words.

use evls::{Cefr, Grade};
use rustc_hash::FxHashMap;

use crate::knowledge::{Ability, Outcome};
use crate::store::Json;
use crate::{LearnerId, Result, Tutor};

/// A value with its 90% interval.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Estimate<T> {
    /// The likeliest value.
    pub value: T,
    /// The low end.
    pub low: T,
    /// The high end.
    pub high: T,
}

/// Where a learner stands. The intervals cover the doubt about their ability, and not that about the grades.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The level of their vocabulary.
    pub cefr: Estimate<Cefr>,
    /// How many words they know, to the nearest ten: of the lexicon's rated single words, and of any
    /// others that they have learned or marked as known.
    pub vocabulary: Estimate<u32>,
}

/// What is settled about one word, whatever the learner's ability.
#[derive(Debug, Clone, Copy)]
pub struct Fact {
    /// The grade under which the word is counted, if it is one of the lexicon's rated words.
    grade: Option<Grade>,
    is_known: bool,
    /// Since when it has been so. Only cards tell.
    pub since: Option<i64>,
}

/// The abilities between which a level is sought, and how often that range is halved.
const ABILITIES: (f64, f64) = (-12.0, 12.0);
const HALVINGS: usize = 20;

impl Tutor {
    /// A learner's level and vocabulary size. A right answer never lowers either.
    pub fn standing(&self, id: LearnerId) -> Result<Standing> {
        let (ability, facts) = self.read(|| Ok((self.learner(id)?.ability, self.facts(id)?)))?;
        let [low, high] = ability.interval().map(|end| end.mean);
        let level = |mean| Ability::exactly(self.level_with(mean, &facts)).cefr();
        let size = |mean| self.rounded_vocabulary(mean, &facts);
        Ok(Standing {
            cefr: Estimate { value: level(ability.mean), low: level(low), high: level(high) },
            vocabulary: Estimate { value: size(ability.mean), low: size(low), high: size(high) },
        })
    }

    /// A learner's learned cards, the words that they say they know, and those that they say they do not.
    pub(crate) fn facts(&self, id: LearnerId) -> Result<Vec<Fact>> {
        let mut by_word: FxHashMap<u32, (bool, Option<i64>)> = FxHashMap::default();
        for record in self.evidence(id)?.records() {
            // A choice among four may be luck, so it counts only through the ability.
            if !matches!(record.outcome, Some(Outcome::Chosen | Outcome::Missed)) {
                by_word.insert(record.word, (record.is_known(), None));
            }
        }
        let sql = "SELECT word, learned FROM cards WHERE learner = ? AND learned IS NOT NULL";
        for (word, since) in self.all(sql, [id])? {
            by_word.insert(word, (true, Some(since)));
        }
        let numbers: Vec<u32> = by_word.keys().copied().collect();
        let sql =
            "SELECT id, word FROM words WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id";
        let fact = |(number, word): (u32, String)| {
            let (is_known, since) = by_word[&number];
            Fact { grade: self.catalogue.counted_words().grade(&word), is_known, since }
        };
        Ok(self.all(sql, [Json(numbers)])?.into_iter().map(fact).collect())
    }

    /// The expected number of words that a learner of this ability knows.
    fn vocabulary(&self, ability: f64, facts: &[Fact]) -> f64 {
        let chance = |grade: Grade| Ability::exactly(ability).chance(grade.into());
        let by_grade = self.catalogue.counted_words().by_grade();
        let modelled: f64 = by_grade.map(|(grade, count)| f64::from(count) * chance(grade)).sum();
        let correction = |fact: &Fact| f64::from(fact.is_known) - fact.grade.map_or(0.0, chance);
        modelled + facts.iter().map(correction).sum::<f64>()
    }

    /// To the nearest ten, and never under the number that are surely known.
    pub(crate) fn rounded_vocabulary(&self, ability: f64, facts: &[Fact]) -> u32 {
        let sure = facts.iter().filter(|fact| fact.is_known).count() as u32;
        let tens = (self.vocabulary(ability, facts) / 10.0).round() as u32;
        sure.max(10 * tens)
    }

    /// The ability that would by itself give as many words as this one does with the facts.
    pub(crate) fn level_with(&self, ability: f64, facts: &[Fact]) -> f64 {
        if facts.is_empty() {
            return ability;
        }
        let size = self.vocabulary(ability, facts);
        let (mut low, mut high) = ABILITIES;
        for _ in 0..HALVINGS {
            let middle = low.midpoint(high);
            if self.vocabulary(middle, &[]) < size {
                low = middle;
            } else {
                high = middle;
            }
        }
        high
    }
}
