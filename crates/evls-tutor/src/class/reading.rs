//! A text with one learner's unknown words marked.

use evls::nlp::{Blocks, Caution, Kind, normalize};
use evls::{Cefr, Pos, Word};
use rustc_hash::FxHashMap;

use super::OfferState;
use crate::words::is_delicate;
use crate::{Error, LearnerId, Result, Text, TextId, Tutor};

/// A word is marked if the chance that it is known is below this.
const LIKELY: f64 = 0.5;

/// How well a learner knows a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Familiarity {
    /// They probably know it.
    Known,
    /// They have a card for it, and have not learned it yet.
    Learning,
    /// They probably do not know it.
    New,
}

/// A word of a text, with all that comes between it and the one before.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stretch {
    /// Spaces, marks, names and the like.
    pub before: String,
    /// The word as it is written.
    pub written: String,
    /// Its lemma, in lower case.
    pub word: String,
    /// Its part of speech.
    pub pos: Pos,
    /// Its level.
    pub cefr: Cefr,
    /// What it means, or nothing.
    pub gloss: String,
    /// How well the learner knows it.
    pub familiarity: Familiarity,
    /// Whether the learner has said that they know it.
    pub is_marked_known: bool,
}

/// About 2,500 words of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadingPage {
    /// The text.
    pub text: Text,
    /// The page's number, from 1.
    pub number: usize,
    /// The number of pages.
    pub pages: usize,
    /// Its graded words.
    pub stretches: Vec<Stretch>,
    /// What comes after the last of them.
    pub rest: String,
}

impl ReadingPage {
    /// The first use of each word that is new or being learned, if it has a hint that is not delicate.
    pub fn marked(&self) -> Vec<&Stretch> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.stretches
            .iter()
            .filter(|one| !one.gloss.is_empty() && Caution::of(&one.gloss).is_none())
            .filter(|one| one.familiarity != Familiarity::Known && seen.insert(&one.word))
            .collect()
    }

    /// The percentage of its graded words that the learner probably knows.
    pub fn coverage(&self) -> usize {
        let known =
            self.stretches.iter().filter(|one| one.familiarity == Familiarity::Known).count();
        (100 * known).checked_div(self.stretches.len()).unwrap_or(100)
    }
}

/// Joins the lines of each paragraph of a text that was wrapped by hand.
fn unwrapped(text: &str) -> String {
    let lines: Vec<&str> = text.trim().lines().map(str::trim).collect();
    let is_wrapped = evls_io::is_wrapped(text);
    let mut joined = String::new();
    for (at, line) in lines.iter().enumerate() {
        let goes_on =
            is_wrapped && line.len() > 55 && lines.get(at + 1).is_some_and(|next| !next.is_empty());
        joined.extend([*line, if goes_on { " " } else { "\n" }]);
    }
    joined
}

impl Tutor {
    /// A page of the learner's own text, or of the class's. A teacher may also read one that is waiting.
    pub fn read_text(&self, id: LearnerId, text: TextId, page: usize) -> Result<ReadingPage> {
        self.read(|| {
            let text = self.text(text)?;
            let is_shared = match text.offer {
                Some(OfferState::Waiting) => self.learner(id)?.is_teacher,
                offer => offer == Some(OfferState::Approved),
            };
            if text.owner != id && !is_shared {
                return Err(Error::missing("such text"));
            }
            let body: String =
                self.value("SELECT body FROM texts WHERE id = ?", [text.id])?.unwrap_or_default();
            let pages: Vec<&str> = Blocks::of(&body).map(|block| block.text()).collect();
            let number = page.min(pages.len()).max(1);
            let (stretches, rest) =
                self.stretches(id, &unwrapped(pages.get(number - 1).unwrap_or(&"")))?;
            Ok(ReadingPage { text, number, pages: pages.len(), stretches, rest })
        })
    }

    /// For a word without a hint: the gloss of another part of speech, or WordNet's, unless it is delicate.
    fn stand_in_gloss(&self, word: &Word) -> Result<String> {
        if !matches!(word.kind, Kind::Entry(_)) {
            return Ok(String::new());
        }
        let gloss = self.word(&word.lemma, Some(word.pos))?.gloss;
        Ok(if is_delicate(&gloss) { String::new() } else { gloss })
    }

    fn stretches(&self, id: LearnerId, body: &str) -> Result<(Vec<Stretch>, String)> {
        let (beliefs, mut looked_up) =
            (self.beliefs(id, &mut FxHashMap::default())?, FxHashMap::default());
        let (mut stretches, mut end) = (Vec::new(), 0);
        for token in self.grader().words(body) {
            let Some(usual) = token.grade.filter(|_| token.lemma.len() <= 100) else { continue };
            let word = normalize(&token.lemma);
            if !looked_up.contains_key(&word) {
                looked_up.insert(word.clone(), self.stored(&word)?);
            }
            let stored = &looked_up[&word];
            let chance = beliefs.chance(stored, usual);
            let has_card = stored.id.is_some_and(|id| beliefs.cards.contains_key(&id));
            let familiarity = if chance >= LIKELY {
                Familiarity::Known
            } else if has_card {
                Familiarity::Learning
            } else {
                Familiarity::New
            };
            let record = stored.id.and_then(|id| beliefs.evidence.get(id));
            let hint = stored.gloss.as_deref().or(self.grader().gloss(&token));
            let gloss = match hint {
                Some(hint) => hint.to_owned(),
                None if familiarity == Familiarity::Known => String::new(),
                None => self.stand_in_gloss(&token)?,
            };
            stretches.push(Stretch {
                before: body[end..token.range.start].to_owned(),
                written: token.text.to_owned(),
                gloss,
                cefr: stored.grade.unwrap_or(usual).cefr(),
                word,
                pos: token.pos,
                familiarity,
                is_marked_known: record.is_some_and(|record| record.is_claimed()),
            });
            end = token.range.end;
        }
        Ok((stretches, body[end..].to_owned()))
    }
}
