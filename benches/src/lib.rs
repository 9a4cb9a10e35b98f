//! Measurements on the public data sets. The `accuracy` program prints them, and the data tests
//! hold them to their floors.

pub mod data;
pub mod false_alarms;
mod figure;
pub mod learners;
pub mod lexicon;
pub mod marking;
pub mod shipped;
pub mod trained;

pub use figure::Figure;
