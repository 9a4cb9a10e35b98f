//! The `tune` table of a pipeline file.

use serde::{Deserialize, Serialize};
use toml::Value;

use super::{PipelineSpec, Registry, StageSpec, Tuning};
use crate::search::Dimension;
use crate::{Error, Result};

/// Which settings of a [`PipelineSpec`] to tune, and how. [`Tuning`] describes the search.
///
/// ```
/// let spec: evls_core::PipelineSpec = r#"
///     classifier = { stage = "wgan" }
///
///     [tune]
///     optimizer = { stage = "cmaes" }
///     settings = [
///         { name = "wgan.decay", log = [0.01, 1.0] },
///         { name = "wgan.hidden.0", integer = [32, 128] },
///     ]
/// "#.parse()?;
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TuningSpec {
    /// The optimizer that searches the settings.
    pub optimizer: StageSpec,
    /// The number of trials.
    pub budget: Option<u64>,
    /// The number of folds.
    pub folds: Option<usize>,
    settings: Vec<Setting>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Setting {
    /// `stage.setting`, or `stage.setting.0` for the first item of a list.
    name: String,
    linear: Option<(f64, f64)>,
    log: Option<(f64, f64)>,
    integer: Option<(i32, i32)>,
}

impl Setting {
    /// Its range, and the lowest value in it.
    fn range(&self) -> Result<(Dimension, f64)> {
        match (self.linear, self.log, self.integer) {
            (Some((low, high)), None, None) => Ok((Dimension::linear(low, high), low)),
            (None, Some((low, high)), None) => Ok((Dimension::log(low, high), low)),
            (None, None, Some((low, high))) => Ok((Dimension::integer(low, high), low.into())),
            _ => {
                let problem =
                    format!("`{}`: give one range, as `linear`, `log` or `integer`", self.name);
                Err(Error::settings("tune", problem))
            }
        }
    }

    fn set(&self, spec: &mut PipelineSpec, value: f64) -> Result<()> {
        let value =
            if self.integer.is_some() { Value::Integer(value as i64) } else { Value::Float(value) };
        let wrong = |rule: &str| Error::settings("tune", format!("`{}`: {rule}", self.name));
        let (stage, path) =
            self.name.split_once('.').ok_or_else(|| wrong("write it as `stage.setting`"))?;
        let stage = spec
            .stage_mut(stage)
            .ok_or_else(|| wrong("the pipeline has no such stage; name one that it has"))?;
        let Some((key, place)) = path.split_once('.') else {
            stage.settings.insert(path.to_owned(), value);
            return Ok(());
        };
        let list = stage.settings.get_mut(key).and_then(Value::as_array_mut);
        let item = list.and_then(|list| list.get_mut(place.parse::<usize>().ok()?));
        let Some(item) = item else {
            return Err(wrong(
                "the stage has no such list item; write the whole list in the stage",
            ));
        };
        *item = value;
        Ok(())
    }
}

impl TuningSpec {
    pub(super) fn tuning(&self, spec: &PipelineSpec, registry: &Registry) -> Result<Tuning> {
        let ranges = self.settings.iter().map(Setting::range).collect::<Result<Vec<_>>>()?;
        let (dimensions, lowest): (Vec<_>, Vec<_>) = ranges.into_iter().unzip();
        // `make` outlives this call, so it owns copies.
        let settings = self.settings.clone();
        let untuned = PipelineSpec { tune: None, ..spec.clone() };
        let stages = registry.clone();
        let make = move |values: &[f64]| {
            let mut spec = untuned.clone();
            for (setting, &value) in settings.iter().zip(values) {
                setting.set(&mut spec, value)?;
            }
            spec.builder(&stages)
        };
        // A misspelt setting is refused now, and not after the data are read.
        make(&lowest)?;
        let names = self.settings.iter().map(|setting| &setting.name);
        let optimizer = self.optimizer.optimizer(registry)?;
        let mut tuning = Tuning::new(names.zip(dimensions), optimizer, make)?;
        if let Some(budget) = self.budget {
            tuning = tuning.budget(budget);
        }
        if let Some(folds) = self.folds {
            tuning = tuning.folds(folds);
        }
        Ok(tuning)
    }
}
