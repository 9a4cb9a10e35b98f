//! Texts that were offered to the class.

use super::Classroom;
use crate::store::OfferState;
use crate::{Error, Result, Text, TextId};

/// A text that was offered to the class.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The text.
    pub text: Text,
    /// The name of its owner.
    pub owner: String,
    /// The field that it counts towards, or nothing.
    pub field: String,
}

impl Classroom<'_> {
    pub fn offered_text(&self, text: TextId) -> Result<Text> {
        self.store.offered_text(self.id, text)?.ok_or_else(|| Error::missing("such text"))
    }

    pub fn offers(&self, state: OfferState) -> Result<Vec<Offer>> {
        self.store.read(|| {
            let mut offers = Vec::new();
            for row in self.store.offers(self.id, state)? {
                offers.push(Offer {
                    text: self.offered_text(row.text)?,
                    owner: row.owner,
                    field: row.field,
                });
            }
            Ok(offers)
        })
    }
}
