//! Pictures as SVG: plain charts, the report of an evaluation, and a word among its relatives.
//!
//! [`Chart`] has an example.

mod chart;
mod network;
pub mod report;

pub use chart::{Chart, Series};
pub use network::{is_network, network};
