//! Rules that cap a mark, since overlap cannot see that a near copy says the opposite, or nothing.

use evls::nlp::similarity::{Measure, Measures};

const FULL_MARKS: f64 = 10.0;
/// The most for an answer that denies its reference, or jumbles it.
const FAILING: f64 = 3.0;

/// The highest mark that an answer with these measures may get.
pub(super) fn ceiling(measures: &Measures) -> f64 {
    after_denial_or_jumble(measures).min(after_omissions(measures)).min(after_faults(measures))
}

/// How far `value` is on the way from `start` to `end`, from 0 to 1. The way may lead downwards.
fn ramp(start: f64, end: f64, value: f64) -> f64 {
    ((value - start) / (end - start)).clamp(0.0, 1.0)
}

/// Only a near copy is held to these rules. In a free paraphrase a negation may have become another
/// word, and any word may have moved. Each local is a degree, from 0 to 1.
fn after_denial_or_jumble(measures: &Measures) -> f64 {
    let copied_words = ramp(0.74, 0.86, measures[Measure::SoftOverlap]);
    let copied_letters = ramp(0.68, 0.8, measures[Measure::Letters]);
    let copied = copied_words.max(copied_letters);
    let same_words = ramp(0.85, 0.97, measures[Measure::Recall].min(measures[Measure::Precision]));
    let neighbours = measures[Measure::Neighbours];
    let jumbled =
        (same_words * ramp(0.7, 0.58, neighbours)).max(copied * ramp(0.45, 0.3, neighbours));
    let denied = copied * measures[Measure::Denial];
    FULL_MARKS - (FULL_MARKS - FAILING) * jumbled.max(denied)
}

/// An answer that leaves out most of the reference gets little.
fn after_omissions(measures: &Measures) -> f64 {
    FULL_MARKS * ramp(0.08, 0.65, measures[Measure::SoftRecall])
}

/// In a short sentence one wrong word barely lowers the overlap, and a teacher takes points off.
fn after_faults(measures: &Measures) -> f64 {
    let is_near = measures[Measure::Letters] > 0.7;
    let deductions = [
        13.0 * measures[Measure::Replaced],
        (12.0 * measures[Measure::WrongForms]).min(5.0),
        if is_near { 4.5 * measures[Measure::MissingNumbers] } else { 0.0 },
        // Listing several candidates must not pay.
        12.0 * (0.8 - measures[Measure::SoftPrecision]),
    ];
    let largest = deductions.into_iter().fold(0.0, f64::max);
    (FULL_MARKS - largest).max(FAILING)
}
