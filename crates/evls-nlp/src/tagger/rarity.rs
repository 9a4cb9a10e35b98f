//! A rare reading of a common word needs strong evidence: a false alarm misleads more than a miss.

use super::{Tag, Tags};
use crate::Language;
use crate::text::Piece;

/// A reading is rare once this many fewer learners in a hundred know it than know the usual one.
const RARE_GAP: f64 = 15.0;
/// The tagger's score that a rare reading must make up for each further learner in a hundred. Both
/// were chosen on the treebank's dev part.
const HANDICAP_PER_PERCENT: f64 = 0.8;

impl Language {
    /// How much evidence `tag` needs beyond what the usual reading of `piece` does.
    pub(super) fn handicap(&self, piece: &Piece, tag: Tag) -> i32 {
        if !Tags::OPEN.has(tag) {
            return 0;
        }
        let known = |tag: Tag| {
            let entry = self.vocabulary.reading(&piece.form, tag)?;
            Some(self.rating(entry.id).percent())
        };
        let Some((usual, own)) = piece.form.usual().and_then(known).zip(known(tag)) else {
            return 0;
        };
        (HANDICAP_PER_PERCENT * (usual - own - RARE_GAP).max(0.0)) as i32
    }
}
