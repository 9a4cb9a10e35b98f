//! What to learn next, from several sources in turn.

use std::fmt;

use evls::Grade;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::knowledge::SCALE;
use crate::learners::Beliefs;
use crate::{LearnerId, Result, Tutor, WordEntry};

/// A word is worth offering if the chance that it is known lies between these.
const HOPELESS: f64 = 0.06;
const KNOWN: f64 = 0.6;
/// Similar and co-occurring words are sought for this many of the latest cards.
const SEEDS: usize = 3;
/// Each source is searched this far.
const DEPTH: usize = 300;

/// Why a word is recommended. Its `Display` is a sentence for the learner.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Motive {
    /// The teacher chose it for the class.
    Teacher,
    /// It is in the text that the learner wants to read next.
    Text {
        /// The text's title.
        title: String,
        /// How often the text has it.
        count: u32,
    },
    /// It matters in this field.
    Field(String),
    /// Learners with like answers know it.
    Peers,
    /// It is near in meaning to this word of the learner's.
    Similar(String),
    /// It comes near this word of the learner's in the corpus.
    GoesWith(String),
    /// It is common, and at the edge of what the learner knows.
    Level,
}

impl fmt::Display for Motive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Teacher => write!(f, "Your teacher recommends it."),
            Self::Text { title, count: 1 } => write!(f, "It is in “{title}”."),
            Self::Text { title, count } => write!(f, "It is in “{title}” {count} times."),
            Self::Field(field) if field.is_empty() => {
                write!(f, "It matters in the texts of your class.")
            }
            Self::Field(field) => write!(f, "It matters in {field}."),
            Self::Peers => write!(f, "Learners like you know it."),
            Self::Similar(word) => write!(f, "It is related to “{word}”, which you are learning."),
            Self::GoesWith(word) => {
                write!(f, "It often goes with “{word}”, which you are learning.")
            }
            Self::Level => write!(f, "It is a common word at your level."),
        }
    }
}

/// A word to learn.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Recommendation {
    /// The word. Its example is from the learner's text, if one has it.
    pub entry: WordEntry,
    /// Why.
    pub reason: Motive,
}

type Source<'a> = Box<dyn Iterator<Item = (String, Motive)> + 'a>;

fn source<'a>(words: impl IntoIterator<Item = String> + 'a, reason: Motive) -> Source<'a> {
    Box::new(words.into_iter().map(move |word| (word, reason.clone())))
}

/// One from each in turn.
fn interleaved(mut sources: Vec<Source>) -> Source {
    let rounds = std::iter::repeat_with(move || {
        sources.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>()
    });
    Box::new(rounds.take_while(|round| !round.is_empty()).flatten())
}

impl Tutor {
    /// Up to `count` words for a learner, each with its reason. The teacher's come first, and then
    /// the other sources take turns. No word is known, on a card, or delicate.
    pub fn recommend(&self, id: LearnerId, count: usize) -> Result<Vec<Recommendation>> {
        self.read(|| {
            let beliefs = self.beliefs(id, &mut FxHashMap::default())?;
            let mut sources = self.sources(id, &beliefs)?;
            let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
            let mut take = |source: &mut Source, found: &mut Vec<Recommendation>| -> Result<bool> {
                while let Some((word, reason)) =
                    (found.len() < count).then(|| source.next()).flatten()
                {
                    if !seen.contains(&word) && self.is_worth_offering(&beliefs, &word, &reason)? {
                        let new = self.recommendation(id, &word, reason)?;
                        seen.insert(word);
                        // Two spellings of one word have one gloss.
                        if new.reason == Motive::Teacher
                            || found.iter().all(|other| other.entry.gloss != new.entry.gloss)
                        {
                            found.push(new);
                            return Ok(true);
                        }
                    }
                }
                Ok(false)
            };
            let mut teachers = source(self.class_words()?, Motive::Teacher);
            while take(&mut teachers, &mut found)? {}
            loop {
                let before = found.len();
                for (source, turns) in &mut sources {
                    for _ in 0..*turns {
                        take(source, &mut found)?;
                    }
                }
                if found.len() == before {
                    return Ok(found);
                }
            }
        })
    }

    fn is_worth_offering(&self, beliefs: &Beliefs, word: &str, reason: &Motive) -> Result<bool> {
        let stored = self.stored(word)?;
        let record = stored.id.and_then(|id| beliefs.evidence.get(id));
        if stored.id.is_some_and(|id| beliefs.cards.contains_key(&id))
            || record.is_some_and(|record| record.is_known())
        {
            return Ok(false);
        }
        if matches!(reason, Motive::Teacher | Motive::Text { .. }) {
            return Ok(*reason == Motive::Teacher || !self.catalogue.is_delicate(word));
        }
        let Some(teachable) = self.catalogue.teachable(word) else { return Ok(false) };
        let chance = beliefs.chance(&stored, teachable.grade);
        Ok(match reason {
            // Those who know nearly every word still get the hardest, and beginners the easiest.
            Motive::Level => true,
            // The peers have raised the chance of the words that they know.
            Motive::Peers => (HOPELESS..0.98).contains(&chance),
            _ => (HOPELESS..KNOWN).contains(&chance),
        })
    }

