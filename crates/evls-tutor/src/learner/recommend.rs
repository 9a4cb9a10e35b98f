//! What to learn next: the sources take turns, and each offers its best word that is worth learning.

use super::sources::{Candidate, PROBABLY_KNOWN, Source};
use super::{Beliefs, LearnerHandle, PeerEvidence};
use crate::words::{Headword, sentence_parts};
use crate::{Dictionary, Motive, Result, WordEntry};

/// A word that is less likely than this to be known is too hard to offer.
const HOPELESS: f64 = 0.06;

/// The upper limit for a word from the peers, whose answers have raised its chance.
const SURELY_KNOWN: f64 = 0.98;

/// A word to learn.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Recommendation {
    /// The word. Its example is from the learner's text, if one has it.
    pub entry: WordEntry,
    /// Why.
    pub reason: Motive,
}

impl Recommendation {
    /// Whether the two would look like one word. A teacher may ask for synonyms, or for two senses.
    fn repeats(&self, earlier: &Self) -> bool {
        let looks_alike =
            self.entry.word == earlier.entry.word || self.entry.gloss == earlier.entry.gloss;
        self.entry.sense == earlier.entry.sense || looks_alike && self.reason != Motive::Teacher
    }
}

impl LearnerHandle<'_> {
    pub(crate) fn recommendations(&self, count: usize) -> Result<Vec<Recommendation>> {
        self.store().read(|| {
            let dictionary = self.dictionary()?;
            let beliefs = self.beliefs(&mut PeerEvidence::default())?;
            let mut found = Vec::new();
            let mut teachers = self.teachers_source()?;
            self.take_turns(&mut teachers, &beliefs, count, &mut found)?;
            let mut sources = self.sources(&dictionary, &beliefs)?;
            loop {
                let before = found.len();
                for source in &mut sources {
                    self.take_turns(source, &beliefs, count, &mut found)?;
                }
                if found.len() == before {
                    return Ok(found);
                }
            }
        })
    }

    /// Adds one word for each of a source's turns, until `count` have been found in all.
    fn take_turns(
        &self,
        source: &mut Source,
        beliefs: &Beliefs,
        count: usize,
        found: &mut Vec<Recommendation>,
    ) -> Result<()> {
        let dictionary = self.dictionary()?;
        let enough = count.min(found.len().saturating_add(source.turns));
        while found.len() < enough
            && let Some(candidate) = source.candidates.next()
        {
            if self.is_worth_offering(&dictionary, beliefs, &candidate)? {
                let new = self.recommendation(&candidate.headword, candidate.reason)?;
                if !new.entry.gloss.is_empty() && !found.iter().any(|earlier| new.repeats(earlier))
                {
                    found.push(new);
                }
            }
        }
        Ok(())
    }

    fn is_worth_offering(
        &self,
        dictionary: &Dictionary,
        beliefs: &Beliefs,
        candidate: &Candidate,
    ) -> Result<bool> {
        let Headword { sense: key, word } = &candidate.headword;
        let sense = self.store().sense_item(key, dictionary.grade(key)?)?;
        if beliefs.has_card(&sense)
            || beliefs.record(&sense).is_some_and(|record| record.is_known())
        {
            return Ok(false);
        }
        Ok(match candidate.reason {
            Motive::Teacher => true,
            Motive::Text { .. } => !dictionary.is_delicate(word),
            // Those who know nearly every word still get the hardest, and beginners the easiest.
            Motive::Level => true,
            Motive::Peers => (HOPELESS..SURELY_KNOWN).contains(&beliefs.chance(&sense)),
            _ => (HOPELESS..PROBABLY_KNOWN).contains(&beliefs.chance(&sense)),
        })
    }

    pub(super) fn recommendation(
        &self,
        headword: &Headword,
        reason: Motive,
    ) -> Result<Recommendation> {
        let mut entry = self.dictionary()?.entry(headword)?;
        if let Some(sentence) = self.store().sentence_met(self.id, &headword.sense)? {
            entry.example = Some(sentence_parts(&sentence).concat());
        }
        Ok(Recommendation { entry, reason })
    }
}
