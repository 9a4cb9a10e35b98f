//! Keeping the columns of chosen feature groups.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::Selection;
use crate::{ColumnNames, Config, Context, Features, Preprocessor, Result, Training};

/// Keeps the columns of some feature groups. `rating.percent` is in the group `rating`.
///
/// ```
/// use evls_core::{Apply, Context, Features, Keep, Preprocessor, Training};
///
/// let x = Features::from_rows(["form.letters", "sound.syllables"].map(String::from), vec![3.0, 1.0])?;
/// let fitted = Keep::group("sound").fit(&Training::new(x.clone()), &Context::default())?;
/// assert_eq!(**fitted.apply(&x)?.names(), ["sound.syllables"]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keep {
    /// The names of the groups.
    pub groups: Vec<String>,
}

impl Keep {
    /// Keeps one group.
    pub fn group(name: &str) -> Self {
        Self { groups: vec![name.to_owned()] }
    }
}

impl Config for Keep {
    fn name(&self) -> &'static str {
        "keep"
    }
}

impl Preprocessor<Features> for Keep {
    type Fitted = Selection;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<Selection> {
        data.require_rows(self.name())?;
        data.rows().require_finite(self.name())?;
        let names = data.rows().names();
        let group_of: Vec<&str> = names.iter().filter_map(|name| name.split('.').next()).collect();
        let known: BTreeSet<&str> = group_of.iter().copied().collect();
        let all_known = self.groups.iter().all(|group| known.contains(group.as_str()));
        let choices = Vec::from_iter(known).join(", ");
        self.require(
            !self.groups.is_empty() && all_known,
            &format!("each of its `groups` must have columns; choose from: {choices}"),
        )?;
        let is_kept = |&column: &usize| self.groups.iter().any(|group| group == group_of[column]);
        let columns = (0..names.len()).filter(is_kept).collect();
        Ok(Selection { width: names.len(), columns, names: ColumnNames::of(data.rows()) })
    }
}
