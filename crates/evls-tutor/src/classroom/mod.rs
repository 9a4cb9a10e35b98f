//! One class, as the two handles share it. It keeps each look-up inside the class.

mod corpus;
mod dictionaries;
mod members;
mod offers;
mod papers;

use std::sync::Arc;

use evls::SenseKey;

pub use dictionaries::Dictionaries;
pub use members::LearnerProfile;
pub use offers::Offer;
pub use papers::{MarkedAnswer, Paper};

use crate::ids::ClassId;
use crate::store::{SenseItem, Store};
use crate::{Dictionary, Result};

#[derive(Clone, Copy)]
pub struct Classroom<'t> {
    pub id: ClassId,
    pub store: &'t Store,
    pub dictionaries: &'t Dictionaries,
}

impl Classroom<'_> {
    /// The dictionary with the class's corrections as they are now.
    pub fn dictionary(&self) -> Result<Arc<Dictionary>> {
        self.dictionaries.of_class(self.store, self.id)
    }

    /// A sense in the model of knowledge, starting from the grade that it has in this class.
    pub fn sense_item(&self, key: &SenseKey) -> Result<SenseItem> {
        self.store.sense_item(key, self.dictionary()?.grade(key)?)
    }
}

impl std::fmt::Debug for Classroom<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Class").field(&self.id.0).finish()
    }
}
