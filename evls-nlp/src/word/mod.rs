//! The make-up of single words.

mod contraction;
mod inflection;
mod respelling;
mod spelling;
pub mod voice;

pub use contraction::{is_clitic, is_fused, unfuse};
pub use inflection::stems;
pub use respelling::respell;
pub use spelling::{is_apostrophe, is_hyphen, is_invisible, normalize, without_accents};
