//! Texts that learners offer to the class corpus.

use crate::{Error, LearnerId, Result, Text, TextId, Tutor};

/// How far an offered text has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OfferState {
    /// Teachers can read it, and have not decided.
    Waiting,
    /// The class can read it, and it feeds the recommendations.
    Approved,
    /// It is its owner's alone again.
    Rejected,
}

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

impl OfferState {
    pub(crate) fn of(approved: Option<bool>) -> Self {
        approved.map_or(
            Self::Waiting,
            |approved| if approved { Self::Approved } else { Self::Rejected },
        )
    }
}

impl Tutor {
    /// Offers one of a learner's texts to the class, under their field.
    pub fn offer_text(&self, id: LearnerId, text: TextId) -> Result<()> {
        self.write(|| {
            self.run(
                "INSERT INTO offers (text, field) VALUES (?, ?) ON CONFLICT DO UPDATE SET approved = nullif(approved, 0)",
                (self.own_text(id, text)?.id, self.learner(id)?.field),
            )
            .map(drop)
        })
    }

    /// The offered texts that are waiting or approved, the latest first.
    pub fn offers(&self, state: OfferState) -> Result<Vec<Offer>> {
        let approved = (state != OfferState::Waiting).then_some(state == OfferState::Approved);
        let sql = "SELECT text, name, o.field FROM offers o JOIN texts t ON t.id = text JOIN learners l ON l.id = t.learner WHERE approved IS ? ORDER BY text DESC";
        self.read(|| {
            self.all(sql, [approved])?
                .into_iter()
                .map(|(text, owner, field)| Ok(Offer { text: self.text(text)?, owner, field }))
                .collect()
        })
    }

    /// Approves an offered text under a field, or rejects it, and counts the class corpus again.
    pub fn decide_offer(&self, text: TextId, is_approved: bool, field: &str) -> Result<()> {
        let (sql, field) = (
            "UPDATE offers SET approved = ?, field = ? WHERE text = ? AND approved IS NOT 0",
            crate::learners::field_name(field)?,
        );
        let changes_corpus = is_approved || self.text(text)?.offer != Some(OfferState::Waiting);
        if self.run(sql, (is_approved, field, text))? == 0
            && (is_approved || self.text(text)?.offer.is_none())
        {
            return Err(Error::missing("such offer"));
        }
        if changes_corpus { self.refresh_corpus() } else { Ok(()) }
    }

    /// Deletes one of a learner's texts, from the class corpus too.
    pub fn delete_text(&self, id: LearnerId, text: TextId) -> Result<()> {
        let text = self.own_text(id, text)?;
        self.write(|| {
            self.run("DELETE FROM texts WHERE id = ?", [text.id]).and_then(|_| self.replan(id))
        })?;
        if text.offer == Some(OfferState::Approved) { self.refresh_corpus() } else { Ok(()) }
    }

    fn own_text(&self, id: LearnerId, text: TextId) -> Result<Text> {
        Some(self.text(text)?)
            .filter(|text| text.owner == id)
            .ok_or_else(|| Error::missing("such text"))
    }
}
