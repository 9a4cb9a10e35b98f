//! The whole fit: tune, train the members, calibrate.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use evls_core::ndarray::{Array2, Axis};
use evls_core::search::Run;
use evls_core::validation::{Fold, folds};
use evls_core::{
    Classifier, Config, Context, Error, Features, Optimizer, Result, Training, seeded,
};
use rayon::prelude::*;

use crate::calibration::{Calibration, log_loss};
use crate::outputs::Outputs;
use crate::rows::{Rows, inputs, missing_rows};
use crate::train::Member;
use crate::{Twin, Wgan};

/// With fewer groups than this, none can be spared for validation.
const FEWEST_GROUPS: usize = 100;
/// The share of a full training that each tuning trial gets.
const TRIAL_EFFORT: f64 = 0.5;
const FULL_EFFORT: f64 = 1.0;

impl Classifier for Wgan {
    type In = Features;
    type Fitted = Twin;

    fn fit(&self, data: &Training<Features>, cx: &Context) -> Result<Twin> {
        self.check()?;
        let targets = data.require_targets(self.name())?;
        self.require(
            !self.balance || targets.class_names().is_some(),
            "`balance` needs classes, not scores",
        )?;
        let outputs = Outputs::new(targets);
        // Asked for even if the rows are too few to tune on, so one pipeline serves any table.
        let searches = self.tuning_budget > 0 || self.refining_budget > 0;
        let optimizer = if searches { cx.optimizer() } else { None };
        let rows = Rows {
            x: inputs(data.rows())?,
            labels: outputs.soft_labels(targets.values()),
            weights: (0..data.len()).map(|row| data.weight(row)).collect(),
        };
        let groups: HashSet<usize> = (0..data.len()).map(|row| data.group(row)).collect();
        let (settings, members) = if groups.len() < FEWEST_GROUPS {
            let all = Fold { train: (0..data.len()).collect(), test: Vec::new() };
            let members = self.train_members(&rows, &outputs, &vec![all; self.members], cx);
            (self.clone(), members)
        } else {
            let folds = folds(data, self.members, cx.seed_for("members", 0))?;
            let settings = self.tuned(&rows, &folds[0], optimizer, cx)?;
            let mut members = settings.train_members(&rows, &outputs, &folds, cx);
            let calibration = settings.calibration(&members, rows, &folds, optimizer, cx)?;
            for member in &mut members {
                calibration.apply(member);
            }
            (settings, members)
        };
        let layers = members.iter().flat_map(|member| &member.critic.layers);
        if !layers.flat_map(|layer| &layer.weights).all(|weight| weight.is_finite()) {
            return Err(Error::data(
                self.name(),
                "training diverged; scale the features, or lower `rate`",
            ));
        }
        Ok(Twin { settings, columns: Arc::clone(data.rows().names()), outputs, members })
    }
}

impl Wgan {
    /// The settings that do best on one fold: these, unless the optimizer finds better.
    fn tuned(
        &self,
        rows: &Rows,
        fold: &Fold,
        optimizer: Option<&dyn Optimizer>,
        cx: &Context,
    ) -> Result<Self> {
        let optimizer = match optimizer {
            Some(optimizer) if self.tuning_budget > 0 => optimizer,
            _ => return Ok(self.clone()),
        };
        let train = rows.select(&fold.train);
        let test = rows.select(&fold.test);
        let done = AtomicU64::new(0);
        // All trials share a seed, so that they differ by their settings and not by luck.
        let seed = cx.seed_for("trial", 0);
        let loss_with = |settings: &Self| {
            let member = Member::train(settings, &train, TRIAL_EFFORT, seed);
            cx.report("tuning", done.fetch_add(1, Ordering::Relaxed) + 1, self.tuning_budget + 1);
            log_loss(member.logits(test.x.view()), &test)
        };
        let space = Self::tuning_space()?;
        let run = Run::new(optimizer, &space, self.tuning_budget, cx.seed_for("tuning", 0))?;
        let found = run.minimize_parallel(|factors| loss_with(&self.scaled(factors)))?;
        Ok(if found.cost < loss_with(self) { self.scaled(&found.best) } else { self.clone() })
    }

    /// Trains a member on each fold, in parallel.
    fn train_members(
        &self,
        rows: &Rows,
        outputs: &Outputs,
        folds: &[Fold],
        cx: &Context,
    ) -> Vec<Member> {
        let done = AtomicU64::new(0);
        cx.report("training", 0, folds.len() as u64);
        let train = |(at, fold): (usize, &Fold)| {
            let seed = cx.seed_for("member", at);
            let member = self.train_member(rows.select(&fold.train), outputs, seed);
            cx.report("training", done.fetch_add(1, Ordering::Relaxed) + 1, folds.len() as u64);
            member
        };
        folds.par_iter().enumerate().map(train).collect()
    }

    /// With `balance`, a first member only serves to generate the rows that the small classes lack.
    fn train_member(&self, mut rows: Rows, outputs: &Outputs, seed: u64) -> Member {
        let first = Member::train(self, &rows, FULL_EFFORT, seed);
        if !self.balance {
            return first;
        }
        let counts = rows.labels.sum_axis(Axis(0)).mapv(|count| count as usize).to_vec();
        let labels = outputs.soft_labels(&missing_rows(&counts));
        let generated = first.generate(labels.view(), &mut seeded(seed));
        rows.append(generated, labels);
        Member::train(self, &rows, FULL_EFFORT, seed)
    }

    /// Fitted on each row's logits from the member that did not see it.
    fn calibration(
        &self,
        members: &[Member],
        mut rows: Rows,
        folds: &[Fold],
        optimizer: Option<&dyn Optimizer>,
        cx: &Context,
    ) -> Result<Calibration> {
        let mut logits = Array2::zeros(rows.labels.raw_dim());
        for (member, fold) in members.iter().zip(folds) {
            let held_out = member.logits(rows.x.select(Axis(0), &fold.test).view());
            for (&row, values) in fold.test.iter().zip(held_out.rows()) {
                logits.row_mut(row).assign(&values);
            }
        }
        if self.balance {
            // Without this, calibration would bring the uneven class sizes back.
            let class_sizes = rows.labels.dot(&rows.labels.sum_axis(Axis(0)));
            for (weight, size) in rows.weights.iter_mut().zip(class_sizes) {
                *weight /= f64::from(size);
            }
        }
        Calibration::fit(&logits, &rows, self.refining_budget, optimizer, cx)
    }
}
