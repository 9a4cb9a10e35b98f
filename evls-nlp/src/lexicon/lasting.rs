//! Text that lives as long as the program, so that results need not borrow from a model.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// A copy of `text` that is never freed. Equal texts share one, so loading a model again, or another
/// model with the same lexicon, takes no more memory.
pub fn lasting(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(same) = kept.get(text) {
        return same;
    }
    let copy: &'static str = Box::leak(text.into());
    kept.insert(copy);
    copy
}
