//! Turning a TOML table of settings into a stage.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::de::value::UnitDeserializer;
use toml::Table;

use super::erased::{self, Stage};
use crate::{Batch, Classifier, Config, Error, FeatureExtractor, Optimizer, Preprocessor, Result};

pub(super) type ByName<T> = BTreeMap<&'static str, fn(&Table) -> Result<T>>;

/// The functions that turn a table of settings into a stage.
#[derive(Debug, Clone, Default)]
pub(super) struct Makers {
    /// Preprocessors and feature extractors.
    pub transforms: ByName<Stage>,
    pub classifiers: ByName<Stage>,
    pub optimizers: ByName<Arc<dyn Optimizer>>,
}

impl Makers {
    pub fn add_preprocessor<D: Batch, P: Preprocessor<D> + Default + DeserializeOwned>(&mut self) {
        self.transforms
            .insert(P::default().name(), |table| parse::<P>(table).map(erased::preprocessor));
    }

    pub fn add_extractor<E: FeatureExtractor + Default + DeserializeOwned>(&mut self) {
        self.transforms
            .insert(E::default().name(), |table| parse::<E>(table).map(erased::extractor));
    }

    pub fn add_classifier<C: Classifier + Default + DeserializeOwned>(&mut self) {
        self.classifiers
            .insert(C::default().name(), |table| parse::<C>(table).map(erased::classifier));
    }

    pub fn add_optimizer<O: Optimizer + Default + DeserializeOwned>(&mut self) {
        self.optimizers.insert(O::default().name(), |table| Ok(Arc::new(parse::<O>(table)?)));
    }
}

/// Reads a stage's settings. One that it does not have is an error, whether or not its author asked
/// serde to deny unknown fields.
fn parse<S: Config + Default + DeserializeOwned>(table: &Table) -> Result<S> {
    let wrong = |problem: String| Error::settings(S::default().name(), problem);
    let mut unknown = Vec::new();
    let is_unit_struct = S::deserialize(UnitDeserializer::<toml::de::Error>::new()).is_ok();
    let settings = if is_unit_struct {
        unknown.extend(table.keys().cloned());
        S::default()
    } else {
        match serde_ignored::deserialize(table.clone(), |path| unknown.push(path.to_string())) {
            Ok(settings) => settings,
            Err(_) if table.is_empty() => S::default(),
            Err(cause) => return Err(wrong(cause.to_string().trim_end().replace('\n', " "))),
        }
    };
    if let Some(name) = unknown.first() {
        return Err(wrong(format!("it has no setting `{name}`; correct it, or leave it out")));
    }
    settings.check()?;
    Ok(settings)
}
