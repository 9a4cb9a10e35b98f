//! A text with one learner's unknown words marked.

use evls::nlp::{Blocks, Caution};
use evls::{Cefr, Pos, SenseKey, Word};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LearnerHandle, PeerEvidence};
use crate::words::{Headword, is_delicate};
use crate::{Dictionary, Result, Text, TextId};

/// Anything longer, in bytes, is no word to look up.
const LONGEST_LEMMA: usize = 100;
/// In a text that was wrapped by hand, a shorter line ends its paragraph.
const FULL_LINE: usize = 55;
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
    /// The sense that it has here.
    pub sense: SenseKey,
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
    /// The first use of each sense that is new or being learned, if it has a hint that is not delicate.
    pub fn marked(&self) -> Vec<&Stretch> {
        let mut seen = FxHashSet::default();
        self.stretches
            .iter()
            .filter(|one| !one.gloss.is_empty() && Caution::of(&one.gloss).is_none())
            .filter(|one| one.familiarity != Familiarity::Known && seen.insert(&one.sense))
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
        let goes_on = is_wrapped
            && line.len() > FULL_LINE
            && lines.get(at + 1).is_some_and(|next| !next.is_empty());
        joined.extend([*line, if goes_on { " " } else { "\n" }]);
    }
    joined
}

/// For a word of the lexicon that has no hint: WordNet's definition, unless it is delicate.
fn stand_in_gloss(dictionary: &Dictionary, word: &Word, headword: &Headword) -> Result<String> {
    if word.sense.is_none() {
        return Ok(String::new());
    }
    let gloss = dictionary.entry(headword)?.gloss;
    Ok(if is_delicate(&gloss) { String::new() } else { gloss })
}

impl LearnerHandle<'_> {
    /// A page of their own text, or of the class's. A teacher may also read one that is waiting.
    pub fn read_text(&self, text: TextId, page: usize) -> Result<ReadingPage> {
        self.store().read(|| {
            let text = self.readable_text(text)?;
            let body = self.store().text_body(text.id)?;
            let pages: Vec<&str> = Blocks::of(&body).map(|block| block.text()).collect();
            let number = page.min(pages.len()).max(1);
            let (stretches, rest) =
                self.stretches(&unwrapped(pages.get(number - 1).unwrap_or(&"")))?;
            Ok(ReadingPage { text, number, pages: pages.len(), stretches, rest })
        })
    }

    /// The graded words of a page, and what comes after the last.
    fn stretches(&self, page: &str) -> Result<(Vec<Stretch>, String)> {
        let dictionary = self.dictionary()?;
        let beliefs = self.beliefs(&mut PeerEvidence::default())?;
        let mut looked_up = FxHashMap::default();
        let mut stretches = Vec::new();
        let mut end = 0;
        for word in dictionary.grader().words(page).filter(|word| word.lemma.len() <= LONGEST_LEMMA)
        {
            let Some((headword, grade)) = dictionary.headword_in_text(&word).zip(word.grade) else {
                continue;
            };
            if !looked_up.contains_key(&headword.sense) {
                looked_up.insert(
                    headword.sense.clone(),
                    self.store().sense_item(&headword.sense, grade)?,
                );
            }
            let sense = &looked_up[&headword.sense];
            let familiarity = if beliefs.chance(sense) >= LIKELY {
                Familiarity::Known
            } else if beliefs.has_card(sense) {
                Familiarity::Learning
            } else {
                Familiarity::New
            };
            let gloss = match dictionary.grader().gloss(&word) {
                Some(hint) => hint.to_owned(),
                None if familiarity == Familiarity::Known => String::new(),
                None => stand_in_gloss(&dictionary, &word, &headword)?,
            };
            stretches.push(Stretch {
                before: page[end..word.range.start].to_owned(),
                written: word.text.to_owned(),
                word: headword.word,
                sense: headword.sense,
                pos: word.pos,
                cefr: grade.cefr(),
                gloss,
                familiarity,
                is_marked_known: beliefs.record(sense).is_some_and(|record| record.is_claimed()),
            });
            end = word.range.end;
        }
        Ok((stretches, page[end..].to_owned()))
    }
}
