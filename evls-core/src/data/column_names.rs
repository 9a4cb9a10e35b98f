//! Finding a model's columns again by their names.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::Features;
use crate::persist::{Reader, Writer};
use crate::{Error, Result};

/// The columns that a model was fitted on, by which it finds them again in any order.
///
/// A [`Pipeline`](crate::Pipeline) does this for all its stages. A stage keeps its own names so
/// that it is as safe when it is applied alone.
///
/// ```
/// use evls_core::{ColumnNames, Features, ndarray::array};
///
/// let fitted_on = Features::from_rows(["age", "pay"].map(String::from), vec![30.0, 900.0])?;
/// let swapped = Features::from_rows(["pay", "age"].map(String::from), vec![500.0, 20.0])?;
/// let arranged = ColumnNames::of(&fitted_on).arrange("my stage", &swapped)?;
/// assert_eq!(arranged.to_dense(), array![[20.0, 500.0]]);
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct ColumnNames(Option<Arc<[String]>>);

impl From<Arc<[String]>> for ColumnNames {
    fn from(names: Arc<[String]>) -> Self {
        Self(Some(names))
    }
}

impl ColumnNames {
    /// The names of the columns of `features`.
    pub fn of(features: &Features) -> Self {
        Arc::clone(features.names()).into()
    }

    /// `given` with its columns in the fitted order, or an error from `stage` if they are others.
    /// The default value knows no names, and leaves the columns as they are.
    pub fn arrange<'x>(&self, stage: &str, given: &'x Features) -> Result<Cow<'x, Features>> {
        let Some(fitted) = &self.0 else { return Ok(Cow::Borrowed(given)) };
        if fitted == given.names() {
            return Ok(Cow::Borrowed(given));
        }
        given.require_width(stage, fitted.len())?;
        let mut places = HashMap::new();
        for (place, name) in given.names().iter().enumerate() {
            if places.insert(name, place).is_some() {
                let problem = format!("two columns are named `{name}`; give each its own name");
                return Err(Error::data(stage, problem));
            }
        }
        let mut order = Vec::new();
        for name in fitted.iter() {
            let Some(place) = places.remove(name) else {
                let problem = format!(
                    "it was fitted on a column `{name}`, which is not given; name the columns as in training"
                );
                return Err(Error::data(stage, problem));
            };
            order.push(place);
        }
        Ok(Cow::Owned(given.columns(&order)?))
    }

    /// Writes the names.
    pub fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(&self.0)
    }

    /// Reads what `write` wrote. A part whose `version` is below `since` stored no names.
    pub fn read(input: &mut Reader, version: u32, since: u32) -> Result<Self> {
        if version < since { Ok(Self::default()) } else { Ok(Self(input.value()?)) }
    }
}
