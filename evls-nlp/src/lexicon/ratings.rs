//! How many learners know each entry.

use evls_core::Result;
use evls_core::persist::{Reader, Writer};

use super::EntryId;
use crate::table::{Table, require_size};

/// The percentage of adult learners who know an entry well enough to use it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rating {
    /// The model-labelled rating, if the entry has one.
    pub labelled: Option<f64>,
    /// The rating that its corpus statistics predict.
    pub estimated: f64,
}

impl Rating {
    /// The labelled rating, or else the estimate.
    pub fn percent(&self) -> f64 {
        self.labelled.unwrap_or(self.estimated)
    }
}

const STEPS_PER_PERCENT: f64 = 2.0;
const UNLABELLED: u8 = u8::MAX;

/// The rating of each entry: a byte for the labelled one, and a byte for the estimate.
#[derive(Clone)]
pub struct RatingTable(pub(crate) Table<[u8; 2]>);

impl RatingTable {
    /// Takes one rating for each entry, in the order of their ids.
    pub fn new(ratings: impl IntoIterator<Item = Rating>) -> Self {
        let steps = |percent: f64| (percent.clamp(0.0, 100.0) * STEPS_PER_PERCENT).round() as u8;
        let row =
            |rating: Rating| [rating.labelled.map_or(UNLABELLED, steps), steps(rating.estimated)];
        Self(Table::new(&ratings.into_iter().map(row).collect::<Vec<_>>()))
    }

    pub(crate) fn get(&self, id: EntryId) -> Rating {
        let Some(&[labelled, estimated]) = self.0.get(id.index()) else { return Rating::default() };
        let percent = |steps| f64::from(steps) / STEPS_PER_PERCENT;
        Rating {
            labelled: (labelled != UNLABELLED).then(|| percent(labelled)),
            estimated: percent(estimated),
        }
    }

    pub(crate) fn write(&self, out: &mut Writer) -> Result<()> {
        self.0.write(out)
    }

    /// Reads the ratings of so many `entries`. A language may have none at all.
    pub(crate) fn read(input: &mut Reader, entries: usize) -> Result<Self> {
        let rows = Table::read(input)?;
        require_size("the table of ratings", rows.len() == entries || rows.len() == 0)?;
        Ok(Self(rows))
    }
}
