//! The texts that a learner wants to read.

use std::collections::BTreeMap;

use evls::nlp::SenseId;
use evls::{Profile, SenseKey, Word};
use rustc_hash::FxHashMap;

use super::LearnerHandle;
use crate::classroom::Offer;
use crate::error::limited;
use crate::store::{OfferState, TextSense};
use crate::words::marked_sentence;
use crate::{Dictionary, Error, Result, Text, TextId};

const MOST_TEXTS: usize = 200;
const LONGEST_TITLE: usize = 200;
/// The length in bytes of a sentence that fits well on a card.
const HANDY_LENGTH: usize = 80;

/// The uses of one sense, in one spelling.
struct Uses<'t> {
    count: u32,
    handiest: Word<'t>,
}

fn unhandiness(word: &Word) -> usize {
    word.sentence.len().abs_diff(HANDY_LENGTH)
}

/// The content senses of a text that have a hint. Every word is added to `profile` on the way.
fn senses_in(dictionary: &Dictionary, body: &str, profile: &mut Profile) -> Vec<TextSense> {
    let mut by_spelling: FxHashMap<(Option<SenseId>, String), Uses> = FxHashMap::default();
    for word in dictionary.grader().words(body) {
        profile.add(&word);
        if !word.continues && word.pos.is_content() && dictionary.grader().gloss(&word).is_some() {
            let first = || Uses { count: 0, handiest: word.clone() };
            let uses =
                by_spelling.entry((word.sense, word.lemma.to_string())).or_insert_with(first);
            uses.count += 1;
            if unhandiness(&word) < unhandiness(&uses.handiest) {
                uses.handiest = word;
            }
        }
    }
    let mut senses: BTreeMap<SenseKey, TextSense> = BTreeMap::new();
    for Uses { count, handiest } in by_spelling.into_values() {
        if let Some(headword) = dictionary.headword_in_text(&handiest)
            && let Some(grade) = handiest.grade
        {
            let sentence = marked_sentence(body, &handiest);
            let key = headword.sense.clone();
            senses.entry(key).or_insert(TextSense { headword, grade, count: 0, sentence }).count +=
                count;
        }
    }
    senses.into_values().collect()
}

impl LearnerHandle<'_> {
    /// The most bytes in a text: about four novels.
    pub const LARGEST_TEXT: usize = 4 << 20;

    /// Stores a text as the one that they want to read next. The same text is stored once.
    pub fn add_text(&self, title: &str, body: &str) -> Result<TextId> {
        if body.len() > Self::LARGEST_TEXT {
            return Err(Error::refused("the text is over the limit of 4 MB; split it"));
        }
        let title = limited("title", title, LONGEST_TITLE)?;
        let dictionary = self.dictionary()?;
        let mut profile = dictionary.grader().profile("");
        let senses = senses_in(&dictionary, body, &mut profile);
        let grade = profile
            .grade()
            .ok_or_else(|| Error::refused("the text has no English words; give another"))?;
        let store = self.store();
        store.write(|| {
            self.replan()?;
            if let Some(same) = store.find_text(self.id, profile.words(), body)? {
                store.make_latest_text(same)?;
                return Ok(same);
            }
            if self.texts()?.len() >= MOST_TEXTS {
                return Err(Error::refused("you are at the limit of 200 texts; delete one first"));
            }
            let text = store.add_text(self.id, title, grade, profile.words(), body)?;
            for sense in &senses {
                store.add_text_sense(text, sense)?;
            }
            Ok(text)
        })
    }

    /// Their texts, the latest first.
    pub fn texts(&self) -> Result<Vec<Text>> {
        self.store().texts(self.id)
    }

    /// The texts that a teacher has approved for the class, the latest first.
    pub fn shared_texts(&self) -> Result<Vec<Offer>> {
        self.class.offers(OfferState::Approved)
    }

    /// Offers one of their texts to the class, under their field.
    pub fn offer_text(&self, text: TextId) -> Result<()> {
        self.store().write(|| {
            self.store().add_offer(self.class.id, self.own_text(text)?.id, &self.profile()?.field)
        })
    }

    /// Deletes one of their texts, from the class corpus too.
    pub fn delete_text(&self, text: TextId) -> Result<()> {
        let text = self.own_text(text)?;
        self.store().write(|| {
            self.store().delete_text(text.id)?;
            self.replan()
        })?;
        if text.offer == Some(OfferState::Approved) {
            self.class.refresh_corpus()?;
        }
        Ok(())
    }

    fn own_text(&self, text: TextId) -> Result<Text> {
        self.store().own_text(self.id, text)?.ok_or_else(|| Error::missing("such text"))
    }

    /// Their own text, or one of the class's. A teacher may also read one that is waiting.
    pub(super) fn readable_text(&self, text: TextId) -> Result<Text> {
        if let Some(own) = self.store().own_text(self.id, text)? {
            return Ok(own);
        }
        let offered = self.class.offered_text(text)?;
        match offered.offer {
            Some(OfferState::Approved) => Ok(offered),
            Some(OfferState::Waiting) if self.profile()?.is_teacher => Ok(offered),
            _ => Err(Error::missing("such text")),
        }
    }
}
