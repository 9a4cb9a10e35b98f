//! The settings of the GAN, their limits, and how far tuning may change them.

use evls_core::search::{Dimension, Space};
use evls_core::{Config, Persist, Result};
use serde::{Deserialize, Serialize};

use crate::Twin;

/// The settings of the GAN classifier. It takes classes or scores, and expects scaled features.
///
/// The critic minimizes the cross-entropy of its class head on real rows, plus `adversarial` times
/// the Wasserstein loss and its gradient penalty. If the pipeline has an optimizer, it tunes
/// `penalty`, `adversarial`, `rate`, `decay` and `jitter`, and then refines the output layer, both
/// on rows that the network did not train on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wgan {
    /// The widths of the critic's hidden layers. The generator has them in reverse.
    pub hidden: Vec<usize>,
    /// The width of the generator's noise.
    pub noise: usize,
    /// The weight λ of the gradient penalty.
    pub penalty: f64,
    /// The weight of the GAN's terms beside the class loss. At 0 this is a plain MLP, with no twin.
    pub adversarial: f64,
    /// The highest learning rate.
    pub rate: f64,
    /// The weight decay of the critic.
    pub decay: f64,
    /// The deviation of the noise that is added to the rows that the class head learns from.
    pub jitter: f64,
    /// The passes over the rows. Training takes from 500 to 4,000 steps whatever this asks for.
    pub epochs: usize,
    /// The rows in one step.
    pub batch: usize,
    /// The critic's steps for each step of the generator.
    pub critic_steps: usize,
    /// The number of networks that vote. Each holds out another part of the rows, for calibration.
    pub members: usize,
    /// Whether to train again with generated rows added to the smaller classes.
    pub balance: bool,
    /// The settings that the optimizer may try. Each costs a short training.
    pub tuning_budget: u64,
    /// The output layers that the optimizer may try.
    pub refining_budget: u64,
}

impl Default for Wgan {
    fn default() -> Self {
        Self {
            hidden: vec![96, 48],
            noise: 16,
            penalty: 10.0,
            adversarial: 0.05,
            rate: 3e-3,
            decay: 0.3,
            jitter: 0.3,
            epochs: 20,
            batch: 64,
            critic_steps: 5,
            members: 6,
            balance: false,
            tuning_budget: 18,
            refining_budget: 1000,
        }
    }
}

impl Config for Wgan {
    fn name(&self) -> &'static str {
        Twin::NAME
    }

    fn check(&self) -> Result<()> {
        let is_size = |size: &usize| (1..=4096).contains(size);
        let are_widths = (1..=8).contains(&self.hidden.len()) && self.hidden.iter().all(is_size);
        self.require(are_widths, "`hidden` must list 1 to 8 widths, each from 1 to 4096")?;
        self.require(
            [self.noise, self.epochs, self.batch, self.critic_steps].iter().all(is_size),
            "`noise`, `epochs`, `batch` and `critic_steps` must be from 1 to 4096",
        )?;
        self.require((2..=64).contains(&self.members), "`members` must be from 2 to 64")?;
        let weights = [self.penalty, self.adversarial, self.decay, self.jitter];
        self.require(
            weights.iter().all(|weight| (0.0..=1000.0).contains(weight)),
            "`penalty`, `adversarial`, `decay` and `jitter` must be from 0 to 1000",
        )?;
        self.require(self.rate > 0.0 && self.rate <= 1.0, "`rate` must be above 0, and at most 1")?;
        self.require(
            self.adversarial > 0.0 || !self.balance,
            "`balance` needs `adversarial` above 0",
        )
    }
}

impl Wgan {
    /// The factors by which tuning may change `penalty`, `adversarial`, `rate`,
    /// `decay` and `jitter`.
    pub(crate) fn tuning_space() -> Result<Space> {
        Space::new([10.0, 4.0, 2.5, 4.0, 2.0].map(|most| Dimension::log(1.0 / most, most)))
    }

    /// These settings, changed by a point of [`Self::tuning_space`].
    pub(crate) fn scaled(&self, factors: &[f64]) -> Self {
        let mut new = self.clone();
        let tuned = [
            &mut new.penalty,
            &mut new.adversarial,
            &mut new.rate,
            &mut new.decay,
            &mut new.jitter,
        ];
        for (setting, factor) in tuned.into_iter().zip(factors) {
            *setting *= factor;
        }
        new
    }
}
