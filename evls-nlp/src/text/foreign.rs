//! Finds runs of another language in the Latin alphabet.

use super::piece::{Piece, Shape};

/// The most that one word counts for or against English, in steps of log10 frequency.
const MOST_EVIDENCE: f64 = 2.0;
/// The evidence that a run needs. One word is never enough.
const RUN_EVIDENCE: f64 = 2.5;
/// A run ends once its evidence has fallen this far below its peak.
const LARGEST_FALL: f64 = 1.5 * MOST_EVIDENCE;

/// Whether the piece is common in another language and no word or usual name in English.
#[inline]
fn is_only_foreign(piece: &Piece) -> bool {
    !piece.form.is_word() && piece.shape.is_word() && evidence(piece) >= 1.0
}

/// How strongly the piece points to another language. Below zero, it points to English.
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
        let (length, evidence) = first_run(&sentence[start..]);
        let run = &mut sentence[start..start + length];
        let is_foreign = is_foreign_run(run, evidence);
        for piece in run.iter_mut().filter(|piece| piece.shape.is_word()) {
            if is_foreign || (piece.shape == Shape::Lower && is_only_foreign(piece)) {
                *piece = Piece { shape: Shape::Foreign, ..*piece }.with_form(piece.key, piece.form);
            }
        }
        start += length;
    }
}

/// The length of the run that `pieces` start with, and its evidence. It has at least one piece,
/// and ends where the sum of the evidence peaks.
fn first_run(pieces: &[Piece]) -> (usize, f64) {
    let mut sum = 0.0;
    let mut peak = 0.0;
    let mut length = 1;
    for (at, piece) in pieces.iter().enumerate() {
        sum += evidence(piece);
        if sum >= peak {
            peak = sum;
            length = at + 1;
        } else if sum < 0.0 || sum < peak - LARGEST_FALL {
            break;
        }
    }
    (length, peak)
}

/// A run needs two words that are only foreign and are not all names, or else one such word and
/// twice the evidence.
fn is_foreign_run(run: &[Piece], evidence: f64) -> bool {
    let sure_words = || run.iter().filter(|piece| is_only_foreign(piece));
    if evidence >= 2.0 * RUN_EVIDENCE {
        return sure_words().next().is_some();
    }
    evidence >= RUN_EVIDENCE
        && sure_words().count() >= 2
        && sure_words().any(|piece| piece.shape == Shape::Lower || piece.initial)
}
