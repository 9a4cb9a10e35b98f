//! Pipelines written as TOML.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Table;

use super::makers::{ByName, Makers};
use super::registry::find;
use super::{NAME, PipelineBuilder, Registry, TuningSpec};
use crate::{Error, Optimizer, Result};

/// A pipeline by the names and settings of its stages.
///
/// ```
/// let spec: evls_core::PipelineSpec = r#"
///     seed = 7
///     features = [{ stage = "lexical" }]
///     preprocess = [{ stage = "fill" }, { stage = "minmax", clip = true }]
///     classifier = { stage = "wgan", hidden = [64, 32] }
///     optimizer = { stage = "jellyfish" }
/// "#.parse()?;
/// assert_eq!(spec.classifier.stage, "wgan");
/// # Ok::<(), evls_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PipelineSpec {
    /// The seed.
    #[serde(default)]
    pub seed: u64,
    /// Extractors that all read the input, and whose columns are joined.
    #[serde(default)]
    pub features: Vec<StageSpec>,
    /// Stages that then run in order.
    #[serde(default)]
    pub preprocess: Vec<StageSpec>,
    /// The classifier.
    pub classifier: StageSpec,
    /// The optimizer that stages may search with.
    pub optimizer: Option<StageSpec>,
    /// The settings to search for.
    pub tune: Option<TuningSpec>,
}

/// One stage of a [`PipelineSpec`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StageSpec {
    /// The name in the registry.
    pub stage: String,
    /// Under `features`, the stages that follow this one in its branch.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<StageSpec>,
    /// The settings that differ from the defaults.
    #[serde(flatten)]
    pub(super) settings: Table,
}

impl FromStr for PipelineSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|cause| Error::settings(NAME, cause.to_string().trim_end()))
    }
}

impl PipelineSpec {
    /// Finds each stage in `registry`, and checks its settings.
    pub fn builder(&self, registry: &Registry) -> Result<PipelineBuilder> {
        if let Some(tune) = &self.tune {
            return Ok(PipelineBuilder::tuned(tune.tuning(self, registry)?).seed(self.seed));
        }
        let Makers { transforms, classifiers, optimizers } = &registry.makers;
        let mut builder = PipelineBuilder::default().seed(self.seed);
        for first in &self.features {
            let make_first = find(transforms, &first.stage)?;
            let mut branch = vec![make_first(&first.settings)?];
            for next in &first.then {
                branch.push(next.make(transforms)?);
            }
            builder = builder.add_branch(branch);
        }
        for stage in &self.preprocess {
            builder = builder.add_step(stage.make(transforms)?);
        }
        if let Some(optimizer) = &self.optimizer {
            let optimizer = optimizer.make(optimizers)?;
            builder = builder.with_context(|cx| cx.with_optimizer(optimizer));
        }
        Ok(builder.set_classifier(self.classifier.make(classifiers)?))
    }

    /// The first stage of this name.
    pub fn stage_mut(&mut self, name: &str) -> Option<&mut StageSpec> {
        let others =
            self.preprocess.iter_mut().chain([&mut self.classifier]).chain(&mut self.optimizer);
        self.features.iter_mut().chain(others).find_map(|first| {
            if first.stage == name {
                Some(first)
            } else {
                first.then.iter_mut().find(|next| next.stage == name)
            }
        })
    }
}

/// Reads a name and then any settings, as in `pso, topology = "ring"`.
impl FromStr for StageSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, settings) = text.split_once(',').unwrap_or((text, ""));
        let unreadable = |cause: toml::de::Error| {
            Error::settings(name, format!("{}; write settings as in TOML", cause.message()))
        };
        let settings = toml::de::ValueDeserializer::parse(&format!("{{{settings}}}"))
            .and_then(Table::deserialize)
            .map_err(unreadable)?;
        Ok(Self { stage: name.trim().to_lowercase(), then: Vec::new(), settings })
    }
}

impl StageSpec {
    /// Sets one setting, as `name = value` in a pipeline file would.
    pub fn set(&mut self, name: &str, value: impl Serialize) -> Result<()> {
        let value = toml::Value::try_from(value)
            .map_err(|cause| Error::settings(&self.stage, format!("`{name}`: {cause}")))?;
        self.settings.insert(name.to_owned(), value);
        Ok(())
    }

    /// Makes the optimizer that this names.
    pub fn optimizer(&self, registry: &Registry) -> Result<Arc<dyn Optimizer>> {
        self.make(&registry.makers.optimizers)
    }

    fn make<T>(&self, makers: &ByName<T>) -> Result<T> {
        if !self.then.is_empty() {
            let problem = "only the first stage of a `features` branch takes `then`; move it there";
            return Err(Error::settings(&self.stage, problem));
        }
        let make = find(makers, &self.stage)?;
        make(&self.settings)
    }
}
