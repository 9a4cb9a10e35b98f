//! The fitted GAN, which predicts and generates.

use std::borrow::Cow;
use std::sync::Arc;

use evls_core::ndarray::{Array2, Axis, concatenate};
use evls_core::nn::softmax;
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{
    Apply, ColumnNames, Error, Features, Persist, Predictions, Result, Targets, Training, seeded,
};
use serde::{Deserialize, Serialize};

use crate::Wgan;
use crate::outputs::Outputs;
use crate::rows::{inputs, missing_rows};
use crate::train::Member;

/// A fitted [`Wgan`]: critics that classify, and generators that imitate each class.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Twin {
    pub(crate) settings: Wgan,
    pub(crate) columns: Arc<[String]>,
    pub(crate) outputs: Outputs,
    pub(crate) members: Vec<Member>,
}

impl Twin {
    /// The settings that it was trained with, after tuning.
    pub fn settings(&self) -> &Wgan {
        &self.settings
    }

    /// Generates `count` rows of features for a `target`: a class number, or a score.
    pub fn sample(&self, target: f64, count: usize, seed: u64) -> Result<Features> {
        let anchors = &self.outputs.anchors;
        let low = anchors[0];
        let high = anchors[anchors.len() - 1];
        if !(low..=high).contains(&target) {
            return Err(Error::data(
                Self::NAME,
                format!("cannot sample {target}; ask for {low} to {high}"),
            ));
        }
        Features::dense(Arc::clone(&self.columns), self.generate(&vec![target; count], seed)?)
    }

    /// The rows and classes of `data`, then generated rows that make its classes equal in size.
    /// Weights and groups are not kept, so split the data first.
    pub fn balanced(&self, data: &Training<Features>, seed: u64) -> Result<Training<Features>> {
        let real = self.arrange(data.rows())?;
        let targets = data.require_targets(Self::NAME)?;
        let remedy = "only the classes that it was fitted on can be balanced; give those";
        let names = match (targets.class_names(), &self.outputs.class_names) {
            (Some(given), Some(fitted)) if given == fitted => given,
            _ => return Err(Error::data(Self::NAME, remedy)),
        };
        let mut counts = vec![0; names.len()];
        for &class in targets.values() {
            counts[class as usize] += 1;
        }
        let added = missing_rows(&counts);
        let x = concatenate![Axis(0), real.to_dense(), self.generate(&added, seed)?];
        let labels = targets.values().iter().chain(&added).map(|&class| class as usize);
        Training::labelled(
            Features::dense(Arc::clone(&self.columns), x)?,
            Targets::classes(names.iter(), labels)?,
        )
    }

    /// The columns of `x`, in the order that they had in training.
    fn arrange<'x>(&self, x: &'x Features) -> Result<Cow<'x, Features>> {
        ColumnNames::from(Arc::clone(&self.columns)).arrange(Self::NAME, x)
    }

    /// A row for each target. The members take turns at making them.
    fn generate(&self, targets: &[f64], seed: u64) -> Result<Array2<f64>> {
        if self.settings.adversarial == 0.0 {
            return Err(Error::settings(
                Self::NAME,
                "it has no generator; fit with `adversarial` above 0",
            ));
        }
        let mut rng = seeded(seed);
        let mut rows = Array2::zeros((targets.len(), self.columns.len()));
        let labels = self.outputs.soft_labels(targets);
        for (at, member) in self.members.iter().enumerate() {
            let own: Vec<usize> = (at..targets.len()).step_by(self.members.len()).collect();
            let made = member.generate(labels.select(Axis(0), &own).view(), &mut rng);
            for (&row, values) in own.iter().zip(made.rows()) {
                rows.row_mut(row).assign(&values.mapv(f64::from));
            }
        }
        Ok(rows)
    }
}

impl Apply<Features, Predictions> for Twin {
    fn apply(&self, x: &Features) -> Result<Predictions> {
        let x = inputs(&*self.arrange(x)?)?;
        let mut total = Array2::zeros((x.nrows(), self.outputs.anchors.len()));
        for member in &self.members {
            total += &softmax(member.logits(x.view()).mapv(f64::from));
        }
        self.outputs.predictions(total / self.members.len() as f64)
    }
}

impl Persist for Twin {
    const NAME: &'static str = "wgan";

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)
    }

    fn read(input: &mut Reader, _: u32) -> Result<Self> {
        let mut twin: Self = input.value()?;
        // Store the weights by columns. A matrix product first copies them into its own layout,
        // which is then faster, and for a few rows that copy is most of the work.
        for layer in twin.members.iter_mut().flat_map(|member| &mut member.critic.layers) {
            layer.weights = layer.weights.t().as_standard_layout().into_owned().reversed_axes();
        }
        let columns = twin.columns.len();
        let classes = twin.outputs.anchors.len();
        let fits = |member: &Member| {
            let critic_fits = member.critic.widths() == Some((columns, 1 + classes));
            let generator_fits = member
                .generator
                .widths()
                .is_some_and(|(given, made)| given > classes && made == columns);
            critic_fits && generator_fits
        };
        require_consistent::<Self>(
            classes > 1 && !twin.members.is_empty() && twin.members.iter().all(fits),
        )?;
        Ok(twin)
    }
}
