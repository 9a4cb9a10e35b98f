//! A rare reading of a common word needs strong evidence: a false alarm misleads more than a miss.

use crate::lexicon::{RatingTable, Vocabulary};
use crate::tag::{Tag, Tags};
use crate::text::Piece;

/// A reading is rare once this many fewer learners in a hundred know it than know the usual one.
const RARE_GAP: f64 = 15.0;
/// The tagger's score that a rare reading must make up for each further learner in a hundred. Both
/// were chosen on the treebank's development set.
const HANDICAP_PER_PERCENT: f64 = 0.8;

/// Tells how rare each reading of a word is.
pub struct Rarity<'a> {
    pub vocabulary: &'a Vocabulary,
    pub ratings: &'a RatingTable,
}

impl Rarity<'_> {
    /// How much evidence `tag` needs beyond what the usual reading of `piece` does.
    pub(super) fn handicap(&self, piece: &Piece, tag: Tag) -> i32 {
        if !Tags::OPEN.has(tag) {
            return 0;
        }
        let percent_known = |tag: Tag| {
            let entry = self.vocabulary.reading(&piece.form, tag)?;
            Some(self.ratings.get(entry.id).percent())
        };
        let Some(usual) = piece.form.usual().and_then(percent_known) else { return 0 };
        let Some(own) = percent_known(tag) else { return 0 };
        (HANDICAP_PER_PERCENT * (usual - own - RARE_GAP).max(0.0)) as i32
    }
}
