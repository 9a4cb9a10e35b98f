//! The limits on the size of a population.

use evls_core::{Config, Result};

/// Refuses a population that cannot work, or that is far past any real use.
pub fn require_population(settings: &impl Config, size: usize) -> Result<()> {
    settings.require((2..=100_000).contains(&size), "`population` must be from 2 to 100000")
}

/// The population to use: a small budget still has to last for a few generations.
pub fn affordable(population: usize, budget: u64) -> usize {
    population.min(usize::try_from(budget / 3).unwrap_or(usize::MAX)).max(2)
}
