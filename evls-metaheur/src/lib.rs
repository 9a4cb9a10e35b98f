//! Optimizers that need no gradient, all behind [`evls_core::Optimizer`], and stages that they fit.
//!
//! | Optimizers | Stages |
//! |---|---|
//! | [`Jellyfish`], [`Zebra`], [`Pso`], [`Ga`], [`CmaEs`], [`RandomSearch`] | [`SwarmMlp`], [`GaThreshold`], [`GroupWeights`] |
//!
//! ```
//! use evls_core::search::{Run, Space};
//! use evls_metaheur::Jellyfish;
//!
//! let bowl = |x: &[f64]| (x[0] - 3.0).powi(2) + (x[1] + 1.0).powi(2);
//! let found = Run::new(&Jellyfish::default(), &Space::cube(2, -5.0, 5.0)?, 2000, 7)?.minimize(bowl)?;
//! assert!(found.cost < 1e-6);
//! # Ok::<(), evls_core::Error>(())
//! ```

mod optimizers;
mod stages;

pub use optimizers::{CmaEs, Ga, Jellyfish, Mutation, Pso, RandomSearch, Topology, Zebra};
pub use stages::{GaThreshold, GroupWeighting, GroupWeights, SwarmMlp, SwarmNetwork, Thresholds};
