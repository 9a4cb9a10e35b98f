//! The chance that a learner knows a word: `logistic(slope × (ability − difficulty))`.
//!
//! Ability and difficulty share one scale, on which each CEFR level spans 1.5.
//!
//! ```
//! use evls::{Cefr, Grade};
//! use evls_tutor::knowledge::{Ability, Item, Outcome};
//!
//! let word = Item::from(Grade::from(Cefr::B2));
//! let after = Ability::NEWCOMER.updated(word, Outcome::Known);
//! assert!(after.chance(word) > Ability::NEWCOMER.chance(word));
//! ```

mod ability;
mod calibration;
mod evidence;
mod item;
pub(crate) mod peers;
mod posterior;

pub use ability::Ability;
pub use calibration::{Calibration, calibrate};
pub(crate) use evidence::{Evidence, Record};
pub(crate) use item::{GRADE_DEVIATION, SCALE};
pub use item::{Item, Outcome};
pub use posterior::Posterior;

pub(crate) fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// Log odds, kept finite.
pub(crate) fn logit(chance: f64) -> f64 {
    let chance = chance.clamp(1e-9, 1.0 - 1e-9);
    (chance / (1.0 - chance)).ln()
}
