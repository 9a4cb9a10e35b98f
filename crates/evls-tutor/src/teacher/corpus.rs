//! The texts that the class's recommendations come from.

use evls::nlp::corpus::{Corpus, Counter};

use super::TeacherHandle;
use crate::classroom::Offer;
use crate::names::field_name;
use crate::store::OfferState;
use crate::{Error, Result, TextId};

impl TeacherHandle<'_> {
    /// Recommends from this corpus from now on. It gives the fields, which are the corpus's
    /// categories and those of the approved texts.
    pub fn set_corpus(&self, corpus: &Corpus) -> Result<Vec<String>> {
        // Counting it again leaves out its vectors, which are large and not needed.
        let dictionary = self.dictionary()?;
        let mut counter = Counter::new(dictionary.grader().language(), corpus.window())?;
        counter.absorb(corpus)?;
        self.store().set_corpus_file(self.class.id, &counter.finish().to_bytes()?)?;
        self.class.refresh_corpus()?;
        self.store().fields(self.class.id)
    }

    /// The offered texts that are in one state, the latest first.
    pub fn offers(&self, state: OfferState) -> Result<Vec<Offer>> {
        self.class.offers(state)
    }

    /// Approves an offered text under a field, or rejects it, and counts the class corpus again.
    pub fn decide_offer(&self, text: TextId, is_approved: bool, field: &str) -> Result<()> {
        let field = field_name(field)?;
        let was_approved = self.store().write(|| {
            let state = self.class.offered_text(text)?.offer;
            // A rejected text is private again, until its owner offers it anew.
            if is_approved && state == Some(OfferState::Rejected) {
                return Err(Error::missing("such offer"));
            }
            self.store().decide_offer(text, is_approved, &field)?;
            Ok(state == Some(OfferState::Approved))
        })?;
        if is_approved || was_approved {
            self.class.refresh_corpus()?;
        }
        Ok(())
    }
}
