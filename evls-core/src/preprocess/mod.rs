//! The preprocessors for features.

mod fill;
mod keep;
mod scale;
mod select;

pub use fill::{Fill, FillMissing, Filling};
pub use keep::Keep;
pub use scale::{MinMax, Scaling, ZScore};
pub use select::{Select, Selection};

/// The first version at which these stages store the names of their columns.
const NAMES_SINCE: u32 = 2;
