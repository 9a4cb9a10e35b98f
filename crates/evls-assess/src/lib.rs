//! Marks free answers, forecasts grades and ranks a class. None of this needs a database.
//!
//! ```
//! use evls_assess::{Band, Marker};
//!
//! let reference = "She bought a new car last week.";
//! assert!(Marker::english().mark("Last week she purchased a new car.", reference)?.band() >= Band::Decent);
//! assert!(Marker::english().mark("She didn't buy a new car last week.", reference)?.band() < Band::Qualified);
//! # Ok::<(), evls::Error>(())
//! ```

mod ceiling;
mod forecast;
mod grey;
mod mark;
mod marker;
mod pairs;
mod ridge;

use std::sync::{Arc, LazyLock};

use evls::core::persist::Reader;
use evls::nlp::Language;
use evls::nlp::similarity::{Comparer, Meanings};

pub use forecast::Forecast;
pub use grey::{Better, grey_relational_grades};
pub use mark::{Band, Mark};
pub use marker::{Marker, is_exact};
pub use pairs::{Comparison, Pair, PairModel};
use ridge::Ridge;

/// The shipped WordNet links and word vectors.
pub fn meanings() -> &'static Meanings {
    static SHIPPED: LazyLock<Meanings> = LazyLock::new(|| {
        Reader::embedded(evls_data_similarity::SIMILARITY)
            .and_then(|mut file| file.part())
            .expect("the tests open the shipped meanings")
    });
    &SHIPPED
}

/// Compares English sentences with the shipped data.
pub fn comparer() -> Comparer<'static> {
    static ENGLISH: LazyLock<Arc<Language>> = LazyLock::new(evls::english);
    Comparer::new(&ENGLISH, meanings())
}
