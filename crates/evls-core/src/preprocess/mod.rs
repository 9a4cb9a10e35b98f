//! The preprocessors for features.

mod fill;
mod scale;

pub use fill::{Fill, FillMissing, Filling};
pub use scale::{MinMax, Scaling, ZScore};