    pub(super) fn recommendation(
        &self,
        id: LearnerId,
        word: &str,
        reason: Motive,
    ) -> Result<Recommendation> {
        let met = self.met(id, word)?;
        let mut entry = self.word(word, met.as_ref().map(|&(pos, _)| pos))?;
        entry.example =
            met.map(|(_, sentence)| super::sentence_parts(&sentence).concat()).or(entry.example);
        Ok(Recommendation { entry, reason })
    }

    /// Each source, with the number of turns that it has in a round.
    fn sources(&self, id: LearnerId, beliefs: &Beliefs) -> Result<Vec<(Source<'_>, usize)>> {
        let near =
            |topic: &str| self.catalogue.similar(topic).into_iter().map(|one| one.word.clone());
        let field = self.learner(id)?.field;
        let keywords =
            self.column("SELECT value FROM keywords, json_each(words) WHERE field = ?", [&field])?;
        // The words nearest to the name of one science are the names of the others.
        let is_science = |word: &String| {
            ["ology", "ologist", "ological", "ics", "science", "istry"]
                .iter()
                .any(|end| word.ends_with(end))
        };
        let by_name = (!field.is_empty()).then(|| near(&field)).into_iter().flatten();
        let of_field = keywords.into_iter().chain(by_name.filter(move |word| !is_science(word)));
        let sql = "SELECT w.word FROM cards c JOIN words w ON w.id = c.word WHERE learner = ? ORDER BY added DESC LIMIT ?";
        let (mut similar, mut partners) = (Vec::new(), Vec::new());
        for seed in self
            .column::<String>(sql, (id, SEEDS))?
            .into_iter()
            .filter(|seed| !self.catalogue.is_delicate(seed))
        {
            // Another form of the word would teach little.
            let stem: String = seed.chars().take(5).collect();
            similar.push(source(
                near(&seed).take(20).filter(move |word| !word.contains(&stem)),
                Motive::Similar(seed.clone()),
            ));
            partners.push(source(
                self.column(
                    "SELECT value FROM partners, json_each(words) WHERE word = ?",
                    [&seed],
                )?,
                Motive::GoesWith(seed),
            ));
        }
        Ok(vec![
            (self.for_next_text(id, beliefs)?, 3),
            (source(of_field, Motive::Field(field)), 2),
            (self.known_to_peers(beliefs)?, 1),
            (self.at_the_edge(beliefs), 1),
            (interleaved(partners), 1),
            (interleaved(similar), 1),
        ])
    }

    /// The words of the latest text, by how many of its running words each would make clear.
    fn for_next_text(&self, id: LearnerId, beliefs: &Beliefs) -> Result<Source<'_>> {
        let Some(text) = self.texts(id)?.into_iter().next() else {
            return Ok(interleaved(Vec::new()));
        };
        let hardest_known = Grade::new((beliefs.ability.mean - 2.0) / SCALE + 0.5);
        let sql = "SELECT word, grade, count FROM text_words WHERE text = ? AND grade >= ? ORDER BY count DESC LIMIT ?";
        let mut gains = Vec::new();
        for (word, grade, count) in
            self.all::<(String, u16, u32)>(sql, (text.id, hardest_known.thousandths(), 4 * DEPTH))?
        {
            let chance = beliefs.chance(&self.stored(&word)?, Grade::from_thousandths(grade));
            // Of two words that are used as often, the easier is of more use elsewhere.
            gains.extend((chance < KNOWN).then(|| {
                (f64::from(count) * (1.0 - chance) * chance.max(0.01).powf(0.3), word, count)
            }));
        }
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(Box::new(gains.into_iter().map(move |(_, word, count)| {
            (word, Motive::Text { title: text.title.clone(), count })
        })))
    }

    fn known_to_peers(&self, beliefs: &Beliefs) -> Result<Source<'_>> {
        let favoured = (0..)
            .zip(&beliefs.corrections)
            .filter(|&(word, &more)| more > 0.1 && beliefs.evidence.get(word).is_none());
        let mut favoured: Vec<(u32, &f32)> = favoured.collect();
        favoured.sort_unstable_by(|a, b| b.1.total_cmp(a.1));
        let words: Result<Vec<_>> =
            favoured.iter().take(DEPTH).map(|&(word, _)| self.word_by_id(word)).collect();
        Ok(source(words?, Motive::Peers))
    }

    /// The commonest words just above the learner's ability, and then those farther from it.
    fn at_the_edge(&self, beliefs: &Beliefs) -> Source<'_> {
        let edge = (beliefs.ability.mean / SCALE + 0.5).clamp(0.0, 0.9);
        let band = move |step: i32| {
            let low = edge + 0.1 * f64::from(step);
            let mut words: Vec<_> = self.catalogue.between(low, low + 0.1).iter().collect();
            words.sort_by_cached_key(|one| std::cmp::Reverse((one.frequency * 100.0) as i32));
            words.into_iter().map(|one| one.word.clone())
        };
        source((0..=10).chain([-1, -2]).flat_map(band), Motive::Level)
    }
}
