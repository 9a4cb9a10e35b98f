//! linfa's classifiers as stages, to compare others with.
//!
//! They take classes, and refuse row weights, which linfa would ignore.
//!
//! ```
//! use evls::core::{Features, ndarray::array};
//! use evls::{Pipeline, Targets, Training, baselines::Logistic};
//!
//! let x = Features::from(array![[-2.0], [-1.0], [1.0], [2.0]]);
//! let data = Training::labelled(x.clone(), Targets::classes(["low", "high"], [0, 0, 1, 1])?)?;
//! let fitted = Pipeline::builder().classifier(Logistic::default()).fit(&data)?;
//! assert_eq!(fitted.predict(&x)?.labels(), Some(vec![0, 0, 1, 1]));
//! # Ok::<(), evls::Error>(())
//! ```

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use evls_core::ndarray::{Array1, Array2, ArrayView2, Ix1};
use evls_core::persist::{Reader, Writer, require_consistent};
use evls_core::{
    Apply, Batch, Classifier, ColumnNames, Config, Context, Error, Features, Persist, Predictions,
    Result, Training,
};
use linfa::Dataset;
use linfa::traits::Fit;
use linfa_bayes::{GaussianNb, NaiveBayes as _};
use linfa_logistic::{MultiFittedLogisticRegression, MultiLogisticRegression};
use serde::{Deserialize, Serialize};

/// Version 1 of both models stored no column names.
const FIRST_VERSION_WITH_NAMES: u32 = 2;

/// What both models know of their input and their output.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Frame {
    width: usize,
    class_names: Arc<[String]>,
    #[serde(skip)]
    names: ColumnNames,
}

impl Frame {
    fn fit<M, E: Display>(
        stage: &dyn Config,
        data: &Training<Features>,
        fit: impl FnOnce(&Dataset<f64, usize, Ix1>) -> Result<M, E>,
    ) -> Result<(Self, M)> {
        stage.check()?;
        let targets = data.require_targets(stage.name())?;
        let x = data.rows();
        x.require_finite(stage.name())?;
        if (1..data.len()).any(|row| data.weight(row) != data.weight(0)) {
            let problem =
                "it cannot weight rows; leave the weights out, or use `wgan` or `swarm-mlp`";
            return Err(Error::data(stage.name(), problem));
        }
        let (Some(class_names), Some(labels)) = (targets.class_names(), targets.labels()) else {
            let problem = "it needs classes, not scores; use `wgan` for scores";
            return Err(Error::data(stage.name(), problem));
        };
        let dataset = Dataset::new(x.to_dense().into_owned(), Array1::from(labels));
        let model = fit(&dataset).map_err(|cause| {
            Error::data(stage.name(), format!("{cause}; scale the features first"))
        })?;
        let frame = Self {
            width: x.width(),
            class_names: Arc::clone(class_names),
            names: ColumnNames::of(x),
        };
        Ok((frame, model))
    }

    /// linfa gives a column only to the classes that it saw, and says which they are.
    fn predict(
        &self,
        stage: &str,
        x: &Features,
        predict: impl FnOnce(ArrayView2<f64>) -> (Array2<f64>, Vec<usize>),
    ) -> Result<Predictions> {
        let x = &*self.names.arrange(stage, x)?;
        x.require_width(stage, self.width)?;
        x.require_finite(stage)?;
        let mut all = Array2::zeros((x.len(), self.class_names.len()));
        if !x.is_empty() {
            let (seen, classes) = predict(x.to_dense().view());
            for (column, class) in seen.columns().into_iter().zip(classes) {
                if class < self.class_names.len() {
                    all.column_mut(class).assign(&column);
                }
            }
        }
        Predictions::from_probabilities(Arc::clone(&self.class_names), all)
    }
}

/// Multinomial logistic regression.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Logistic {
    /// The weight of the penalty on squared coefficients.
    pub penalty: f64,
    /// The most steps that the solver, L-BFGS, may take.
    pub steps: u64,
}

/// A fitted [`Logistic`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LogisticModel {
    frame: Frame,
    model: MultiFittedLogisticRegression<f64, usize>,
}

impl Default for Logistic {
    fn default() -> Self {
        Self { penalty: 1.0, steps: 200 }
    }
}

impl Config for Logistic {
    fn name(&self) -> &'static str {
        LogisticModel::NAME
    }

    fn check(&self) -> Result<()> {
        self.require((0.0..f64::INFINITY).contains(&self.penalty), "`penalty` must be 0 or more")?;
        self.require(self.steps > 0, "`steps` must be at least 1")
    }
}

impl Classifier for Logistic {
    type In = Features;
    type Fitted = LogisticModel;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<LogisticModel> {
        let settings =
            MultiLogisticRegression::new().alpha(self.penalty).max_iterations(self.steps);
        let (frame, model) = Frame::fit(self, data, |dataset| settings.fit(dataset))?;
        Ok(LogisticModel { frame, model })
    }
}

impl Apply<Features, Predictions> for LogisticModel {
    fn apply(&self, x: &Features) -> Result<Predictions> {
        self.frame.predict(Self::NAME, x, |x| {
            (self.model.predict_probabilities(&x), self.model.classes().to_vec())
        })
    }
}

impl Persist for LogisticModel {
    const NAME: &'static str = "logistic";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)?;
        self.frame.names.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let Self { mut frame, model } = input.value()?;
        frame.names = ColumnNames::read(input, version, FIRST_VERSION_WITH_NAMES)?;
        require_consistent::<Self>(model.params().dim() == (frame.width, model.intercept().len()))?;
        Ok(Self { frame, model })
    }
}

/// Gaussian naive Bayes.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NaiveBayes {}

/// A fitted [`NaiveBayes`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct NaiveBayesModel {
    frame: Frame,
    model: GaussianNb<f64, usize>,
}

impl Config for NaiveBayes {
    fn name(&self) -> &'static str {
        NaiveBayesModel::NAME
    }
}

impl Classifier for NaiveBayes {
    type In = Features;
    type Fitted = NaiveBayesModel;

    fn fit(&self, data: &Training<Features>, _: &Context) -> Result<NaiveBayesModel> {
        // A column that is constant within one class would otherwise decide everything.
        let settings = GaussianNb::params().var_smoothing(1e-2);
        let (frame, model) = Frame::fit(self, data, |dataset| settings.fit(dataset))?;
        Ok(NaiveBayesModel { frame, model })
    }
}

impl Apply<Features, Predictions> for NaiveBayesModel {
    fn apply(&self, x: &Features) -> Result<Predictions> {
        self.frame.predict(Self::NAME, x, |x| {
            let likelihoods: BTreeMap<_, _> =
                self.model.joint_log_likelihood(x).into_iter().collect();
            let columns: Vec<_> = likelihoods.values().collect();
            let logits = Array2::from_shape_fn((x.nrows(), columns.len()), |(row, class)| {
                columns[class][row]
            });
            (evls_core::nn::softmax(logits), likelihoods.into_keys().copied().collect())
        })
    }
}

impl Persist for NaiveBayesModel {
    const NAME: &'static str = "naive-bayes";
    const VERSION: u32 = 2;

    fn write(&self, out: &mut Writer) -> Result<()> {
        out.value(self)?;
        self.frame.names.write(out)
    }

    fn read(input: &mut Reader, version: u32) -> Result<Self> {
        let Self { mut frame, model } = input.value()?;
        frame.names = ColumnNames::read(input, version, FIRST_VERSION_WITH_NAMES)?;
        Ok(Self { frame, model })
    }
}
