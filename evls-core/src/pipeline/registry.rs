//! The stages that model files and pipeline files may name.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::erased::{self, Fitted};
#[cfg(feature = "toml")]
use super::makers::Makers;
use crate::persist::Reader;
use crate::{
    Batch, Classifier, Error, FeatureExtractor, FillMissing, Keep, MinMax, Optimizer, Persist,
    Predictions, Preprocessor, Result, Select, ZScore,
};

type Loader = fn(&mut Reader) -> Result<Fitted>;

/// Finds stages by name, for model files and pipeline files.
///
/// Built-in and outside stages enter it alike. A later entry replaces one of the same name.
/// The default registry holds the stages of this crate.
///
/// ```
/// use evls_core::{Features, Registry, ZScore};
///
/// let registry = Registry::empty().preprocessor::<Features, ZScore>();
/// ```
#[derive(Debug, Clone)]
pub struct Registry {
    loaders: BTreeMap<&'static str, Loader>,
    #[cfg(feature = "toml")]
    pub(super) makers: Makers,
}

impl Default for Registry {
    fn default() -> Self {
        Self::empty()
            .preprocessor::<_, FillMissing>()
            .preprocessor::<_, Keep>()
            .preprocessor::<_, MinMax>()
            .preprocessor::<_, Select>()
            .preprocessor::<_, ZScore>()
    }
}

impl Registry {
    /// A registry of no stages.
    pub fn empty() -> Self {
        Self {
            loaders: BTreeMap::new(),
            #[cfg(feature = "toml")]
            makers: Makers::default(),
        }
    }

    /// Adds a preprocessor.
    pub fn preprocessor<D: Batch, P: Preprocessor<D> + Default + DeserializeOwned>(
        mut self,
    ) -> Self {
        self.loaders.insert(P::Fitted::NAME, erased::load::<D, D, P::Fitted>);
        #[cfg(feature = "toml")]
        self.makers.add_preprocessor::<D, P>();
        self
    }

    /// Adds a feature extractor.
    pub fn extractor<E: FeatureExtractor + Default + DeserializeOwned>(mut self) -> Self {
        self.loaders.insert(E::Fitted::NAME, erased::load::<E::In, E::Out, E::Fitted>);
        #[cfg(feature = "toml")]
        self.makers.add_extractor::<E>();
        self
    }

    /// Adds a classifier.
    pub fn classifier<C: Classifier + Default + DeserializeOwned>(mut self) -> Self {
        self.loaders.insert(C::Fitted::NAME, erased::load::<C::In, Predictions, C::Fitted>);
        #[cfg(feature = "toml")]
        self.makers.add_classifier::<C>();
        self
    }

    /// Adds an optimizer. Only pipeline files name optimizers, since models do not store them.
    #[cfg_attr(not(feature = "toml"), expect(unused_mut))]
    pub fn optimizer<O: Optimizer + Default + DeserializeOwned>(mut self) -> Self {
        #[cfg(feature = "toml")]
        self.makers.add_optimizer::<O>();
        self
    }

    pub(super) fn load(&self, input: &mut Reader) -> Result<Fitted> {
        let load = find(&self.loaders, &input.next_name()?)?;
        load(input)
    }
}

pub(super) fn find<'a, T>(entries: &'a BTreeMap<&'static str, T>, name: &str) -> Result<&'a T> {
    entries.get(name).ok_or_else(|| Error::UnknownStage {
        name: name.to_owned(),
        known: entries.keys().map(|&known| known.to_owned()).collect(),
    })
}
