//! The built-in stages, and the pipelines that have names.

use evls_core::Registry;
#[cfg(feature = "toml")]
use evls_core::{Error, PipelineSpec, Result};
use evls_gan::Wgan;
use evls_metaheur::Jellyfish;
use evls_nlp::{Lexical, Ratings};

/// Every built-in stage. Add your own to it, to load or describe pipelines that use them.
pub fn registry() -> Registry {
    Registry::default()
        .extractor::<Lexical>()
        .extractor::<Ratings>()
        .classifier::<Wgan>()
        .optimizer::<Jellyfish>()
}

/// The name and the TOML of each named pipeline.
#[cfg(feature = "toml")]
pub const NAMED: &[(&str, &str)] = &[
    ("default", include_str!("../pipelines/default.toml")),
    ("unrated", include_str!("../pipelines/unrated.toml")),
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
    let found = NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    let unknown = || {
        let names = NAMED.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
        Error::settings(
            "pipeline",
            format!("`{name}` is not known; give a .toml file, or one of: {names}"),
        )
    };
    found.ok_or_else(unknown)?.1.parse()
}
