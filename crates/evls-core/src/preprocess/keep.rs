use serde::Deserialize;

use super::Selection;
use crate::{Config, Context, Features, Preprocessor, Result, Training};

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
        let is_kept = |&column: &usize| {
            self.groups.iter().any(|group| names[column].split('.').next() == Some(group))
        };
        let columns: Vec<usize> = (0..names.len()).filter(is_kept).collect();
        self.require(
            !columns.is_empty(),
            "no column is in its `groups`; name a group of the features",
        )?;
        Ok(Selection { width: names.len(), columns })
    }
}
