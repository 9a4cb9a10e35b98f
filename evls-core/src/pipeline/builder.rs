//! Putting stages together, and fitting them in turn.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use super::erased::{self, Fitted, SharedBatch, Stage, wrong_kind};
use super::{NAME, Pipeline, Step, Tuning, join};
use crate::{
    Batch, Classifier, Context, Error, FeatureExtractor, Features, Optimizer, Preprocessor,
    Progress, Result, Training,
};

/// Stages that run one after another as one branch of a pipeline, and end in a batch of `Out`.
#[derive(Debug)]
pub struct Chain<Out> {
    stages: Vec<Stage>,
    output: PhantomData<Out>,
}

impl<E: FeatureExtractor> From<E> for Chain<E::Out> {
    fn from(first: E) -> Self {
        Self { stages: vec![erased::extractor(first)], output: PhantomData }
    }
}

impl<Out: Batch> Chain<Out> {
    /// Adds a preprocessor.
    pub fn preprocess(mut self, stage: impl Preprocessor<Out>) -> Self {
        self.stages.push(erased::preprocessor(stage));
        self
    }

    /// Adds an extractor.
    pub fn extract<E: FeatureExtractor<In = Out>>(mut self, stage: E) -> Chain<E::Out> {
        self.stages.push(erased::extractor(stage));
        Chain { stages: self.stages, output: PhantomData }
    }
}

/// The settings of a whole pipeline. One builder can be fitted many times.
///
/// ```
/// use evls_core::{Features, FillMissing, Pipeline, Training, ZScore, ndarray::array};
///
/// let unfinished = Pipeline::builder().preprocess(FillMissing::default()).preprocess(ZScore {});
/// let error = unfinished.fit(&Training::new(Features::from(array![[1.0]]))).unwrap_err();
/// assert_eq!(error.to_string(), "pipeline: it has no classifier; add one");
/// ```
///
/// The `evls` crate shows a pipeline with real stages.
#[derive(Debug, Clone, Default)]
pub struct PipelineBuilder {
    steps: Vec<Step<Stage>>,
    /// Whether the last step is features, which further features join.
    joining: bool,
    classifier: Option<Stage>,
    tuning: Option<Tuning>,
    context: Context,
}

impl PipelineBuilder {
    /// A pipeline that searches for its settings when it is fitted, and then fits with the best.
    /// Its stages come from `tuning`; its seed, resources and progress are set as for any other.
    pub fn tuned(tuning: Tuning) -> Self {
        Self { tuning: Some(tuning), ..Self::default() }
    }

    /// Adds an extractor, or a [`Chain`]. Those added one after another all read the same batch,
    /// and their columns are joined.
    pub fn features<Out: Batch>(self, branch: impl Into<Chain<Out>>) -> Self {
        self.add_branch(branch.into().stages)
    }

    /// Adds a preprocessor for what the stages so far produce.
    pub fn preprocess<D: Batch>(self, stage: impl Preprocessor<D>) -> Self {
        self.add_step(erased::preprocessor(stage))
    }

    /// Sets the classifier.
    pub fn classifier(self, stage: impl Classifier) -> Self {
        self.set_classifier(erased::classifier(stage))
    }

    /// Sets the optimizer that stages search with. Fitting is an error if none of them has a use for it.
    pub fn optimizer(self, optimizer: impl Optimizer) -> Self {
        self.with_context(|cx| cx.with_optimizer(Arc::new(optimizer)))
    }

    /// Sets the seed. One seed gives one result, on any number of threads.
    pub fn seed(self, seed: u64) -> Self {
        self.with_context(|cx| cx.with_seed(seed))
    }

    /// Adds data that stages look up by type, such as a lexicon.
    pub fn resource<T: Any + Send + Sync>(self, resource: Arc<T>) -> Self {
        self.with_context(|cx| cx.with_resource(resource))
    }

    /// Sets the function that hears of progress.
    pub fn progress(self, hear: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.with_context(|cx| cx.with_progress(hear))
    }

    /// What the stages will be given when they fit.
    pub fn context(&self) -> &Context {
        &self.context
    }

    pub(super) fn with_context(self, change: impl FnOnce(Context) -> Context) -> Self {
        Self { context: change(self.context), ..self }
    }

