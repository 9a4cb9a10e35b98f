//! The optimizers.

mod cmaes;
mod ga;
mod jellyfish;
mod population;
mod pso;
mod random;
mod strategy;
mod swarm;
mod zebra;

pub use cmaes::CmaEs;
pub use ga::{Ga, Mutation};
pub use jellyfish::Jellyfish;
pub use pso::{Pso, Topology};
pub use random::RandomSearch;
pub use zebra::Zebra;
