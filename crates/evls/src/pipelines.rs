//! The built-in stages, and the pipelines that have names.
//!
//! Any optimizer can tune any pipeline:
//!
//! ```
//! use std::sync::Arc;
//! use evls::core::{Features, PipelineBuilder, Tuning, ndarray::Array2, search::Dimension};
//! use evls::metaheur::{CmaEs, SwarmMlp};
//! use evls::{Pipeline, Targets, Training};
//!
//! let x = Array2::from_shape_fn((30, 1), |(row, _)| row as f64 / 15.0 - 1.0);
//! let data = Training::labelled(Features::from(x.clone()), Targets::scores(x)?)?;
//! let tuning = Tuning::new([("limit", Dimension::log(0.001, 3.0))], Arc::new(CmaEs::default()), |values| {
//!     Ok(Pipeline::builder().classifier(SwarmMlp { limit: values[0], budget: 300, hidden: vec![] }))
//! })?;
//! let fitted = PipelineBuilder::tuned(tuning).seed(7).fit(&data)?;
//! assert!(fitted.tuned()[0].1 > 0.5);
//! # Ok::<(), evls::Error>(())
//! ```

use evls_core::Registry;
#[cfg(feature = "toml")]
use evls_core::{Error, PipelineSpec, Result};
use evls_gan::Wgan;
use evls_metaheur::{
    CmaEs, Ga, GaThreshold, GroupWeights, Jellyfish, Pso, RandomSearch, SwarmMlp, Zebra,
};
use evls_nlp::{Lexical, Ratings, SoundSignal, UsageSignal};

/// Every built-in stage. Add your own to it, to load or describe pipelines that use them.
pub fn registry() -> Registry {
    let registry = Registry::default()
        .extractor::<Lexical>()
        .extractor::<Ratings>()
        .extractor::<SoundSignal>()
        .extractor::<UsageSignal>()
        .preprocessor::<_, GroupWeights>()
        .classifier::<GaThreshold>()
        .classifier::<SwarmMlp>()
        .classifier::<Wgan>()
        .optimizer::<CmaEs>()
        .optimizer::<Ga>()
        .optimizer::<Jellyfish>()
        .optimizer::<Pso>()
        .optimizer::<RandomSearch>()
        .optimizer::<Zebra>();
    #[cfg(feature = "signal")]
    let registry = registry
        .preprocessor::<_, evls_signal::Sckf>()
        .extractor::<evls_signal::Plmsst>()
        .extractor::<evls_signal::Segments>();
    #[cfg(feature = "corpus")]
    let registry = registry
        .extractor::<evls_nlp::corpus::FieldFrequency>()
        .extractor::<evls_nlp::documents::Cleaning>()
        .extractor::<evls_nlp::documents::Cooccurrence>()
        .extractor::<evls_nlp::documents::TfIdf>()
        .extractor::<evls_nlp::documents::Word2Vec>();
    #[cfg(feature = "linfa")]
    let registry = registry
        .classifier::<crate::baselines::Logistic>()
        .classifier::<crate::baselines::NaiveBayes>();
    registry
}

/// The built-in optimizers and their main variants, as a [`StageSpec`](evls_core::StageSpec) reads them.
#[cfg(feature = "toml")]
pub const OPTIMIZERS: [&str; 9] = [
    "jellyfish",
    "jellyfish, published = true, population = 50",
    "zebra",
    "pso",
    "pso, topology = 'ring'",
    "ga",
    "ga, tournament = 2, mutation = 'gaussian'",
    "cmaes",
    "random",
];

/// The name and the TOML of each named pipeline.
#[cfg(feature = "toml")]
pub const NAMED: &[(&str, &str)] = &[
    ("default", include_str!("../pipelines/default.toml")),
    ("unrated", include_str!("../pipelines/unrated.toml")),
    #[cfg(feature = "signal")]
    ("paper", include_str!("../pipelines/paper.toml")),
    ("wgan", include_str!("../pipelines/wgan.toml")),
    ("weighted", include_str!("../pipelines/weighted.toml")),
    ("pso-mlp", include_str!("../pipelines/pso-mlp.toml")),
    ("ga-threshold", include_str!("../pipelines/ga-threshold.toml")),
    #[cfg(feature = "linfa")]
    ("logistic", include_str!("../pipelines/logistic.toml")),
    #[cfg(feature = "linfa")]
    ("naive-bayes", include_str!("../pipelines/naive-bayes.toml")),
];

/// The pipeline that has this name.
///
/// ```
/// use evls::pipelines::{named, registry};
///
/// let pipeline = named("default")?.builder(&registry())?.seed(7);
/// # Ok::<(), evls::Error>(())
/// ```
#[cfg(feature = "toml")]
pub fn named(name: &str) -> Result<PipelineSpec> {
    for (known, toml) in NAMED {
        if known.eq_ignore_ascii_case(name) {
            return toml.parse();
        }
    }
    let names = NAMED.iter().map(|&(known, _)| known).collect::<Vec<_>>().join(", ");
    let problem = format!("`{name}` is not known; give a .toml file, or one of: {names}");
    Err(Error::settings("pipeline", problem))
}