    pub(super) fn add_branch(mut self, stages: Vec<Stage>) -> Self {
        match self.steps.last_mut() {
            Some(step) if self.joining => step.push(stages),
            _ => self.steps.push(vec![stages]),
        }
        Self { joining: true, ..self }
    }

    pub(super) fn add_step(mut self, stage: Stage) -> Self {
        self.steps.push(vec![vec![stage]]);
        Self { joining: false, ..self }
    }

    pub(super) fn set_classifier(self, classifier: Stage) -> Self {
        Self { classifier: Some(classifier), ..self }
    }

    /// Fits each stage in turn, after checking the settings and the order of them all.
    pub fn fit<B: Batch>(&self, data: &Training<B>) -> Result<Pipeline> {
        if let Some(tuning) = &self.tuning {
            return self.fit_tuned(tuning, data);
        }
        let classifier = self.checked(B::KIND)?;
        data.require_targets(classifier.config().name())?;
        let labels = data.with_rows(Arc::new(()));
        let cx = self.context.watching_optimizer();
        let mut batch: SharedBatch = data.rows.clone();
        let mut steps = Vec::new();
        for step in &self.steps {
            let (fitted, output) = fit_step(step, &batch, &labels, &cx)?;
            steps.push(fitted);
            batch = output;
        }
        steps.push(vec![vec![classifier.fit(&batch, &labels, &cx)?]]);
        if let Some(optimizer) = cx.unused_optimizer() {
            let problem = format!(
                "none of its stages has a use for the optimizer `{}`; leave it out, or use it to tune their settings",
                optimizer.name()
            );
            return Err(Error::settings(NAME, problem));
        }
        Ok(Pipeline::new(steps, data.rows()))
    }

    /// Searches for the best settings, and then fits with them.
    fn fit_tuned<B: Batch>(&self, tuning: &Tuning, data: &Training<B>) -> Result<Pipeline> {
        if !self.steps.is_empty() || self.classifier.is_some() {
            let problem = "a tuned one takes no more stages; add them inside the tuning";
            return Err(Error::settings(NAME, problem));
        }
        let (best, tuned) = tuning.best(data, &self.context)?;
        Ok(Pipeline { tuned, ..best.fit(data)? })
    }

    /// The classifier, if all settings are valid and each stage reads what it will be given.
    fn checked(&self, mut kind: &'static str) -> Result<&Stage> {
        for step in &self.steps {
            let input = kind;
            for branch in step {
                kind = branch.iter().try_fold(input, check_stage)?;
                if step.len() > 1 && kind != Features::KIND {
                    let problem = format!("a branch ends in {kind}; only features can be joined");
                    return Err(Error::settings(NAME, problem));
                }
            }
        }
        if let Some(optimizer) = self.context.optimizer() {
            optimizer.check()?;
        }
        let Some(classifier) = &self.classifier else {
            return Err(Error::settings(NAME, "it has no classifier; add one"));
        };
        check_stage(kind, classifier)?;
        Ok(classifier)
    }
}

/// The kind of batch that `stage` writes, if its settings are valid and it reads the `given` kind.
fn check_stage(given: &'static str, stage: &Stage) -> Result<&'static str> {
    stage.config().check()?;
    if stage.reads() != given {
        return Err(wrong_kind(stage.config().name(), stage.reads(), given));
    }
    Ok(stage.writes())
}

/// Fits each branch of `step` on `input`. Gives the fitted branches, and their joined output.
fn fit_step(
    step: &Step<Stage>,
    input: &SharedBatch,
    labels: &Training<()>,
    cx: &Context,
) -> Result<(Step<Fitted>, SharedBatch)> {
    let mut fitted_branches = Vec::new();
    let mut outputs = Vec::new();
    for branch in step {
        let mut fitted_branch = Vec::new();
        let mut batch = Arc::clone(input);
        for stage in branch {
            let fitted = stage.fit(&batch, labels, cx)?;
            batch = fitted.apply(&*batch)?;
            fitted_branch.push(fitted);
        }
        fitted_branches.push(fitted_branch);
        outputs.push(batch);
    }
    Ok((fitted_branches, join(outputs)?))
}
