//! The parts that every evls stage shares.
//!
//! They are four traits, the batches that flow between stages, and the pipeline that joins, fits
//! and saves them.
//!
//! | To do this | Start at |
//! |---|---|
//! | Write a stage | [`Preprocessor`], [`FeatureExtractor`], [`Classifier`], [`Optimizer`] |
//! | Test a stage | [`check`] |
//! | Join stages | [`Pipeline::builder`], [`Registry`] |
//! | Measure a pipeline | [`metrics`], [`validation`] |
//! | Minimize a function | [`search::Run`] |
//!
//! ```
//! use evls_core::{Apply, Context, Features, Preprocessor, Training, ZScore, ndarray::array};
//!
//! let heights = Features::from(array![[150.0], [170.0]]);
//! let scaling = ZScore::default().fit(&Training::new(heights.clone()), &Context::default())?;
//! assert_eq!(scaling.apply(&heights)?.to_dense(), array![[-1.0], [1.0]]);
//! # Ok::<(), evls_core::Error>(())
//! ```

pub mod check;
mod context;
mod data;
mod error;
pub mod metrics;
pub mod nn;
pub mod persist;
mod pipeline;
mod preprocess;
pub mod search;
mod stage;
pub mod validation;

pub use ndarray;
pub use rand;

pub use context::{Context, Progress, Rng, seeded};
pub use data::{
    Batch, ColumnNames, ColumnSummary, Documents, Features, Pos, Predictions, Signals,
    SparseMatrix, Targets, Training, WordRow, Words,
};
pub use error::{Error, Result};
pub use persist::Persist;
pub use pipeline::{Chain, Pipeline, PipelineBuilder, Registry, Tuning};
#[cfg(feature = "toml")]
pub use pipeline::{PipelineSpec, StageSpec, TuningSpec};
pub use preprocess::{
    Fill, FillMissing, Filling, Keep, MinMax, Scaling, Select, Selection, ZScore,
};
pub use stage::{Apply, Classifier, Config, FeatureExtractor, Optimizer, Preprocessor};
