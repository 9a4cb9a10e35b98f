//! The optimizers.

mod cmaes;
mod ga;
mod jellyfish;
mod pso;
mod strategy;
mod swarm;
mod zebra;

pub use cmaes::CmaEs;
pub use ga::{Ga, Mutation};
pub use jellyfish::Jellyfish;
pub use pso::{Pso, Topology};
pub use zebra::Zebra;
