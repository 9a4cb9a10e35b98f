//! A learner's level and vocabulary size.
//!
//! Their ability gives the chance that they know each word of the lexicon. Where there is a fact,
//! such as a learned card, it takes the place of that chance. The level is that of a learner whose
//! ability alone would give as many words.

use std::collections::BTreeMap;

use evls::nlp::normalize;
use evls::{Cefr, Grade};

use super::LearnerHandle;
use crate::Result;
use crate::knowledge::{Ability, Outcome};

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

impl LearnerHandle<'_> {
    /// Their level and vocabulary size. A right answer never lowers either.
    pub fn standing(&self) -> Result<Standing> {
        self.store().read(|| {
            let ability = self.profile()?.ability;
            let facts = self.facts()?;
            let [low, high] = ability.interval().map(|end| end.mean);
            let level = |mean| Ability::exactly(self.level_with(mean, &facts)).cefr();
            let size = |mean| self.rounded_vocabulary(mean, &facts);
            Ok(Standing {
                cefr: Estimate { value: level(ability.mean), low: level(low), high: level(high) },
                vocabulary: Estimate {
                    value: size(ability.mean),
                    low: size(low),
                    high: size(high),
                },
            })
        })
    }

    /// The level of [`LearnerHandle::standing`], on the scale of ability.
    pub(crate) fn level(&self) -> Result<f64> {
        Ok(self.level_with(self.profile()?.ability.mean, &self.facts()?))
    }

    /// Their learned cards, the words that they say they know, and those that they say they do not.
    /// A word counts once, and as known if any of its senses is.
    pub(super) fn facts(&self) -> Result<Vec<Fact>> {
        let mut by_sense = BTreeMap::new();
        for record in self.store().evidence(self.id)?.records() {
            // A choice among four may be luck, so it counts only through the ability.
            if !matches!(record.outcome, Some(Outcome::Chosen | Outcome::Missed)) {
                by_sense.insert(
                    record.sense,
                    Fact { grade: None, is_known: record.is_known(), since: None },
                );
            }
        }
        for card in self.store().memories(self.id)? {
            if card.learned.is_some() {
                by_sense
                    .insert(card.sense, Fact { grade: None, is_known: true, since: card.learned });
            }
        }
        let numbers: Vec<u32> = by_sense.keys().copied().collect();
        let mut by_word: BTreeMap<String, Fact> = BTreeMap::new();
        for sense in self.store().senses_numbered(&numbers)? {
            let word = normalize(sense.key.lemma());
            let grade = self.class.dictionaries.counted_words().grade(&word);
            let fact = Fact { grade, ..by_sense[&sense.number] };
            let kept = by_word.entry(word).or_insert(fact);
            if fact.is_known && (!kept.is_known || fact.since < kept.since) {
                *kept = fact;
            }
        }
        Ok(by_word.into_values().collect())
    }

    /// The expected number of words that a learner of this ability knows.
    fn vocabulary(&self, ability: f64, facts: &[Fact]) -> f64 {
        let chance = |grade: Grade| Ability::exactly(ability).chance(grade.into());
        let by_grade = self.class.dictionaries.counted_words().by_grade();
        let modelled: f64 = by_grade.map(|(grade, count)| f64::from(count) * chance(grade)).sum();
        let known = facts.iter().filter(|fact| fact.is_known).count();
        let replaced: f64 = facts.iter().filter_map(|fact| fact.grade).map(chance).sum();
        modelled - replaced + known as f64
    }

    /// To the nearest ten, and never under the number that are surely known.
    pub(super) fn rounded_vocabulary(&self, ability: f64, facts: &[Fact]) -> u32 {
        let sure = facts.iter().filter(|fact| fact.is_known).count() as u32;
        let tens = (self.vocabulary(ability, facts) / 10.0).round() as u32;
        sure.max(10 * tens)
    }

    /// The ability that would by itself give as many words as this one does with the facts.
    fn level_with(&self, ability: f64, facts: &[Fact]) -> f64 {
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
