//! Finds runs of another language in the Latin alphabet.

use super::piece::{Piece, Shape};

/// The most that one word counts for or against English, in steps of log10 frequency.
const MOST_EVIDENCE: f64 = 2.0;
/// The evidence that a run needs. One word is never enough.
const RUN: f64 = 2.5;

/// Whether the piece is common in another language and no word or usual name in English.
#[inline]
fn is_only_foreign(piece: &Piece) -> bool {
    !piece.form.is_word() && piece.shape.is_word() && evidence(piece) >= 1.0
}

fn evidence(piece: &Piece) -> f64 {
    match piece.shape {
        Shape::Mark if piece.mark == b'"' => -2.0 * MOST_EVIDENCE,
        shape if !shape.is_word() => -0.2,
        _ if !piece.form.is_known() => 0.5,
        shape => {
            let evidence = (piece.form.foreign_zipf() - piece.form.zipf())
                .clamp(-MOST_EVIDENCE, MOST_EVIDENCE);
            // A name belongs to any language.
            if shape.is_capital() && !piece.form.is_word() { evidence.max(0.0) } else { evidence }
        }
    }
}

/// Gives [`Shape::Foreign`] to each run whose words together point to another language, and to
/// each word that is only foreign.
pub fn mark(sentence: &mut [Piece]) {
    if !sentence.iter().any(is_only_foreign) {
        return;
    }
    let mut start = 0;
    while start < sentence.len() {
        // The run goes on while its sum stays near its peak.
        let (mut sum, mut peak, mut end) = (0.0, 0.0, start + 1);
        for (at, piece) in sentence.iter().enumerate().skip(start) {
            sum += evidence(piece);
            if sum >= peak {
                (peak, end) = (sum, at + 1);
            } else if sum < 0.0 || sum < peak - 1.5 * MOST_EVIDENCE {
                break;
            }
        }
        let run = &mut sentence[start..end];
        let sure = run.iter().filter(|piece| is_only_foreign(piece));
        let is_foreign = peak >= RUN
            && sure.clone().count() >= 2
            && sure.clone().any(|p| p.shape == Shape::Lower || p.initial)
            || peak >= 2.0 * RUN && sure.count() >= 1;
        for piece in run.iter_mut().filter(|piece| piece.shape.is_word()) {
            if is_foreign || piece.shape == Shape::Lower && is_only_foreign(piece) {
                *piece = Piece { shape: Shape::Foreign, ..*piece }.with_form(piece.key, piece.form);
            }
        }
        start = end;
    }
}
