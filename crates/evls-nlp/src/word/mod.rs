//! The make-up of single words.

mod contraction;
mod headword;
mod inflection;
mod parts;
mod spelling;
pub mod voice;

pub use contraction::{is_clitic, is_fused, unfuse};
pub use inflection::stems;
pub use parts::{is_prefix, parts};
pub use spelling::{is_apostrophe, is_hyphen, is_invisible, normalize, respell, without_accents};
